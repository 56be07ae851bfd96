"""The Pico's canvas: one strip is drawn while the last is on the wire."""

# Viper turns any buffer or address into the pointer that a function asks for.
# mypy: disable-error-code="arg-type"

from __future__ import annotations

from array import array

import micropython
from uctypes import addressof

from sonnette.arm.mapping import Mapping
from sonnette.arm.raster import Reader, Ruler, draw_strip
from sonnette.hardware import some_screens
from sonnette.ui.art import PALETTE_BYTES, Art
from sonnette.ui.page import PICTURE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from sonnette.hardware import Files
    from sonnette.ui.easel import Piece
    from sonnette.viper import ptr16

_STRIP_PIXELS = 2048
# The longest phrase, or row of a picture or mask, which may have to be copied from two blocks.
_LONGEST_ROW = 320


class ArmCanvas:
    """Raises DamagedArtError if the art cannot be read in place."""

    def __init__(self, screens: Any, files: Files) -> None:
        self._window, self._send = screens.window, screens.send
        self._strip, self._spare = bytearray(2 * _STRIP_PIXELS), bytearray(2 * _STRIP_PIXELS)
        self._starts, self._places = array("i", [0]), array("i")
        self.art = art = Art(files, memoryview(self._strip), self._map)
        # The state holds only addresses, which would not keep these from being collected.
        self._held: list[Any] = [self._starts, self._places]
        self._held += [bytearray(_LONGEST_ROW), bytearray(PALETTE_BYTES)]
        words = [addressof(buffer) for buffer in self._held] + [art.base + art.corners_at]
        for font in art.fonts:
            words += [addressof(font.advances), art.base + font.start, addressof(font.marks)]
        self._state = array("i", words + [0, 0, 0, 0, 0, -1, -1, art.base])
        self._prepared: Piece | None = None
        art.read = Reader(self._state).read  # type: ignore[method-assign]
        for size, font in enumerate(art.fonts):
            font.width = Ruler(self._state, size).width  # type: ignore[method-assign]

    def _map(self, file: BinaryIO) -> bool:
        """If it is whole, its blocks follow the last file's."""
        mapping = Mapping(file, file.seek(0, 2))
        if not mapping.is_whole():
            return False
        start = self._starts[-1]
        for block in range(mapping.blocks):
            self._starts.append(start + mapping.starts[block + 1])
            self._places.append(mapping.places[block] - start)
        return True

    def prepare(self, piece: Piece) -> None:
        """Draw its first strip now, in case it is the next to `start`."""
        self._prepared, self._rest = piece, piece[0][:]
        self._drawn = draw_strip(self._state, self._spare, self._rest, piece[1], piece[2])

    def start(self, piece: Piece) -> None:
        self._bounds, self._items, self._near = piece
        self._unopened = True
        if piece is not self._prepared:
            self._drawn = 0
        self._prepared = None

    @micropython.viper
    def advance(self) -> int:
        bounds = ptr16(self._bounds)
        top = bounds[1]
        if top == bounds[3]:
            return 0
        strip = self._spare
        self._spare = self._strip
        self._strip = strip
        count = int(self._drawn)
        if count:
            self._drawn = 0
            bounds[1] = ptr16(self._rest)[1]
        else:
            count = int(draw_strip(self._state, strip, self._bounds, self._items, self._near))
        if self._unopened:  # Only now, since it waits for the last piece to leave the wire.
            self._unopened = False
            item = self._items[ptr16(self._near)[0]]
            mirrored = item[4] == PICTURE and item[6]
            seat = some_screens(bounds[4])
            self._window(seat, bounds[0], top, bounds[2] - bounds[0], bounds[3] - top, mirrored)
        self._send(strip, count)
        return count
