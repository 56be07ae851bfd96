"""Leaves a module's functions and strings in its file in flash, as the firmware does with its own.

Import copies them to the heap, which cannot hold all of ours. So afterwards each is
pointed at the same bytes in the file, found by the list that the installer put at its end. Nothing
is changed unless every byte agrees.
"""

# Viper turns any buffer or address into the pointer that a function asks for.
# mypy: disable-error-code="arg-type"

from __future__ import annotations

import micropython
from machine import mem8, mem32
from micropython import const

from sonnette.arm.mapping import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    from typing import Any as object  # noqa: N813

    from sonnette.viper import ptr8, ptr16, ptr32

_LIST_MARK = const(0x5031)
_TEXT_MARK = const(0x8000)
# In words: where a function has its code, a string its letters, and a module its constants.
_BODY = const(3)
_TEXT_LENGTH = const(2)
# A function lists the recipes of the lambdas and comprehensions in it, and so does a recipe.
_INNER = const(2)
_RECIPE_BODY = const(1)
_PLAIN = const(1)
_MACHINE_CODE = const(2)
_WRAPPED = const(3)
_CLASS = const(4)


@micropython.viper
def _repoint(pointer: ptr32, where: object, text_length: int) -> int:
    """Returns where the bytes end in the file, or 0 if they are not there."""
    starts = ptr32(where[0])
    places = ptr32(where[1])
    block = int(where[2])
    origin = int(where[3])
    body = ptr8(pointer[0])
    at = int(where[4]) - 4
    last = ptr32(places[block] + at)[0]
    if int(body) >> 29 != 1 or last >> 16 != _LIST_MARK:
        return 0
    at -= 4
    for _ in range(last & 0xFFFF):
        at -= 4
        if at < starts[block]:
            block -= 1
        entry = ptr16(places[block] + at)
        length = entry[1] ^ _TEXT_MARK if text_length else entry[1]
        if length != text_length if text_length else length & _TEXT_MARK:
            continue
        n = block
        while starts[n] > origin + entry[0]:
            n -= 1
        stored = ptr8(places[n] + origin + entry[0])
        n = 0
        while n < length and stored[n] == body[n]:
            n += 1
        if n == length:
            pointer[0] = int(stored)
            return int(stored) + length
    return 0


@micropython.viper
def _repoint_bytecode(thing: ptr32, body: int, where: object) -> int:
    end = ptr8(_repoint(int(thing) + 4 * body, where, 0))
    inner = ptr32(thing[_INNER])
    # The file counts the recipes next, unless a block of flash ends there.
    if int(end) & 4095 and int(inner) >> 29 == 1 and end[0] < 128:
        for n in range(end[0]):
            _repoint_bytecode(inner[n], _RECIPE_BODY, where)
    return 0


@micropython.viper
def _repoint_texts(values: ptr32, count: int, where: object) -> int:
    for n in range(count):
        value = ptr32(values[n])
        if int(value) & 3 or int(value) >> 29 != 1:
            continue
        if value[0] == int(_STR):
            _repoint(int(value) + 4 * _BODY, where, value[_TEXT_LENGTH] + 1)
        elif value[0] == int(_TUPLE):
            _repoint_texts(int(value) + 8, value[1], where)
    return 0


def adopt(module: Any, mapping: Mapping, start: int, size: int) -> None:
    """It is that part of the file. Call it just after the import: none of it may be running."""
    if mapping.blocks and not size % 4:
        address = mapping.places[mapping.block_of(start)] + start
        if mem8[address] == ord("M"):
            end = start + size
            where = (mapping.starts, mapping.places, mapping.block_of(end - 1), start, end)
            _repoint_texts(mem32[id(module) + 4 * _BODY], _constants(address), where)
            _repoint_functions(module.__dict__, module.__name__, where)


def _constants(address: int) -> int:
    """How many the file says it has: the second of two numbers, of seven bits a byte."""
    address += 5 + (mem8[address + 4] >> 7)
    first: int = mem8[address]
    return first if first < 128 else (first & 127) << 7 | int(mem8[address + 1])


def _repoint_functions(names: Any, module: str, where: object) -> None:
    type_of, kinds = type, _KINDS  # Looking up a built-in is slow.
    for value in names.values():
        kind = kinds.get(type_of(value))
        if not kind:
            continue
        if kind == _PLAIN:
            _repoint_bytecode(id(value), _BODY, where)
        elif kind == _MACHINE_CODE:
            _repoint(id(value) + 4 * _BODY, where, 0)
        elif kind == _WRAPPED:
            function = mem32[id(value) + 4]
            if function >> 29 == 1 and mem32[function] == id(_BYTECODE):
                _repoint_bytecode(function, _BODY, where)
        elif module and getattr(value, "__module__", "") == module:
            _repoint_functions(value.__dict__, "", where)


_BYTECODE = type(_constants)
_KINDS = {
    _BYTECODE: _PLAIN,
    type(lambda: (yield)): _PLAIN,
    type(_repoint): _MACHINE_CODE,
    classmethod: _WRAPPED,
    staticmethod: _WRAPPED,
    property: _WRAPPED,
    type: _CLASS,
}
_STR, _TUPLE = id(str), id(tuple)
