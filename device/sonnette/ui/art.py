"""Reads pictures, icons, glyphs and words from the art files, which stay on flash.

The console and its own games have one, and each added pack another. A file is the CRC-32 of the
rest (4 bytes, little-endian), the length of a JSON index (4), the index, the data, then a sum that
a Pico can check sooner (4): see `arm/mapping.py`. An offset counts from the first file's data, as
if the others followed it. A picture is 256 big-endian RGB565 colours, the paper's first; for
each row, where its pixels are (2 bytes), how much paper comes before them, and how many there are;
then the pixels, a byte each. Masks are 4-bit coverage.
"""

from __future__ import annotations

import json
from binascii import crc32

from sonnette import heap
from sonnette.ui.fonts import GLYPH_MARGIN as GLYPH_MARGIN
from sonnette.ui.fonts import MARK_BYTES
from sonnette.ui.fonts import Font as Font
from sonnette.ui.words import GAMES, Phrasebook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, Callable

    from sonnette.hardware import Files

ART_FILE = "sonnette/art.bin"
ART_FORMAT = 3
PACKS_FOLDER = "sonnette/packs"
CORNER = 8
PALETTE_BYTES = 512
DEFLATE_WINDOW_BITS = 9  # Of format 1.


class DamagedArtError(Exception):
    pass


class Pack:
    """All that is kept of a game until it is played."""

    def __init__(self, listed: list[Any], shift: int, path: str) -> None:
        self.name, self.title, self.tagline, self.record, self.based_on, self.has_code = listed[:6]
        self.words = listed[6] + shift, listed[7]
        self.art = listed[8] + shift, listed[9]
        self.path = path


