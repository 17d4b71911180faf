"""Turns the drawings in static/suits/suits.svg into a font for each pack of cards.

Text always has ♠ ♥ ♦ ♣, and a page's font draws them as its pack does. Unlike a picture, that also
works in a sentence and in a field.
"""

import io
from xml.etree import ElementTree

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

from scorekeeper.config import ASSETS

FOLDER = ASSETS / "static/suits"
SIGNS = "♠♥♦♣"
PACKS = {
    "french": ("spade", "heart", "diamond", "club"),
    "german": ("leaf", "heart", "bell", "acorn"),
    "swiss": ("shield", "rose", "bell", "acorn"),
}
_EM, _ASCENT, _SCALE = 1000, 830, 40


def font_of(pack: str) -> bytes:
    """Build a pack's font, as WOFF."""
    drawings = {
        one.get("id"): one.get("d") for one in ElementTree.parse(FOLDER / "suits.svg").iter()
    }
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for suit in PACKS[pack]:
        pen = TTGlyphPen(None)
        upright = TransformPen(Cu2QuPen(pen, max_err=2), (_SCALE, 0, 0, -_SCALE, 0, _ASCENT))
        parse_path(drawings[suit], upright)
        glyphs[suit] = pen.glyph()
    font = FontBuilder(_EM)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict(zip(map(ord, SIGNS), PACKS[pack], strict=True)))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (24 * _SCALE, one.xMin) for name, one in glyphs.items()})
    font.setupHorizontalHeader(ascent=_ASCENT, descent=_ASCENT - _EM)
    font.setupNameTable({"familyName": f"Suits, {pack}", "styleName": "Regular"}, mac=False)
    font.setupOS2(usWinAscent=_ASCENT, usWinDescent=_EM - _ASCENT)
    font.setupPost()
    # With no date in it, the same drawings give the same font.
    font.updateHead(created=0, modified=0)
    font.font.flavor = "woff"
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


if __name__ == "__main__":
    for name in PACKS:
        (FOLDER / f"{name}.woff").write_bytes(font_of(name))
