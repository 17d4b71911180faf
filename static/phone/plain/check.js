// Starts the loader if this browser can run the app, and otherwise says why not. Old syntax, so
// that an old browser gets this far.
(function () {
  function hasModuleWorkers() {
    var asked = false;
    // A browser that knows the option reads it before it rejects the address.
    var options = { get type() { asked = true; return "module"; } };
    navigator.serviceWorker.register("data:,", options).then(null, function () {});
    return asked;
  }

  // Android's would install the app into the other app's storage, where no file can be saved.
  // On an iPhone, only browsers and Home Screen apps count as such.
  function insideAnotherApp() {
    var agent = navigator.userAgent;
    return /; wv\)/.test(agent) || (/iPhone|iPad/.test(agent) && !/Safari\//.test(agent) && !navigator.standalone);
  }

  function obstacle() {
    if (window.isSecureContext === false) return "insecure";
    if (insideAnotherApp()) return "other-app";
    // DecompressionStream came with iOS 16.4.
    if (!(window.DecompressionStream && window.CSS && CSS.supports("selector(:has(a))"))) return "too-old";
    // Any browser this new has it, unless it was switched off.
    if (!window.WebAssembly) return "locked-down";
    if (!WebAssembly.Tag) return "too-old";
    if (!(navigator.serviceWorker && window.caches && window.indexedDB)) return "no-storage";
    return hasModuleWorkers() ? null : "too-old";
  }

  function show(id) {
    document.getElementById(id).removeAttribute("hidden");
  }

  var found = obstacle();
  document.getElementById("address").textContent = location.href;
  if (found) return show(found);
  var loader = document.createElement("script");
  loader.type = "module";
  loader.src = document.currentScript.src.replace(/check\.js$/, "loader.js");
  loader.onerror = function () { show("interrupted"); };
  document.head.appendChild(loader);
})();
