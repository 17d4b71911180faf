"""The loader and the rescue page, which must work before the app does, and when it does not."""

import json

import rcssmin
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from scorekeeper.config import ASSETS
from scorekeeper.phone.site.contents import Files
from scorekeeper.web.home.manifest import manifest
from scorekeeper.web.templating import TRANSLATING
from scorekeeper.wording.languages import LANGUAGES, read_by, reader_of

_STATIC = ASSETS / "static"
_STYLES = ("shared/base.css", "shared/buttons.css", "phone/plain/plain.css")


def pages(code: str) -> Files:
    """Renders the pages for the release whose scripts are in the folder `code`."""
    templates = Environment(
        loader=FileSystemLoader(ASSETS / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        TRANSLATING,
        code=code,
        icon=Markup((_STATIC / "icons/icon.svg").read_text(encoding="utf-8")),
    )

    def page(name: str) -> bytes:
        content = templates.get_template(f"phone/plain/{name}.html")
        versions = {}
        for language in LANGUAGES:
            with read_by(reader_of(language)):
                versions[language] = Markup(content.render())
        shell = templates.get_template("phone/plain/shell.html")
        return shell.render(name=name, versions=versions).encode()

    return {
        "index.html": page("loader"),
        "rescue.html": page("rescue"),
        "404.html": templates.get_template("phone/plain/404.html").render().encode(),
    }


def styles() -> bytes:
    joined: bytes = rcssmin.cssmin(b"\n".join((_STATIC / name).read_bytes() for name in _STYLES))
    return joined


def home_screen_files() -> Files:
    """Returns the icons and the manifest, which a phone fetches without asking the worker."""
    icons = {f"static/icons/{file.name}": file.read_bytes() for file in _STATIC.glob("icons/*")}
    return icons | {"manifest.webmanifest": json.dumps(manifest("./", "./"), indent=2).encode()}
