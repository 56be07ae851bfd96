"""Turns items into pixels on the wire, a few kilobytes at a time, on any board or computer.

There is no memory for a frame. `picture` and `area` are generators that yield after every few
milliseconds of work, so that the loop can look at the bells. What it yields is the work's cost,
as the bytes that could have been sent meanwhile.
"""

from __future__ import annotations

from framebuf import GS4_HMSB, GS8, RGB565, FrameBuffer

from sonnette import heap
from sonnette.hardware import some_screens
from sonnette.ui.art import CORNER, PALETTE_BYTES, Art
from sonnette.ui.fonts import GLYPH_MARGIN
from sonnette.ui.page import BOX, FILL, ICON, PICTURE, TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Iterator

    from sonnette.hardware import Files, Screens
    from sonnette.ui.easel import Piece
    from sonnette.ui.page import Item

_STRIP_BYTES = 4096
_STRIP_PIXELS = _STRIP_BYTES // 2
_TILE_HEIGHT = 50
_LARGEST_MASK = 96 * 96 // 2
# A strip of a picture and its palette, which is more than a tile's rows of any mask.
_CRAMPED_MASK = _STRIP_PIXELS + PALETTE_BYTES
_WINDOW_COST = 500
_GLYPH_COST = 2000
_PALETTES_KEPT = 16


def overlapping(items: list[Item], x: int, y: int, w: int, h: int) -> list[Item]:
    right, bottom = x + w, y + h
    return [
        i for i in items if i[1] < bottom and y < i[1] + i[3] and i[0] < right and x < i[0] + i[2]
    ]


def _swapped(colour: int) -> int:
    return (colour & 0xFF) << 8 | colour >> 8


