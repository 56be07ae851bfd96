"""Draws items into a strip of pixels, reading the art where it lies in flash.

It must give the same pixels as `ui/canvas.py`.
"""

# Viper turns any buffer or address into the pointer that a function asks for.
# mypy: disable-error-code="arg-type"

from __future__ import annotations

import micropython
from micropython import const
from uctypes import bytes_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # noqa: N813  (viper's name for it)

    from sonnette.viper import ptr8, ptr16, ptr32

# The state is 32-bit words. `arm/canvas.py` fills in the addresses.
_STARTS = const(0)  # For each block of the art files, its first offset...
_PLACES = const(1)  # ...and its address less that.
_SCRATCH = const(2)
_PALETTE = const(3)
_CORNERS = const(4)
_FONTS = const(
    5
)  # For each of four: its advances' address, its glyphs' offset, its marks' address.
_STRIP = const(17)
_X = const(18)
_Y = const(19)
_W = const(20)
_H = const(21)
_HELD = const(22)  # Which colours the palette holds: two, or a picture's offset and -1.
_GROUND = const(23)
_BASE = const(24)  # What the art's own offsets count from.

_FILL = const(0)
_BOX = const(1)
_ICON = const(2)
_TEXT = const(3)
_CORNER = const(8)
_MARGINS = const(4)
_UNKNOWN = const(63)
_PALETTE_BYTES = const(512)


@micropython.viper
def _locate(state: ptr32, at: int, count: int) -> int:
    """The address of a few bytes of the art: in flash, or in a copy if they span two blocks."""
    starts = ptr32(state[_STARTS])
    places = ptr32(state[_PLACES])
    block = at >> 12
    while starts[block + 1] <= at:
        block += 1
    split = starts[block + 1] - at
    if count <= split:
        return places[block] + at
    copy = ptr8(state[_SCRATCH])
    for n in range(count):
        copy[n] = ptr8(places[block if n < split else block + 1] + at)[n]
    return state[_SCRATCH]


@micropython.viper
def _fill(state: ptr32, x: int, y: int, w: int, h: int, colour: int) -> int:
    left = x - state[_X]
    top = y - state[_Y]
    right = left + w if left + w < state[_W] else state[_W]
    bottom = top + h if top + h < state[_H] else state[_H]
    left = left if left > 0 else 0
    for row in range(top if top > 0 else 0, bottom):
        to = ptr16(state[_STRIP] + 2 * (row * state[_W] + left))
        n = right - left
        while n > 3:
            to[0] = colour
            to[1] = colour
            to[2] = colour
            to[3] = colour
            to = ptr16(int(to) + 8)
            n -= 4
        while n > 0:
            n -= 1
            to[n] = colour
    return 0


@micropython.viper
def _blend(state: ptr32, colour: int, ground: int) -> int:
    """Sixteen steps from the ground to the colour. Times 4370 over 65536 is a fifteenth."""
    if state[_HELD] == colour and state[_GROUND] == ground:
        return 0
    state[_HELD] = colour
    state[_GROUND] = ground
    a = (ground & 0xFF) << 8 | ground >> 8
    b = (colour & 0xFF) << 8 | colour >> 8
    for step in range(16):
        rest = 15 - step
        red = ((a >> 11) * rest + (b >> 11) * step) * 4370 >> 16
        green = ((a >> 5 & 63) * rest + (b >> 5 & 63) * step) * 4370 >> 16
        blue = ((a & 31) * rest + (b & 31) * step) * 4370 >> 16
        mixed = red << 11 | green << 5 | blue
        ptr16(state[_PALETTE])[step] = mixed << 8 | mixed >> 8
    return 0


