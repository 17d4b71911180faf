"""Icons from the vendored sprite, written into the page so that they need no request."""

import re
from functools import cache

from markupsafe import Markup

from scorekeeper.config import ASSETS


def icon(name: str) -> Markup:
    """Draw an icon in the text's colour. Screen readers skip it."""
    return Markup('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{}</svg>').format(
        _shapes()[name]
    )


@cache
def _shapes() -> dict[str, Markup]:
    sprite = (ASSETS / "static/vendor/lucide.svg").read_text(encoding="utf-8")
    symbols = re.findall(r'<symbol id="(.+?)".*?>(.*)</symbol>', sprite)
    return {name: Markup(shapes) for name, shapes in symbols}
