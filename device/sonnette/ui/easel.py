"""What every screen should show, and what of that has yet to be sent. `plan` does the sums."""

from __future__ import annotations

from array import array

from sonnette import heap
from sonnette.hardware import SCREEN_HEIGHT, SCREEN_WIDTH
from sonnette.ui.plan import LAYOUT, add, choose, keep, spoil, take

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sonnette.ui.page import Item

    # First its left, top, right and bottom, its screens' bits, and how many items it shows.
    # Then a list of items, and where in that its own are, bottom first.
    Piece = tuple[array[int], list[Any], array[int]]

# Enough for the busiest screens of the console's own games. More is claimed if it is needed.
_ENTRIES = 320
_CRAMPED_ENTRIES = 144
_RECTANGLES = 192
_ENTRY, _RECTANGLE, _FIRST_RECTANGLE = LAYOUT


def _zeros(count: int) -> array[int]:
    return array("H", bytearray(2 * count))


class Easel:
    def __init__(self) -> None:
        self._table, self._near, self._bounds = _zeros(_ENTRY), _zeros(1), _zeros(6)
        self._items: list[Any] = [None]
        self._add_entries(_CRAMPED_ENTRIES if heap.cramped else _ENTRIES)
        self._damage = array("H", [_FIRST_RECTANGLE] * _FIRST_RECTANGLE)
        self._add_rectangles(_RECTANGLES)
        self._piece = (self._bounds, self._items, self._near)
        self._coarsened = False

    def merge(self, page: list[Item], bit: int) -> None:
        """That screen should show this page. It spoils the last piece taken."""
        self._coarsened = False
        if len(page) > len(self._near):
            self._add_entries(len(page))
        missing = keep(self._table, self._items, self._damage, self._near, page, bit)
        if missing:
            if missing > self._table[1]:
                self._add_entries(missing)
            add(self._table, self._items, self._damage, self._near, page, bit)

    def take(self, wanted: int, from_top: bool) -> Piece | None:
        """Something unsent for some of the wanted screens, in place of the last piece taken."""
        while chosen := choose(self._damage, wanted, from_top):
            count = take(self._table, self._near, self._damage, self._bounds, chosen, wanted)
            if count > 0:
                self._bounds[5] = count
                return self._piece
            if count and self._coarsened:
                self._add_rectangles(_RECTANGLES // 4)
            elif count:
                self._coarsen()
        return None

    def copy(self, piece: Piece) -> Piece:
        """One that lasts."""
        bounds, items, near = piece
        return bounds[:], [items[n] for n in near[: bounds[5]]], array("H", range(bounds[5]))

    def cover(self, items: list[Item], seats: int) -> Piece:
        """A piece that no page has, so that what it covers will have to be sent again."""
        x, y, w, h = items[0][:4]
        bounds = array("H", (x, y, x + w, y + h, seats, len(items)))
        spoil(self._damage, bounds, 0, seats)
        return bounds, items, array("H", range(len(items)))

    def put_back(self, piece: Piece) -> None:
        """The canvas has moved its top edge down past what was sent."""
        bounds = piece[0]
        if bounds[1] < bounds[3]:
            spoil(self._damage, bounds, 0, bounds[4])

    def _coarsen(self) -> None:
        """Hasty presses have left too many scraps: start the damaged screens afresh."""
        damage, seats = self._damage, 0
        for at in range(_FIRST_RECTANGLE + _RECTANGLE - 1, damage[0], _RECTANGLE):
            seats |= damage[at]
        damage[0], self._coarsened = _FIRST_RECTANGLE, True
        spoil(damage, array("H", (0, 0, SCREEN_WIDTH, SCREEN_HEIGHT)), 0, seats)

    def _add_entries(self, count: int) -> None:
        table, first = self._table, len(self._items)
        table.extend(_zeros(_ENTRY * count))
        self._near.extend(_zeros(count))
        self._items += [None] * count
        for entry in range(first, first + count):
            table[_ENTRY * entry + _ENTRY - 1], table[0] = table[0], entry
        table[1] += count

    def _add_rectangles(self, count: int) -> None:
        self._damage.extend(_zeros(_RECTANGLE * count))
        self._damage[1] += _RECTANGLE * count
