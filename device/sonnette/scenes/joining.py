"""Ringing to join or leave, as the lobby and Ready both allow."""

from __future__ import annotations

from sonnette.scenes.console import Console
from sonnette.scenes.game import NOBODY, PERSON
from sonnette.ui import sounds
from sonnette.ui.words import tr

RING_TO_JOIN = tr("Ring to join")


def join_or_leave(console: Console, seat: int) -> None:
    seating = console.seating
    leaving = seating.players[seat] == PERSON
    seating.players[seat] = NOBODY if leaving else PERSON
    seating.handicaps[seat] = 0
    console.play(sounds.LEAVE if leaving else sounds.JOIN)
