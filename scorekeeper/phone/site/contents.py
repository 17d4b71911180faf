"""The files in Python's file system on the phone, by path. What never runs there is left out."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

import scorekeeper
from scorekeeper.config import ASSETS
from scorekeeper.phone.site.pins import PYTHON
from scorekeeper.wording.languages import LANGUAGES

Files = dict[str, bytes]

STANDARD = f"lib/python{PYTHON}"
# Not site-packages: Pyodide lists what it finds there, and then refuses to take a snapshot.
PACKAGES = "packages"
PYTHON_PATH = f"/{STANDARD}:/{PACKAGES}"

_LOCALES = {"root", *LANGUAGES}
_UNUSED_STANDARD = re.compile(
    r"""(
        _pyrepl | _pydatetime | _pyio | bdb | cProfile | ctypes | doctest | ftplib | imaplib
        | mailbox | modulefinder | multiprocessing | optparse | pdb | pickletools | plistlib
        | poplib | profile | pstats | pydoc | smtplib | trace | unittest | wave | xmlrpc
    )[./]
    | encodings/(cp(?!437|1252)|mac_|iso|euc|gb|big5|shift|koi|hz|johab|kz|ptcp|tis|palm|hp_)""",
    re.VERBOSE,
)
_UNUSED_LIBRARIES = re.compile(
    r"""sqlalchemy/(testing | ext/asyncio | dialects/(mssql|mysql|oracle|postgresql))/
    | alembic/(templates|testing)/ | mako/testing/ | werkzeug/debug/shared/
    | .*\.(pyi|pyx|pxd|c|h|typed)$ | .*-linux-gnu\.so$
    | [^/]*\.dist-info/(?!METADATA) | [^/]*\.data/""",
    re.VERBOSE,
)
# Alembic imports these, and through them every dialect, whichever database it is given.
_EMPTIED = re.compile(r"alembic/ddl/(mssql|mysql|oracle|postgresql)\.py")
_UNUSED_APP = re.compile(
    r"""(cli|server|phone/site)/ | static/phone/(worker|plain)/ | templates/phone/plain/
    | (.*/)?(__pycache__/|\.)""",
    re.VERBOSE,
)


def standard_library(zipped: bytes) -> Files:
    return {
        f"{STANDARD}/{path}": content
        for path, content in _unzipped(zipped).items()
        if not _UNUSED_STANDARD.match(path)
    }


def libraries(wheels: Iterable[Path]) -> Files:
    return {
        f"{PACKAGES}/{path}": b"" if _EMPTIED.fullmatch(path) else content
        for wheel in wheels
        for path, content in _unzipped(wheel.read_bytes()).items()
        if not _UNUSED_LIBRARIES.match(path) and not _foreign_locale(path)
    }


def licences(wheels: Iterable[Path]) -> Files:
    return {
        path: content
        for wheel in wheels
        for path, content in _unzipped(wheel.read_bytes()).items()
        if re.match(r"[^/]*\.dist-info/(licenses/|LICEN[CS]E)", path)
    }


def app() -> Files:
    """Returns the app's source, laid out as a wheel installs it."""
    files = files_under(Path(scorekeeper.__file__).parent)
    for folder in ("templates", "static"):
        files |= {f"{folder}/{path}": data for path, data in files_under(ASSETS / folder).items()}
    for path in [path for path in files if path.endswith(".po")]:
        files[f"{path.removesuffix('.po')}.mo"] = _compiled(files.pop(path))
    return {
        f"{PACKAGES}/scorekeeper/{path}": content
        for path, content in files.items()
        if not _UNUSED_APP.match(path)
    }


def files_under(folder: Path) -> Files:
    found = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def _compiled(catalogue: bytes) -> bytes:
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(catalogue)))
    return compiled.getvalue()


def _foreign_locale(path: str) -> bool:
    found = re.fullmatch(r"babel/locale-data/([a-z]+)(_\w+)?\.dat", path)
    return bool(found and found[1] not in _LOCALES)


def _unzipped(zipped: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
