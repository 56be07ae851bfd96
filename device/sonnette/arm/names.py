"""Moves the letters of the program's names to flash. MicroPython would keep them for good.

It lists every name in a chain of pools, and packs their letters into chunks. A chunk lives while
the pointer to its first name does, so that one is moved only once all that follow it have been.
The file is a spare word; a table of 16-bit offsets, by hash; the names, each ending in a zero; and
the sum that `mapping.py` checks.
"""

# Viper turns any buffer or address into the pointer that a function asks for.
# mypy: disable-error-code="arg-type"

from __future__ import annotations

import sys

import micropython
from machine import mem32
from micropython import const

from sonnette.arm.mapping import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonnette.viper import ptr8, ptr16, ptr32

_SLOTS = const(4096)
# In words, in a pool: the one before, the names in all of those, its room, its names, and so on.
_BEFORE = const(1)
_ROOM = const(2)
_COUNT = const(3)
_HASHES = const(4)
_LENGTHS = const(5)
_LETTERS = const(6)


class Names:
    def __init__(self, mapping: Mapping) -> None:
        self._starts, self._places = mapping.starts, mapping.places
        self._newest_pool = _find_pools() if mapping.is_whole() else 0
        self._moved = 0

    def move(self) -> None:
        """Those that are new. No import may be under way."""
        if self._newest_pool:
            self._moved = _move(mem32[self._newest_pool], self._moved, self._starts, self._places)


def _find_pools() -> int:
    """The interpreter keeps its pointer to them a little before `sys.modules`. 0 if it does not."""
    for address in range(id(sys.modules) - 4, id(sys.modules) - 256, -4):
        pool = mem32[address]
        if 0x20000000 < pool < 0x20080000 and not pool & 15:
            room, hashes = mem32[pool + 4 * _ROOM], mem32[pool + 4 * _HASHES]
            if hashes == pool + 4 * (_LETTERS + room) and mem32[pool + 4 * _COUNT] <= room:
                return address
    return 0


@micropython.viper
def _move(pool: ptr32, moved: int, starts: ptr32, places: ptr32) -> int:
    """From the last name back to number `moved`. Returns where the unfinished chunk begins."""
    unfinished = 0
    following = 0
    pinned = 1
    while int(pool) >> 29 == 1:
        before = pool[_BEFORE] & 0xFFFFFF
        n = pool[_COUNT]
        while n and before + n > moved:
            n -= 1
            letters = pool[_LETTERS + n]
            length = ptr8(pool[_LENGTHS])[n]
            if letters >> 29 == 1:
                if following and letters + length + 1 != following:
                    pinned = 0
                    unfinished = unfinished or before + n + 1
                following = letters
                stored = 0 if pinned else int(_look_up(letters, length, starts, places))
                if stored:
                    pool[_LETTERS + n] = stored
                else:
                    pinned = 1
        pool = ptr32(pool[0])
    return unfinished or moved


@micropython.viper
def _look_up(letters: ptr8, length: int, starts: ptr32, places: ptr32) -> int:
    slot = 0
    for n in range(length):
        slot = 33 * slot + letters[n]
    for probe in range(_SLOTS):
        at = 4 + 2 * (slot + probe & _SLOTS - 1)
        block = at >> 12
        at = ptr16(places[block + 1 if starts[block + 1] <= at else block] + at)[0]
        block = at >> 12
        if not at:
            break
        stored = ptr8(places[block + 1 if starts[block + 1] <= at else block] + at)
        n = 0
        while n <= length and stored[n] == letters[n]:
            n += 1
        if n > length:
            return int(stored)
    return 0
