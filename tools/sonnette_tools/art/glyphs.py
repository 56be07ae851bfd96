"""Draws the fonts: see `sonnette.ui.fonts`."""

import ast
import struct
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from string import ascii_letters, digits

from font_source_sans_pro import font_files_otf
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from sonnette.ui.fonts import GLYPH_MARGIN
from sonnette_tools.art.pixels import mask
from sonnette_tools.packs.source import Module

# Those of release 1.0.0, whose games may rely on them. Any other is drawn if some text has it.
LETTERS = ascii_letters + digits + " !%'()+,-./:;=?·×ÀÇÉÊàâçèéêëîïôùû"
# Face, em size, line height, baseline and characters, in the order of the sizes in `ui.theme`.
FONTS = (
    ("SourceSansProSemibold", 22, 26, 20, LETTERS),
    ("SourceSansProBold", 28, 32, 25, LETTERS),
    ("SourceSansProBlack", 44, 50, 40, LETTERS),
    ("SourceSansProBlack", 132, 96, 91, digits),
)
_WITH_LETTERS = range(3)


def font_path(face: str) -> str:
    return str(font_files_otf[face])


@cache
def drawable() -> frozenset[str]:
    """Latin, Greek and Cyrillic letters, and the usual signs."""
    faces = [TTFont(font_path(FONTS[size][0]), lazy=True).getBestCmap() for size in _WITH_LETTERS]
    return frozenset(chr(c) for c in faces[0] if 32 <= c <= 0xFFFF and all(c in f for f in faces))


def texts_in(modules: Iterable[Module]) -> Iterator[str]:
    """Every string but the docstrings."""
    for module in modules:
        nodes = list(ast.walk(module.tree))
        unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and node not in unused:
                yield node.value if isinstance(node.value, str) else ""


@cache
def _face(face: str, em: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(face), em, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(size: int, character: str) -> tuple[int, int, int, bytes]:
    """Its advance, its first inked row, how many there are, and their mask."""
    face, em, height, baseline, _ = FONTS[size]
    font = _face(face, em)
    advance = max(1, round(font.getlength(character)))
    cell = Image.new("L", (advance + 2 * GLYPH_MARGIN, height))
    ImageDraw.Draw(cell).text((GLYPH_MARGIN, baseline), character, 255, font, anchor="ls")
    _, top, _, bottom = cell.getbbox() or (0, 0, 0, 0)
    return advance, top, bottom - top, mask(cell.crop((0, top, cell.width, bottom)))


def font_table(size: int) -> bytes:
    """256 advances, 256 of (start, first inked row, rows), then the glyphs' inked rows."""
    advances, places, masks = bytearray(256), bytearray(1024), bytearray()
    for character in FONTS[size][4]:
        advances[ord(character)], top, rows, inked = _glyph(size, character)
        struct.pack_into("<HBB", places, 4 * ord(character), len(masks), top, rows)
        masks += inked
    return bytes(advances + places + masks)


def add_marks(texts: Iterable[str], add: Callable[[bytes], int]) -> tuple[str, list[int]]:
    """Glyphs for what the tables lack of these. Returns which, and each font's marks' place."""
    # Braces are where a value goes.
    wanted = {character for text in texts for character in text.replace("{}", "")} - set(LETTERS)
    characters, places = "".join(sorted(wanted & drawable())), []
    for size in _WITH_LETTERS:
        marks = b""
        for character in characters:
            advance, top, rows, inked = _glyph(size, character)
            marks += struct.pack("<HBBB", ord(character), advance, top, rows)
            marks += add(inked).to_bytes(3, "little")
        places.append(add(marks))
    return characters, places
