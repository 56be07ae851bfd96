"""Finds where littlefs has put a file, so that it can be read like memory.

It relies on two of MicroPython's structures, which are the same from 1.24 to 1.29. Whoever uses a
mapping checks it against the file's contents first.
"""

# Viper turns any buffer or address into the pointer that a function asks for.
# mypy: disable-error-code="arg-type"

from __future__ import annotations

from array import array
from io import BytesIO

import micropython
import rp2
from machine import mem32
from micropython import const
from uctypes import bytes_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from sonnette.viper import ptr32

_BLOCK = const(4096)
# In the flash object: where the file system starts, then its size.
_BASE = 0x10000000 + mem32[id(rp2.Flash()) + 4]
_BLOCKS = mem32[id(rp2.Flash()) + 8] // _BLOCK
# In words, in an open file: its last block, then its size.
_LAST_BLOCK = const(14)
if rp2.Flash().ioctl(4, 0) != _BLOCKS:
    raise ImportError("this MicroPython keeps its flash differently")


@micropython.viper
def _follow(file: ptr32, starts: ptr32, places: ptr32, size: int) -> int:
    """Returns how many blocks the file has, or 0 if they are not in the file system."""
    if file[_LAST_BLOCK + 1] != size:
        return 0
    base = int(_BASE)
    count = 0
    while starts[count] < size:
        # Block n opens with pointers to n - 1, n - 2, n - 4..., while that power divides n.
        pointers = 0
        while count and not count & (1 << pointers) - 1:
            pointers += 1
        places[count] = base + 4 * pointers - starts[count]
        starts[count + 1] = starts[count] + _BLOCK - 4 * pointers
        count += 1
    starts[count] = size
    block = file[_LAST_BLOCK]
    for n in range(count - 1, -1, -1):
        if block < 0 or block >= int(_BLOCKS):
            return 0
        places[n] += _BLOCK * block
        block = ptr32(base + _BLOCK * block)[0]
    return count


class Mapping:
    """Byte `at` of the file is at `places[n] + at`, for the last n with `starts[n] <= at`.

    `blocks` is 0 for a file so small that it shares one, which may move.
    """

    def __init__(self, file: BinaryIO, size: int) -> None:
        self.starts = array("i", bytearray(4 * (size // 4000 + 2)))
        self.places = self.starts[:]
        self.blocks = _follow(id(file), self.starts, self.places, size)

    def block_of(self, at: int) -> int:
        block = at >> 12
        while self.starts[block + 1] <= at:
            block += 1
        return block

    def begins_as(self, file: BinaryIO) -> bool:
        """Each block names the one before, so a wrong turn would not end at the first."""
        file.seek(0)
        return bool(self.blocks) and file.read(256) == self.read(0, min(256, self.starts[1]))

    def read(self, at: int, count: int) -> bytes:
        block = self.block_of(at)
        here = min(count, self.starts[block + 1] - at)
        data: bytes = bytes_at(self.places[block] + at, here)
        return data + self.read(at + here, count - here) if here < count else data

    def stream(self, start: int, size: int) -> BytesIO | None:
        """That part as a file, with nothing copied; None if it spans two blocks."""
        block = self.block_of(start)
        if start + size > self.starts[block + 1]:
            return None
        part = bytes(1)
        mem32[id(part) + 8], mem32[id(part) + 12] = size, self.places[block] + start
        return BytesIO(part)

    def is_whole(self) -> bool:
        """Whether its last word is the sum of those between that and the first."""
        return bool(self.blocks and _adds_up(self.starts, self.places, self.blocks))


@micropython.viper
def _adds_up(starts: ptr32, places: ptr32, blocks: int) -> int:
    """Each word is added to 33 times those before. A CRC takes three times as long."""
    if starts[blocks] & 3:
        return 0
    total = 0
    for n in range(blocks):
        start = starts[n] if n else 4
        end = starts[n + 1] - 4 if n == blocks - 1 else starts[n + 1]
        words = ptr32(places[n] + start)
        for i in range((end - start) >> 2):
            total = 33 * total + words[i]
    return 1 if total == ptr32(places[blocks - 1] + starts[blocks] - 4)[0] else 0
