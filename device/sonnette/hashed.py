"""Looks a name up in a table that stays on flash, and so costs no heap.

Each slot is a key's hash (4 bytes; 0 if empty), where its value is (4) and the value's length (4).
A key lies in the slot that its hash names, or the first free one after that.
"""

from __future__ import annotations

from binascii import crc32
from struct import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable


def digest(key: str) -> int:
    return crc32(key.encode()) & 0x3FFFFFFF or 1


def find(read: Callable[[int, int], bytes], table: int, slots: int, key: str) -> tuple[int, int]:
    """The value's place, counted from the table's, and its length; both 0 if there is none."""
    slot = wanted = digest(key)
    while True:
        found, at, length = unpack("<III", read(table + slot % slots * 12, 12))
        if found == wanted or not found:
            return at, length
        slot += 1
