"""Pyodide and the xz unpacker, from their npm packages to what a browser is given."""

import re
from pathlib import Path

from scorekeeper.phone.site.archives import unarchived
from scorekeeper.phone.site.contents import Files
from scorekeeper.phone.site.pins import PYODIDE
from scorekeeper.refusal import Refusal

# Python calls C through a trampoline: one in wasm-gc if it compiles, and otherwise one in
# JavaScript. The first hangs or crashes Safari from iOS 18.2 (WebKit bug 293113). It also takes a
# slot in the function table, so a system update that brings wasm-gc would spoil the snapshot.
_CHOICE = b"try{trampolineModule=getWasmTrampolineModule()}catch(e){return 0}"


def package_files(package: Path) -> Files:
    files = unarchived(package.read_bytes())
    return {path.removeprefix("package/"): content for path, content in files.items()}


def with_javascript_trampoline(pyodide: Files) -> Files:
    """Returns Pyodide without its wasm-gc trampoline, or refuses if its code has changed."""
    script = pyodide["pyodide.asm.mjs"]
    # Named twice: in that choice, and where it is defined.
    if (script.count(_CHOICE), script.count(b"getWasmTrampolineModule(")) != (1, 2):
        raise Refusal("trampoline_changed", package=str(PYODIDE))
    return pyodide | {"pyodide.asm.mjs": script.replace(_CHOICE, b"return 0;")}


def browser_modules(pyodide: Files, xz: Files) -> Files:
    """Returns their scripts as ES modules, named .js since some hosts do not know .mjs."""
    commonjs = b"const exports = {}, module = { exports }, require = () => ({});\n"
    exported = b"\nexport const { XzReadableStream } = module.exports;\n"
    return {
        "pyodide.js": re.sub(rb"//# sourceMappingURL=.*", b"", pyodide["pyodide.mjs"]),
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "xz.js": commonjs + xz["dist/package/xz-decompress.min.js"] + exported,
    }
