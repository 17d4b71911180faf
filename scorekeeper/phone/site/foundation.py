"""Python and the libraries: all of the site that follows from the pins, whatever the app is."""

import lzma
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from scorekeeper.phone.site import contents, downloads, node, packs, pins, runtime
from scorekeeper.phone.site.archives import archive, unarchived
from scorekeeper.phone.site.contents import PACKAGES, STANDARD, Files
from scorekeeper.phone.site.packs import Pack, digest, pack


class Foundation(NamedTuple):
    pyodide: Files
    browser_modules: Files
    # Python's file system, without the app.
    files: Files
    packs: dict[str, Pack]
    licences: bytes


def foundation() -> Foundation:
    packages = downloads.obtain([pins.PYODIDE, pins.XZ], downloads.from_npm)
    wheels = downloads.obtain(pins.wheels(), downloads.from_pypi)
    pyodide, xz = map(runtime.package_files, packages)
    pyodide = runtime.with_javascript_trampoline(pyodide)
    sources = contents.standard_library(pyodide["python_stdlib.zip"]) | contents.libraries(wheels)
    compressed = _cached_packs(pyodide, sources)
    unpacked = {name: lzma.decompress(content) for name, content in compressed.items()}
    return Foundation(
        pyodide,
        runtime.browser_modules(pyodide, xz),
        unarchived(unpacked["standard"]) | unarchived(unpacked["libraries"]),
        {name: Pack(digest(unpacked[name]), content) for name, content in compressed.items()},
        _licences(wheels),
    )


def _cached_packs(pyodide: Files, sources: Files) -> Files:
    """Returns the compressed packs. They are most of a build's work, so they are cached."""
    recipe = [
        *node.scripts().values(),
        *(Path(one).read_bytes() for one in (__file__, packs.__file__)),
    ]
    key = digest(archive(sources), *pyodide.values(), *recipe)
    file = downloads.cache_folder() / f"packs-{key}.tar"
    if not file.exists():
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            partial = Path(folder, file.name)
            partial.write_bytes(archive(_compressed_packs(pyodide, sources)))
            partial.replace(file)
    return unarchived(file.read_bytes())


def _compressed_packs(pyodide: Files, sources: Files) -> Files:
    files = node.compiled("libraries", pyodide, sources)

    def under(folder: str) -> bytes:
        return archive({path: files[path] for path in files if path.startswith(f"{folder}/")})

    # Apart, so that an update fetches only those that changed.
    apart = {
        "interpreter": pyodide["pyodide.asm.wasm"],
        "standard": under(STANDARD),
        "libraries": under(PACKAGES),
    }
    return {name: pack(content).compressed for name, content in apart.items()}


def _licences(wheels: Iterable[Path]) -> bytes:
    heading = (
        f"This site includes {pins.PYODIDE}, under the Mozilla Public License 2.0\n"
        "(source: https://github.com/pyodide/pyodide), with its wasm-gc trampoline removed;\n"
        "Python, under the Python Software Foundation License\n"
        f"(https://docs.python.org/3/license.html); {pins.XZ}, under the MIT License\n"
        "(https://github.com/httptoolkit/xz-decompress); and these libraries.\n"
    )
    texts = contents.licences(wheels).items()
    return heading.encode() + b"".join(f"\n\n== {path}\n\n".encode() + text for path, text in texts)