@micropython.viper
def _mask(state: ptr32, at: int, x: int, y: int, w: int, h: int) -> int:
    x -= state[_X]
    y -= state[_Y]
    stride = (w + 1) >> 1
    end = w if x + w < state[_W] else state[_W] - x
    palette = ptr16(state[_PALETTE])
    ground = state[_GROUND]
    source = ptr8(0)
    good_to = 0
    for row in range(0 - y if y < 0 else 0, h if y + h < state[_H] else state[_H] - y):
        offset = at + row * stride
        if offset + stride <= good_to:
            source = ptr8(int(source) + stride)
        else:
            source = ptr8(int(_locate(state, offset, stride)))
            # A copy holds one row, but flash holds the rest of its block.
            good_to = offset if int(source) >> 29 else offset + 4096 - (int(source) & 4095)
        to = ptr16(state[_STRIP] + 2 * ((y + row) * state[_W] + x))
        i = 0 - x if x < 0 else 0
        while i < end:
            pair = source[i >> 1]
            if pair:
                colour = palette[pair & 15 if i & 1 else pair >> 4]
                if colour != ground:
                    to[i] = colour
                i += 1
            else:
                i = (i | 1) + 1
    return 0


@micropython.viper
def _box(state: ptr32, x: int, y: int, w: int, h: int, colour: int) -> int:
    _fill(state, x + _CORNER, y, w - 2 * _CORNER, h, colour)
    _fill(state, x, y + _CORNER, w, h - 2 * _CORNER, colour)
    for corner in range(4):
        top = y + h - _CORNER if corner > 1 else y
        if top < state[_Y] + state[_H] and top + _CORNER > state[_Y]:
            left = x + w - _CORNER if corner & 1 else x
            _mask(state, state[_CORNERS] + 32 * corner, left, top, _CORNER, _CORNER)
    return 0


@micropython.viper
def _text(state: ptr32, text: object, x: int, y: int, size: int) -> int:
    """Returns where it ends. With an empty strip it only measures."""
    advances = ptr8(state[_FONTS + 3 * size])
    glyphs = state[_FONTS + 3 * size + 1]
    letters = ptr8(text)
    i = 0
    for _ in range(int(len(text))):  # noqa: RUF046  (it tells viper the type)
        code = letters[i]
        i += 1
        if code > 127:  # UTF-8
            code &= 31 if code < 0xE0 else 15
            while letters[i] >> 6 == 2:
                code = code << 6 | letters[i] & 63
                i += 1
        w = advances[code] if code < 256 else 0
        mark = ptr8(0)
        if not w:
            mark = ptr8(state[_FONTS + 3 * size + 2])
            while mark[2] and mark[0] | mark[1] << 8 != code:
                mark = ptr8(int(mark) + 8)
            w = mark[2]
            if not w:
                mark = ptr8(0)
                code = _UNKNOWN
                w = advances[code]
        w += _MARGINS
        if state[_H] and code != 32 and x + w > state[_X] and x < state[_X] + state[_W]:
            if int(mark):
                at = state[_BASE] + (mark[5] | mark[6] << 8 | mark[7] << 16)
                mark = ptr8(int(mark) + 1)
            else:
                mark = ptr8(int(_locate(state, glyphs - 1024 + 4 * code, 4)))
                at = glyphs + mark[0] + (mark[1] << 8)
            top = y + mark[2]
            if top < state[_Y] + state[_H] and top + mark[3] > state[_Y]:
                _mask(state, at, x, top, w, mark[3])
        x += w - _MARGINS
    return x


class Reader:
    """Reads a few bytes, in place of `Art.read`."""

    def __init__(self, state: object) -> None:
        self._state = state

    @micropython.viper
    def read(self, offset: int, count: int) -> object:
        state = ptr32(self._state)
        return bytes_at(_locate(state, state[_BASE] + offset, count), count)


class Ruler:
    """Measures text in one font, in place of `Font`."""

    def __init__(self, state: object, size: int) -> None:
        self._state, self._size = state, size

    @micropython.viper
    def width(self, text: object) -> int:
        ptr32(self._state)[_H] = 0
        return int(_text(self._state, text, _MARGINS, 0, self._size))