class Art:
    def __init__(
        self, files: Files, scratch: memoryview, is_whole: Callable[[BinaryIO], bool] | None = None
    ) -> None:
        """`is_whole` checks each file, in the order of their offsets, sooner than its CRC can."""
        self._files = files
        # Each file's path, the offset of its first byte, and that of its data.
        self._volumes: list[tuple[str, int, int]] = []
        self._pictures: dict[str, list[int]] = {}
        self.packs: list[Pack] = []
        self.left_out: list[str] = []
        """Added packs whose files are damaged, or are for another release."""
        self.pack: Pack | None = None
        self._own: dict[str, Any] = {}
        self.parts: dict[str, Any] = {}
        """The widgets that were last drawn with it: see `Page.reuse`."""
        self.phrasebook = Phrasebook(self)
        self._end = 0
        self.file: BinaryIO
        index = self._open(ART_FILE, scratch, is_whole)
        if not index:
            raise DamagedArtError(ART_FILE)
        self._first, self._path = self.file, ART_FILE
        self._icons: dict[str, int] = index["icons"]
        self._words: list[int] = index["words"]
        self.languages: list[list[str]] = index["languages"]
        self.corners_at: int = index["corners"]
        self.fonts: list[Font] = []
        for height, offset in index["fonts"]:
            self.fonts.append(Font(height, Art.read(self, offset, 256), self.file, offset + 1280))
        self._take_in(index)
        for name in sorted(getattr(files, "names", lambda folder: ())(PACKS_FOLDER)):
            if name.endswith(".pack"):
                if index := self._open(PACKS_FOLDER + "/" + name, scratch, is_whole):
                    self._take_in(index)
                else:
                    self.left_out.append(name[:-5])

    def _open(self, path: str, scratch: memoryview, is_whole: Any) -> Any:
        """Its index, if it can be used."""
        try:
            self._path, self.file = "", self._files.open(path)
            file = self.file
            if not (is_whole(file) if is_whole else _crc_agrees(file, scratch)):
                return None
            size = file.seek(0, 2)
            file.seek(4)
            length = int.from_bytes(file.read(4), "little")
            if not self._end:
                self.base = 8 + length
            start, self._end = self._end - self.base, self._end + size
            index = json.loads(file.read(length))
        except (OSError, ValueError):
            return None
        self._path = path
        self._volumes.append((path, start, start + 8 + length))
        return index if index["format"] == ART_FORMAT else None

    def _take_in(self, index: dict[str, Any]) -> None:
        path, start, shift = self._volumes[-1]
        if "code" in index:
            at, slots = index["code"]
            heap.archives["sonnette.packs." + index["packs"][0][0]] = (
                path,
                shift - start + at,
                slots,
            )
        for name, entry in index["pictures"].items():
            self._pictures[name] = _shifted(entry, shift)
        characters, places = index["marks"]
        for font, offset in zip(self.fonts, places):
            marks = Art.read(self, offset + shift, MARK_BYTES * len(characters))
            font.add(characters, marks, shift)
        self.packs += [Pack(listed, shift, path) for listed in index["packs"]]

    def lineage(self, name: str) -> list[Pack]:
        """That pack, and the one it is based on. Empty unless both are here."""
        for pack in self.packs:
            if pack.name == name:
                if not pack.based_on:
                    return [pack]
                bases = [p for p in self.packs if p.name == pack.based_on and not p.based_on]
                return [pack] + bases if bases else []
        return []

    def art_of(self, pack: Pack) -> dict[str, list[int]]:
        """Its pictures, and its icons as name@size."""
        shift = next(volume[2] for volume in self._volumes if volume[0] == pack.path)
        art: dict[str, list[int]] = json.loads(Art.read(self, pack.art[0], pack.art[1]))
        for entry in art.values():
            _shifted(entry, shift)
        return art

    def use(self, name: str) -> None:
        """That game's pictures and words now come before the console's. "" is none's."""
        lineage = self.lineage(name)
        if self.pack is not (lineage[0] if lineage else None):
            self.pack, self._own = lineage[0] if lineage else None, {}
            for pack in reversed(lineage):
                self._own.update(self.art_of(pack))
            self.phrasebook.forget()
            self.parts.clear()

    def tables(self, owner: Any) -> list[Any]:
        """Where to look for that owner's words, in order."""
        if not owner:
            return [self._words]
        pack = self.pack if owner == GAMES else owner
        packs = self.lineage(pack.name) if pack else self.packs
        return [pack.words for pack in packs] + [self._words]

    @property
    def corners(self) -> list[bytearray]:
        self.seek(self.corners_at)
        return [bytearray(self.file.read(CORNER * CORNER // 2)) for _ in range(4)]

    def seek(self, offset: int) -> None:
        """`file` is then the one that has it."""
        for path, start, _ in reversed(self._volumes):
            if offset >= start:
                if path != self._path:
                    self.file = self._first if path == ART_FILE else self._files.open(path)
                    self._path = path
                self.file.seek(offset - start)
                return

    def read(self, offset: int, count: int) -> bytes:
        self.seek(offset)
        return self.file.read(count)

    def picture(self, name: str, small: bool, large: bool = False) -> list[int]:
        """Offset, width and height. An entry has the usual size, any large one, any small one."""
        entry = self._own.get(name) or self._pictures.get(name) or self._borrowed(name)
        if not entry:
            raise KeyError(f"there is no picture called {name}")
        if large and len(entry) > 6:
            return entry[3:6]
        return entry[-3:] if small else entry[:3]

    def icon(self, name: str, size: int) -> int:
        if size in (24, 48) and name in self._icons:  # Those two follow each other.
            return self._icons[name] + (288 if size == 48 else 0)
        key = f"{name}@{size}"
        entry = self._own.get(key) or self._pictures.get(key) or self._borrowed(key)
        if not entry:
            raise KeyError(
                f"there is no icon called {name} at size {size}: see pack.toml's [icons]"
            )
        offset: int = entry[0]
        return offset

    def _borrowed(self, name: str) -> Any:
        """A game that is no pack may use any pack's art, as it could in release 1.0.0."""
        for pack in () if self.pack else self.packs:
            if entry := self.art_of(pack).get(name):
                self._own[name] = entry
                return entry
        return None

    def picture_reader(self, offset: int) -> Callable[[memoryview], object]:
        """Fills each buffer that it is given with the picture's next pixels. Slow, but simple."""
        entries = list(self._own.values()) + list(self._pictures.values())
        sizes = (e[at : at + 3] for e in entries for at in range(0, len(e), 3))
        _, w, h = next(size for size in sizes if size[0] == offset)
        palette = self.read(offset, PALETTE_BYTES)
        rows = bytearray(w * h)
        self.picture_rows(offset, w, 0, memoryview(rows))
        colours = iter(rows)

        def read(pixels: memoryview) -> None:
            for at, colour in zip(range(0, len(pixels), 2), colours):
                pixels[at : at + 2] = palette[2 * colour : 2 * colour + 2]

        return read

    def picture_rows(self, offset: int, width: int, first: int, rows: memoryview) -> None:
        """Fill `rows`, which must hold zeros, with a byte for each pixel from that row on."""
        count = len(rows) // width
        table = self.read(offset + PALETTE_BYTES + 4 * first, 4 * count)
        self.seek(offset + PALETTE_BYTES + (table[0] | table[1] << 8))
        for row in range(count):
            start = row * width + table[4 * row + 2]
            self.file.readinto(rows[start : start + table[4 * row + 3]])


def _crc_agrees(file: BinaryIO, scratch: memoryview) -> bool:
    expected, found = int.from_bytes(file.read(4), "little"), 0
    while count := file.readinto(scratch):
        found = crc32(scratch[:count], found)
    return found == expected != 0


def _shifted(entry: list[int], shift: int) -> list[int]:
    for at in range(0, len(entry), 3):
        entry[at] += shift
    return entry
