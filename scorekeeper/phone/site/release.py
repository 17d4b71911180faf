"""Lays out one release as a host serves it.

    index.html, rescue.html     the pages that stand without the app
    404.html                    leads a link into the app to the loader
    worker.js                   one line, which names the release; browsers watch it for updates
    code/<release>/             static/phone/, and the list of everything else
    pyodide/<hash>/             Pyodide's scripts, and the one that unpacks xz
    pieces/<hash>.bin           the packs, compressed and cut up

Hosts differ in what they compress and how long they cache, so packs come compressed, and a file
in a folder never changes under its name.
"""

import base64
import hashlib
import json
from collections.abc import Mapping
from typing import Any

from scorekeeper.config import ASSETS
from scorekeeper.phone.site import plain_pages
from scorekeeper.phone.site.contents import PYTHON_PATH, Files, files_under
from scorekeeper.phone.site.foundation import Foundation
from scorekeeper.phone.site.packs import Pack, digest

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
# What rescue.html loads. The worker carries these in its own text, in case all else is lost.
_RESCUE = ("plain.css", "plain/language.js", "plain/rescue.js", "disk.js", "saving.js", "scope.js")


def lay_out(base: Foundation, app: Pack) -> Files:
    runtime = f"pyodide/{digest(*base.browser_modules.values())}"
    site = {f"{runtime}/{name}": content for name, content in base.browser_modules.items()}
    scripts = {
        path: content
        for path, content in files_under(ASSETS / "static/phone").items()
        if path.endswith(".js") and not path.startswith("page/")
    }
    scripts["plain.css"] = plain_pages.styles()
    scripts["pyodide.js"] = (
        f'export {{ loadPyodide }} from "../../{runtime}/pyodide.js";\n'
        f'export {{ default as createModule }} from "../../{runtime}/pyodide.asm.js";\n'
    ).encode()
    scripts["xz.js"] = f'export * from "../../{runtime}/xz.js";\n'.encode()
    packs = base.packs | {"app": app}
    compressed = (pack.compressed for pack in packs.values())
    release = digest(*compressed, *scripts.values(), *plain_pages.pages("").values())
    code = f"code/{release}"
    site |= {f"{code}/{path}": content for path, content in scripts.items()}

    # The browser keeps the service worker's own scripts. These are for worker/snapshot-worker.js.
    offline = [_listed(path, content) for path, content in site.items() if "/plain" not in path]
    listed = {}
    for name, pack in packs.items():
        pieces = pack.pieces
        site |= pieces
        listed[name] = {
            "path": f"packs/{pack.digest}",
            "type": "application/wasm" if name == "interpreter" else "application/x-tar",
            "pieces": [_listed(path, piece) for path, piece in pieces.items()],
        }
    lock = {"info": json.loads(base.pyodide["pyodide-lock.json"])["info"], "packages": {}}
    extensions = sorted(f"/{path}" for path in base.files if path.endswith(".so"))
    python = {"path": PYTHON_PATH, "extensions": extensions, "lock": lock}
    facts = {"id": release, "code": offline, "packs": listed, "python": python}
    site[f"{code}/release.js"] = _module(facts)

    site |= plain_pages.pages(code)
    rescue = ["rescue.html", *(f"{code}/{path}" for path in _RESCUE)]
    site[f"{code}/rescue-files.js"] = _module({path: _inline(path, site[path]) for path in rescue})
    site["worker.js"] = f'import "./{code}/worker/main.js";\n'.encode()
    return site


def _listed(path: str, content: bytes) -> dict[str, object]:
    integrity = base64.b64encode(hashlib.sha256(content).digest()).decode()
    return {"path": path, "size": len(content), "integrity": f"sha256-{integrity}"}


def _inline(path: str, content: bytes) -> dict[str, str]:
    return {"type": f"{_TYPES[path.rpartition('.')[2]]}; charset=utf-8", "text": content.decode()}


def _module(value: Mapping[str, Any]) -> bytes:
    return f"export default {json.dumps(value)};\n".encode()