@micropython.viper
def _flood(to: ptr32, colour: int, count: int) -> int:
    """So many pairs of pixels."""
    colour |= colour << 16
    while count:
        count -= 1
        to[count] = colour
    return 0


@micropython.viper
def _expand(to: ptr16, source: ptr8, palette: ptr16, count: int) -> int:
    """On its own, since viper keeps only a function's first three names in registers."""
    while count > 3:
        to[0] = palette[source[0]]
        to[1] = palette[source[1]]
        to[2] = palette[source[2]]
        to[3] = palette[source[3]]
        to = ptr16(int(to) + 8)
        source = ptr8(int(source) + 4)
        count -= 4
    for n in range(count):
        to[n] = palette[source[n]]
    return 0


@micropython.viper
def _picture(state: ptr32, item: object, base: int) -> int:
    """A mirrored one is drawn plain, for a window that runs right to left."""
    at = int(item[5]) + base
    palette = ptr16(state[_PALETTE])
    if state[_HELD] != at or state[_GROUND] != -1:
        state[_HELD] = at
        state[_GROUND] = -1
        for part in range(4):
            colours = ptr16(int(_locate(state, at + 128 * part, 128)))
            for n in range(64):
                palette[64 * part + n] = colours[n]
    w = state[_W]
    skipped = state[_X] - int(item[0])
    if item[6]:
        skipped = int(item[2]) - skipped - w
    at += _PALETTE_BYTES
    table = at + 4 * (state[_Y] - int(item[1]))
    _flood(state[_STRIP], palette[0], (w * state[_H] + 1) >> 1)
    # As in `_mask`, an address is good until the end of its block.
    entry = source = entry_to = source_to = 0
    for row in range(state[_H]):
        if table >= entry_to:
            entry = int(_locate(state, table, 4)) - table
            entry_to = table + 4096 - ((entry + table) & 4095)
        inked = ptr8(entry + table)
        table += 4
        left = inked[2] - skipped
        right = left + inked[3] if left + inked[3] < w else w
        first = at + (inked[0] | inked[1] << 8) + (0 - left if left < 0 else 0)
        left = left if left > 0 else 0
        if first + right - left > source_to and left < right:
            source = int(_locate(state, first, right - left))
            source_to = first if source >> 29 else first + 4096 - (source & 4095)
            source -= first
        _expand(state[_STRIP] + 2 * (row * w + left), source + first, palette, right - left)
    return 0


@micropython.viper
def draw_strip(state: ptr32, into: object, piece: ptr16, items: object, near: ptr16) -> int:
    """Draw the piece's top rows, no more than fit, and take them off it. Returns the bytes."""
    state[_STRIP] = int(ptr8(into))
    state[_X] = piece[0]
    state[_Y] = top = piece[1]
    state[_W] = piece[2] - piece[0]
    most = (int(len(into)) >> 1) // state[_W]  # noqa: RUF046
    # Strips of a size keep the wire busy: a short one would be gone before the next was drawn.
    strips = (piece[3] - top + most - 1) // most
    state[_H] = rows = (piece[3] - top) // strips
    piece[1] = top + rows
    base = state[_BASE]
    for n in range(piece[5]):
        item = items[near[n]]
        y = int(item[1])
        h = int(item[3])
        if y >= top + rows or y + h <= top:
            continue
        x = int(item[0])
        kind = int(item[4])
        if kind == _FILL:
            _fill(state, x, y, item[2], h, item[5])
        elif kind > _TEXT:
            _picture(state, item, base)
        else:
            _blend(state, item[5], item[6])
            if kind == _BOX:
                _box(state, x, y, item[2], h, item[5])
            elif kind == _ICON:
                _mask(state, int(item[7]) + base, x, y, item[2], h)
            else:
                _text(state, item[7], x, y, item[8])
    return 2 * rows * state[_W]
