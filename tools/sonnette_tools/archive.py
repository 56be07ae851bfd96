"""Packs compiled modules into one file, for `sonnette/finder.py`.

First comes a table of their names (see `sonnette/hashed.py`), where a package's place is odd. A
Pico runs them where they lie, so one that fits in a block of flash is never split between two.
"""

import struct
from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import NamedTuple

from sonnette.hashed import digest
from sonnette_tools.mpy import for_flash

SLOT_BYTES = 12
_BLOCK = 4096
# Blocks enough for the longest module whose functions can be listed.
_LONGEST_IN_BLOCKS = 7


class Module(NamedTuple):
    compiled: bytes
    needs: list[str]
    is_package: bool = False


def slots_for(keys: int) -> int:
    return 2 * keys + 1


def hashed_table(places: Mapping[str, tuple[int, int]], slots: int) -> bytes:
    if len({digest(key) for key in places}) < len(places) or len(places) >= slots:
        raise ValueError("two names have one hash, or there are too many")
    table = [bytes(SLOT_BYTES)] * slots
    for key, place in places.items():
        slot = next(n % slots for n in count(digest(key)) if not any(table[n % slots]))
        table[slot] = struct.pack("<III", digest(key), *place)
    return b"".join(table)


def block_ends(after: int = 0) -> Iterator[int]:
    """Where littlefs starts a new block in a file. Block n opens with links to earlier ones."""
    end = _BLOCK
    for block in count(1):
        if end > after:
            yield end
        end += _BLOCK - 4 * (block & -block).bit_length()


def placed(module: Module, at: int = 0) -> bytes:
    """As it must be if it starts there in a file."""
    ends = [end - at for end in islice(block_ends(at), _LONGEST_IN_BLOCKS)]
    return for_flash(module.compiled, module.needs, ends)


def pack(modules: Mapping[str, Module], slots: int, start: int = 0) -> bytes:
    """It will begin at `start` in its file."""
    out, places = bytearray(SLOT_BYTES * slots), {}
    sizes = {name: len(placed(module)) for name, module in modules.items()}
    waiting = sorted(modules, key=lambda name: (-sizes[name], name))
    while waiting:
        room = next(block_ends(start + len(out))) - start - len(out)
        whole_block = room > _BLOCK - 64
        name = next((n for n in waiting if sizes[n] <= room or whole_block), None)
        if name is None:
            out += bytes(room)
            continue
        waiting.remove(name)
        data = placed(modules[name], start + len(out))
        places[name] = len(out) | modules[name].is_package, len(data)
        out += data + bytes(-len(data) % 4)
    return hashed_table(places, slots) + out[SLOT_BYTES * slots :]
