// The first visit: downloads the app, and hands the address over to its worker.
import { causeOf } from "../cause.js";
import { scope } from "../scope.js";
import { Interrupted, download, totalSize } from "../worker/download.js";

const RETRY_AFTER = 5000;

const element = (id) => document.getElementById(id);
const megabytes = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

function show(id) {
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== id;
}

// An iPad calls itself a Mac.
function inIphoneBrowser() {
  const { userAgent, maxTouchPoints, standalone } = navigator;
  return !standalone && (/iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1));
}

// A Home Screen app gets no wake lock before iOS 18.4 (WebKit bug 254545), which also brought
// `Iterator`. An iPad's user agent gives no version to go by.
const screenWillLock = () => navigator.standalone && !globalThis.Iterator;

function showUntilTapped(id) {
  show(id);
  return new Promise((resolve) => (element(id).querySelector("button").onclick = resolve));
}

function showDownloaded(done) {
  Object.assign(element("downloaded"), { max: totalSize, value: done });
  const size = element("size");
  size.textContent = size.dataset.text
    .replace("{done}", megabytes.format(done / 1e6))
    .replace("{total}", megabytes.format(totalSize / 1e6));
}

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(new URL("worker.js", scope), { type: "module" });
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("The service worker could not be installed.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

function explain(error) {
  console.error(error);
  if (error instanceof Interrupted) {
    setTimeout(resume, RETRY_AFTER);
    return show("interrupted");
  }
  element("cause").textContent = causeOf(error);
  show({ QuotaExceededError: "no-room", CompileError: "too-old", SecurityError: "no-storage" }[error.name] ?? "failed");
}

// Carries on by loading the page afresh, since the host may have a newer release by now.
function resume() {
  fetch(scope, { cache: "reload" }).then(
    (reply) => (reply.ok ? location.reload() : setTimeout(resume, RETRY_AFTER)),
    () => setTimeout(resume, RETRY_AFTER),
  );
}

// Where a visit that began with a link into the app was going: see templates/phone/plain/404.html.
function destination() {
  const asked = new URL(`./${location.hash.slice(1).split("#")[0]}`, scope);
  return asked.href.startsWith(scope.href) ? asked : scope;
}

async function install() {
  // Not awaited: Firefox asks the person, who need not answer.
  navigator.storage?.persist?.();
  showDownloaded(0);
  show("downloading");
  await download(showDownloaded);
  show("preparing");
  await activeWorker();
  if (screenWillLock()) await showUntilTapped("screen-lock");
  if (location.hash) location.replace(destination());
  else location.reload();
}

async function begin() {
  // A forced reload goes past the worker.
  const registration = await navigator.serviceWorker.getRegistration(scope);
  if (registration?.active && registration.scope === scope.href) return location.replace(scope);
  if (inIphoneBrowser()) await showUntilTapped("iphone");
  // Two tabs would pull each other's pieces out of the cache.
  await navigator.locks.request(`install ${scope}`, install);
}

begin().catch(explain);
