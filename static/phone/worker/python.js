// Starts Python. This and snapshot.js hold all that leans on Pyodide's private parts.
import { createModule, loadPyodide } from "../pyodide.js";
import release from "../release.js";
import { openPacks } from "./download.js";
import { unpack } from "./tar.js";

// Pyodide would fetch the interpreter itself, and wait for ever if that did not compile.
function instantiate(compiling, fail) {
  return (imports, done) => {
    const marker = Symbol("error");
    Object.assign(imports.env, { Jsv_GetError_import: () => marker, JsvError_Check: (value) => value === marker });
    compiling.then(async (module) => done(await WebAssembly.instantiate(module, imports), module)).catch(fail);
    return {};
  };
}

export async function startPython({ snapshot, forSnapshot = false } = {}) {
  const [wasm, ...packs] = await openPacks(["interpreter", "standard", "libraries", "app"]);
  const archives = [];
  const reading = packs.map(async (pack) => archives.push(await pack.arrayBuffer()));
  // Not awaited yet, so that Pyodide's script sets itself up meanwhile.
  const compiling = Promise.all([WebAssembly.compileStreaming(wasm), ...reading]).then(([module]) => module);

  const createPyodideModule = (settings) =>
    new Promise((resolve, reject) => {
      let module;
      delete settings.INITIAL_MEMORY;
      settings.instantiateWasm = instantiate(compiling, reject);
      settings.onAbort = (cause) => reject(new Error(cause));
      settings.preRun.push((starting) => {
        module = starting;
        for (const archive of archives) unpack(module.FS, archive);
      });
      // A snapshot knows nothing of C extensions. Linked before anything else has been allocated,
      // they get the same addresses in the run that takes it and in those that restore it.
      settings.onRuntimeInitialized = () => {
        for (const path of release.python.extensions) module.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
      };
      createModule(settings)
        .then(() => snapshot?.fillHeap(module))
        .then(() => resolve(module), reject);
    });

  return loadPyodide({
    // Everything comes from the packs, so Pyodide's own two fetches are given nothing to find.
    indexURL: "data:,/",
    stdLibURL: "data:,",
    env: { PYTHONPATH: release.python.path },
    lockFileContents: release.python.lock,
    createPyodideModule,
    _makeSnapshot: forSnapshot,
    _loadSnapshot: snapshot?.header,
  });
}
