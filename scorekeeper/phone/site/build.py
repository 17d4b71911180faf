"""From the pins and this copy of Scorekeeper to a folder that any static host can serve."""

from pathlib import Path

from scorekeeper.phone.site import contents, node, plain_pages
from scorekeeper.phone.site.archives import archive
from scorekeeper.phone.site.contents import Files
from scorekeeper.phone.site.foundation import Foundation, foundation
from scorekeeper.phone.site.packs import pack
from scorekeeper.phone.site.release import lay_out
from scorekeeper.refusal import Refusal

# Written first, so that a folder is known for ours even if its build was cut short.
_MARK = ".scorekeeper-site"
_OUR_FOLDERS = ("code", "pieces", "pyodide")


def build(folder: Path) -> Files:
    try:
        # A checkout's .git may be there already.
        present = [file.name for file in folder.iterdir()] if folder.exists() else []
        if _MARK not in present and any(not name.startswith(".") for name in present):
            raise Refusal("site_folder_in_use", path=folder)
        # Said before the downloads, and not after them.
        node.program("node")
        base = foundation()
        site = site_files(base, compiled_app(base, contents.app()))
        write(site, folder)
    except OSError as error:
        path = error.filename or folder
        raise Refusal("site_unwritten", path=path, detail=error.strerror or error) from None
    return site


def compiled_app(base: Foundation, source: Files) -> Files:
    return node.compiled("app", base.pyodide, base.files | source)


def site_files(base: Foundation, app: Files) -> Files:
    release = lay_out(base, pack(archive(app)))
    return plain_pages.home_screen_files() | {"licenses.txt": base.licences} | release


def write(site: Files, folder: Path) -> None:
    """Makes the folder hold this site. It may be served meanwhile: a release is named last."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).touch()
    for path in sorted(site, key=lambda path: "/" not in path):
        file = folder / path
        # It keeps its date, or a host would send Pyodide's script again with every update.
        if file.is_file() and file.read_bytes() == site[path]:
            continue
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_name(f"{file.name}.partial")
        partial.write_bytes(site[path])
        partial.replace(file)
    for name in _OUR_FOLDERS:
        for old in sorted((folder / name).rglob("*"), reverse=True):
            if old.is_dir() and not any(old.iterdir()):
                old.rmdir()
            elif old.is_file() and old.relative_to(folder).as_posix() not in site:
                old.unlink()