class Canvas:
    def __init__(self, screens: Screens, files: Files) -> None:
        self._screens = screens
        self._pixels = _STRIP_PIXELS // 2 if heap.cramped else _STRIP_PIXELS
        self._strip = memoryview(bytearray(2 * self._pixels))
        self._row = FrameBuffer(self._strip, self._pixels, 1, RGB565)
        self._mask = memoryview(bytearray(_CRAMPED_MASK if heap.cramped else _LARGEST_MASK))
        self._palettes: dict[tuple[int, int], FrameBuffer] = {}
        self.art = Art(files, self._strip)
        self._corners = [FrameBuffer(c, CORNER, CORNER, GS4_HMSB) for c in self.art.corners]
        self._job: Iterator[int] = iter(())

    def prepare(self, piece: Piece) -> None:
        """It will probably be the next to `start`. This canvas gains nothing by knowing."""

    def start(self, piece: Piece) -> None:
        """Its top edge moves down as it is sent."""
        bounds, items, near = piece
        self._job = self._bands(bounds, [items[near[n]] for n in range(bounds[5])])

    def advance(self) -> int:
        """Send a little of the piece. Returns the cost of that, or 0 if there was none left."""
        for cost in self._job:
            return cost
        return 0

    def _bands(self, bounds: array[int], layers: list[Item]) -> Iterator[int]:
        left, top, right, bottom, seats, _ = bounds
        for y in range(top, bottom, _TILE_HEIGHT):
            band = (left, y, right - left, min(_TILE_HEIGHT, bottom - y))
            if layers[0][4] == PICTURE:
                yield from self.picture(some_screens(seats), layers[0], band)
            else:
                yield from self.area(some_screens(seats), band, layers)
            bounds[1] = y + band[3]

    def picture(self, seat: int, item: Item, area: Item | None = None) -> Iterator[int]:
        """All of it, or the part in `area`."""
        left, top, width, _, _, offset, mirrored = item
        x, y, w, h = area or item[:4]
        skipped = left + width - x - w if mirrored else x - left
        rows_at = self._mask[PALETTE_BYTES:]
        self.art.seek(offset)
        self.art.file.readinto(self._mask[:PALETTE_BYTES])
        palette = FrameBuffer(self._mask, PALETTE_BYTES // 2, 1, RGB565)
        self._screens.window(seat, x, y, w, h, mirrored)
        step = self._pixels // width
        for row in range(0, h, step):
            rows = min(step, h - row)
            source = FrameBuffer(rows_at, width, rows, GS8)
            source.fill(0)
            self.art.picture_rows(offset, width, y - top + row, rows_at[: rows * width])
            FrameBuffer(self._strip, w, rows, RGB565).blit(source, -skipped, 0, -1, palette)
            self._screens.write(self._strip[: 2 * w * rows])
            yield 2 * w * rows

    def area(self, seat: int, area: Item, items: list[Item]) -> Iterator[int]:
        """A rectangle that holds no picture."""
        x, y, w, h = area
        layers = items if len(items) == 1 else overlapping(items, x, y, w, h)
        if len(layers) == 1:
            return self._solid(seat, area, layers[0][5])
        return self._tiles(seat, area, layers)

    def _tiles(self, seat: int, area: Item, layers: list[Item]) -> Iterator[int]:
        x, y, w, h = area
        rows = (h + _TILE_HEIGHT - 1) // _TILE_HEIGHT
        tile_h = (h + rows - 1) // rows
        tile_w = self._pixels // tile_h
        for top in range(y, y + h, tile_h):
            height = min(tile_h, y + h - top)
            band = overlapping(layers, x, top, w, height)
            for left in range(x, x + w, tile_w):
                yield from self._tile(seat, left, top, min(tile_w, x + w - left), height, band)

    def _solid(self, seat: int, area: Item, colour: int) -> Iterator[int]:
        x, y, w, h = area
        self._row.hline(0, 0, w * h, colour)
        self._screens.window(seat, x, y, w, h, False)
        left = 2 * w * h
        while left > len(self._strip):
            self._screens.write(self._strip)
            left -= len(self._strip)
            yield len(self._strip)
        self._screens.write(self._strip[:left])
        yield left + _WINDOW_COST

    def _tile(self, seat: int, x: int, y: int, w: int, h: int, band: list[Item]) -> Iterator[int]:
        tile = FrameBuffer(self._strip, w, h, RGB565)
        for item in band:
            left, top, kind = item[0] - x, item[1] - y, item[4]
            if left >= w or left + item[2] <= 0:
                continue
            if kind == FILL:
                tile.fill_rect(left, top, item[2], item[3], item[5])
            elif kind == BOX:
                self._box(tile, left, top, item)
            elif kind == ICON:
                mask, top = self._read_mask(item[7], item[2], item[3], top)
                tile.blit(mask, left, top, item[6], self._palette(item[5], item[6]))
                yield 2 * item[2] * item[3]
            elif kind == TEXT:
                yield from self._text(tile, w, left, top, item)
        self._screens.window(seat, x, y, w, h, False)
        self._screens.write(self._strip[: 2 * w * h])
        yield 2 * w * h

    def _box(self, tile: FrameBuffer, x: int, y: int, item: Item) -> None:
        _, _, w, h, _, colour, ground = item
        tile.fill_rect(x + CORNER, y, w - 2 * CORNER, h, colour)
        tile.fill_rect(x, y + CORNER, w, h - 2 * CORNER, colour)
        palette = self._palette(colour, ground)
        right, bottom = x + w - CORNER, y + h - CORNER
        corners = self._corners
        tile.blit(corners[0], x, y, ground, palette)
        tile.blit(corners[1], right, y, ground, palette)
        tile.blit(corners[2], x, bottom, ground, palette)
        tile.blit(corners[3], right, bottom, ground, palette)

    def _text(self, tile: FrameBuffer, tile_w: int, x: int, y: int, item: Item) -> Iterator[int]:
        colour, ground, text, size = item[5:]
        font, palette = self.art.fonts[size], self._palette(colour, ground)
        for character in text:
            code = font.code(character)
            advance = font.advance(code)
            w = advance + 2 * GLYPH_MARGIN
            if x + w > 0 and code != 32:
                offset, top, rows = font.glyph(code)
                mask, top = self._read_mask(offset, w, rows, y + top)
                tile.blit(mask, x, top, ground, palette)
                yield _GLYPH_COST
            x += advance
            if x >= tile_w:
                return

    def _read_mask(self, offset: int, w: int, h: int, y: int) -> tuple[FrameBuffer, int]:
        """With where in the tile it goes: at `y`, unless there is room for only the tile's rows."""
        pitch = (w + 1) // 2
        if pitch * h > len(self._mask):
            above = min(max(0, -y), h - 1)
            offset, h, y = offset + pitch * above, min(h - above, _TILE_HEIGHT), y + above
        self.art.seek(offset)
        self.art.file.readinto(self._mask[: pitch * h])
        return FrameBuffer(self._mask, w, h, GS4_HMSB), y

    def _palette(self, colour: int, ground: int) -> FrameBuffer:
        """Sixteen steps from the ground to the colour."""
        palette = self._palettes.get((colour, ground))
        if palette is None:
            if len(self._palettes) >= _PALETTES_KEPT:
                self._palettes.clear()
            palette = FrameBuffer(bytearray(32), 16, 1, RGB565)
            a, b = _swapped(ground), _swapped(colour)
            for step in range(16):
                rest = 15 - step
                red = ((a & 0xF800) * rest + (b & 0xF800) * step) // 15 & 0xF800
                green = ((a & 0x07E0) * rest + (b & 0x07E0) * step) // 15 & 0x07E0
                blue = ((a & 0x001F) * rest + (b & 0x001F) * step) // 15
                palette.pixel(step, 0, _swapped(red | green | blue))
            self._palettes[colour, ground] = palette
        return palette
