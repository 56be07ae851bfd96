"""Showing who leads, and by how much."""

from __future__ import annotations

from sonnette.ui.page import LEFT, Page
from sonnette.ui.theme import MEDIUM, NIGHT
from sonnette.ui.widgets import badge, decimal, seconds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Sequence


def scoreboard(page: Page, seats: Sequence[int], scores: Sequence[int], y: int) -> None:
    """A row of badges, each with its seat's score of up to two digits. It is 32 pixels high."""
    pitch = min(80, 318 // len(seats))
    for place, seat in enumerate(seats):
        x = 160 - pitch * len(seats) // 2 + pitch * place + (pitch - 53) // 2
        badge(page, seat, x + 14, y)
        page.text(str(scores[seat]), x + 27, y, MEDIUM, NIGHT, LEFT, room=pitch - 27)


def margin(page: Page, us: int) -> str:
    """A delay in microseconds, as finely as it deserves."""
    return decimal(page, us, 3) + " ms" if us < 1000 else seconds(page, us // 1000)
