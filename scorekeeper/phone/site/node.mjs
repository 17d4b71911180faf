// Runs one job of compiler.py in Pyodide: `node node.mjs JOB PYTHONPATH`, in the folder that node.py fills.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
import { unpack } from "./tar.mjs";

const [job, path] = process.argv.slice(2);

try {
  const python = await loadPyodide({
    stdLibURL: "empty",
    // A fixed seed makes two builds the same. Columns in tracebacks would be a tenth of the bytecode.
    env: { PYTHONPATH: path, PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
    fsInit: (FS) => unpack(FS, new Uint8Array(readFileSync("given.tar")).buffer),
  });
  python.runPython(readFileSync("compiler.py", "utf8"));
  python.runPython(`made = ${job}()`);
  python.runPython(readFileSync("archives.py", "utf8"));
  writeFileSync("made.tar", python.runPython("archive({path[1:]: made[path] for path in made})").toJs());
} catch (error) {
  // Node would print the whole of Pyodide's only line.
  console.error(error.message);
  process.exitCode = 1;
}
