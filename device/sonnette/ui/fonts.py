"""The four sizes of type.

English and French letters are in a table by their codes. Any other character that the installed
text uses has a mark of 8 bytes: its code (2), advance, first inked row, rows, and mask's place (3).
"""

from __future__ import annotations

from struct import unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

# A glyph's cell is wider than its advance by this much each side, for letters that overhang.
GLYPH_MARGIN = 2
MARK_BYTES = 8
_UNKNOWN = 63  # A question mark stands in for a character that the font lacks.


class Font:
    def __init__(self, height: int, advances: bytes, file: BinaryIO, start: int) -> None:
        self.height = height
        self.advances = advances
        self._file = file
        # The glyphs' table stays in the file: four of them would take 4 KB of heap.
        self._table = file.tell()
        self.start = start
        """Where its glyphs begin, just after their table."""
        self.marks = bytes(MARK_BYTES)
        """The last is empty."""
        self._marked = ""

    def add(self, characters: str, marks: bytes, shift: int) -> None:
        """Their masks lie `shift` further on than their marks say."""
        if shift:
            moved = bytearray(marks)
            for at in range(5, len(marks), MARK_BYTES):
                place = int.from_bytes(marks[at : at + 3], "little") + shift
                moved[at : at + 3] = place.to_bytes(3, "little")
            marks = bytes(moved)
        self._marked += characters
        self.marks = self.marks[:-MARK_BYTES] + marks + bytes(MARK_BYTES)

    def code(self, character: str) -> int:
        code = ord(character)
        known = (code < 256 and self.advances[code]) or character in self._marked
        return code if known else _UNKNOWN

    def advance(self, code: int) -> int:
        return (code < 256 and self.advances[code]) or self._mark(code)[2]

    def width(self, text: str) -> int:
        advances = self.advances
        width = 2 * GLYPH_MARGIN
        for character in text:
            code = ord(character)
            width += (code < 256 and advances[code]) or self.advance(self.code(character))
        return width

    def glyph(self, code: int) -> tuple[int, int, int]:
        """Where its mask is, its first inked row, and how many rows it has."""
        if code > 255 or not self.advances[code]:
            mark = self._mark(code)
            return int.from_bytes(mark[5:], "little"), mark[3], mark[4]
        self._file.seek(self._table + 4 * code)
        start, top, rows = unpack_from("<HBB", self._file.read(4))
        return self.start + start, top, rows

    def _mark(self, code: int) -> bytes:
        at = self._marked.find(chr(code)) * MARK_BYTES
        return self.marks[at:][:MARK_BYTES]
