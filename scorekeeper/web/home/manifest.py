"""What a phone needs to know to put Scorekeeper on its home screen."""

from typing import Any

_FELT = "#154a39"


def manifest(root: str, start_url: str) -> dict[str, Any]:
    return {
        "name": "Scorekeeper",
        "short_name": "Scorekeeper",
        "start_url": start_url,
        "scope": root,
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": [
            {
                "src": f"{root}static/icons/icon-{size}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    }
