"""Who sits where, against which bots, with what handicap."""

from __future__ import annotations

from sonnette.hardware import BELL, A, B
from sonnette.scenes.console import Console
from sonnette.scenes.game import NOBODY, PERSON
from sonnette.scenes.joining import RING_TO_JOIN, join_or_leave
from sonnette.scenes.scene import Scene
from sonnette.ui import sounds
from sonnette.ui.gestures import B_HELD, BELL_HELD
from sonnette.ui.lights import dimmed
from sonnette.ui.page import Page
from sonnette.ui.theme import GOLD, GREEN, MEDIUM, MIST, SEAT_GLOWS, SLATE
from sonnette.ui.widgets import MIDDLE, caption, header, hints, seconds
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STRENGTHS = (tr("Gentle bot"), tr("Quick bot"), tr("Ace bot"), tr("Champion bot"))
_HANDICAP_STEP_MS = 100
_MOST_HANDICAP_MS = 800
_JOIN = tr("Join")


class Ready(Scene):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        game, players = console.navigator.game(console.seating.game_name), console.seating.players
        self._has_handicap, self._fewest = game.has_handicap, game.fewest_players
        self._strongest = game.bot_strengths()
        for seat, player in enumerate(players):
            if player > self._strongest:
                players[seat] = self._strongest or NOBODY
        self._ready: set[int] = set()
        self._ringing_again: set[int] = set()
        self._parts: dict[str, Any] = {}

    def opened(self) -> None:
        self.console.navigator.expect("prelude")

    def press(self, seat: int, button: int) -> None:
        console = self.console
        if button == B_HELD:
            console.go_home()
            return
        if button in (BELL, A) and console.seating.players[seat] != PERSON:
            join_or_leave(console, seat)
            self._ringing_again.discard(seat)
        elif button == BELL:  # Children ring at every screen, so only a hold leaves.
            self._ringing_again.add(seat)
        elif button == BELL_HELD and seat in self._ringing_again:
            join_or_leave(console, seat)
            self._ready.clear()  # Or the game could start without someone who leant on a bell.
        elif button == A:
            self._ready ^= {seat}
            console.play(sounds.JOIN if seat in self._ready else sounds.LEAVE)
        elif button == B:
            self._step(seat)
        people = console.seating.people()
        if people and len(self._ready) == len(people):
            self._add_rivals()
            if len(console.seating.seats_taken()) >= self._fewest:
                console.navigator.go("prelude.deal")

    def _step(self, seat: int) -> None:
        console, player = self.console, self.console.seating.players[seat]
        if player != PERSON:
            console.seating.players[seat] = (
                NOBODY if max(player, 0) == self._strongest else max(player, 0) + 1
            )
        elif self._has_handicap:
            more = console.seating.handicaps[seat] + _HANDICAP_STEP_MS
            console.seating.handicaps[seat] = 0 if more > _MOST_HANDICAP_MS else more
        console.play(sounds.TAP)

    def _add_rivals(self) -> None:
        """Someone alone gets two gentle bots, spread round the table."""
        taken, players = self.console.seating.seats_taken(), self.console.seating.players
        if not self._strongest:
            return
        if len(taken) == 1 < self._fewest:
            step = max(1, len(players) // 3)
            for rival in (taken[0] + step, taken[0] - step):
                players[rival % len(players)] = 1
        for seat, player in enumerate(players):
            if player == NOBODY and len(players) - players.count(NOBODY) < self._fewest:
                players[seat] = 1

    def draw(self, page: Page, seat: int) -> None:
        player = self.console.seating.players[seat]
        header(page, seat, self.console.catalogue.title(self.console.seating.game_name))
        if player == PERSON:
            self._draw_person(page, seat)
        elif player == NOBODY:
            page.picture("slap", MIDDLE, 100)
            page.text(RING_TO_JOIN, MIDDLE, 180)
            hints(page, _JOIN, tr("Add a bot") if self._strongest else None)
        else:
            page.picture("robot", 62, 100)
            for star in range(self._strongest):
                page.icon(
                    "star",
                    216 - 24 * self._strongest + 48 * star,
                    76,
                    48,
                    GOLD if star < player else MIST,
                )
            page.text(_STRENGTHS[player - 1], MIDDLE, 180)
            last = player == self._strongest
            hints(page, _JOIN, tr("No bot") if last else tr("Stronger"))

    def _draw_person(self, page: Page, seat: int) -> None:
        console, ready = self.console, seat in self._ready
        page.glow = SEAT_GLOWS[seat] if ready else dimmed(SEAT_GLOWS[seat])
        alone = len(console.seating.seats_taken()) < self._fewest
        if page.reuse(self._parts, str(ready), (alone, console.seating.handicaps[seat])):
            return
        if ready:
            page.icon("tick", 14, 46, 96, GREEN)
        else:
            page.icon("person", 14, 46, 96)
        page.text(tr("Ready!") if ready else tr("Ready?"), 218, 64, MEDIUM)
        if alone and not self._strongest:
            advice = tr("This game needs {} players", self._fewest)
        elif ready:
            advice = tr("Waiting for the others")
        elif alone:
            advice = tr("Alone? Bots will join you")
        else:
            advice = tr("We start when all are ready")
        page.paragraph(advice, 218, 112, room=190)
        if self._has_handicap:
            caption(
                page, "snail", "Handicap " + seconds(page, console.seating.handicaps[seat], 1), 162
            )
        caption(page, "next", tr("Hold to go back"), 191, SLATE)
        a = tr("Wait") if ready else tr("Ready")
        hints(page, a, tr("Handicap") if self._has_handicap else None)
        page.keep()
