"""Who won, the evening's tally, and how quick everyone was."""

from __future__ import annotations

from sonnette.games.match import MAX_SEATS, Match
from sonnette.hardware import A, B
from sonnette.scenes.console import Console
from sonnette.scenes.game import Game
from sonnette.scenes.scene import Scene
from sonnette.ui import sounds
from sonnette.ui.lights import RAINBOW
from sonnette.ui.page import LEFT, Page
from sonnette.ui.theme import GOLD, MIST, NIGHT, SEAT_GLOWS, SMALL
from sonnette.ui.widgets import badge, decimal, header, hints, seconds
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Sequence

    from sonnette.ui.page import Words

DEAF_MS = 2000
_CELEBRATION_MS = 6000
_HIGHEST_RECORD = 999_999


def best_and_median(times: Sequence[int]) -> tuple[int, int]:
    ordered = sorted(times)
    return ordered[0], (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) // 2


class Result(Scene):
    def __init__(self, console: Console, game: Game, match: Match) -> None:
        super().__init__(console)
        self.winners = match.winners
        self._seats = match.seats
        self._tally = console.seating.tallies.setdefault(console.seating.game_name, [0] * MAX_SEATS)
        view = match.view(None)
        times = {seat: game.reactions(view, seat) for seat in match.seats}
        self._times = {seat: best_and_median(times[seat]) for seat in times if times[seat]}
        self._parts: dict[str, Any] = {}
        self._scores = match.scores
        self._record_holder = self._update_record(game, view)
        console.discard_game()
        self._deaf_until: int | None = console.now + DEAF_MS
        for seat in self.winners:
            self._tally[seat] += 1
            console.outputs.lights.play(RAINBOW, seat, console.now, _CELEBRATION_MS)
        console.play(sounds.FANFARE)

    def _update_record(self, game: Game, view: Any) -> int | None:
        console, name = self.console, self.console.seating.game_name
        sign = -1 if console.catalogue.counts_points(name) else 1
        feats = [(game.record(view, seat), seat) for seat in console.seating.people()]
        bests = [(sign * min(max(n, 0), _HIGHEST_RECORD), s) for n, s in feats if n is not None]
        record = console.records.get(name)
        if not bests or (isinstance(record, int) and sign * record <= min(bests)[0]):
            return None
        best, seat = min(bests)
        console.records[name] = int(sign * best)
        console.chores.save("records", lambda: console.store.save("records", console.records))
        return seat

    def tick(self, now: int) -> None:
        if self._deaf_until is not None and now >= self._deaf_until:
            self._deaf_until = None
            self.console.outputs.painter.refresh()

    def press(self, seat: int, button: int) -> None:
        if self._deaf_until is not None:
            return
        if button == A:
            self.console.navigator.go("ready.Ready")
        elif button == B:
            self.console.go_home()

    def draw(self, page: Page, seat: int) -> None:
        header(page, seat, self._headline(seat))
        if seat in self.winners:
            page.glow = SEAT_GLOWS[seat]
        page.picture("trophy", 40, 68, small=True)
        if seat in self._times:
            best, median = self._times[seat]
            self._legend(page, "star", tr("Best {}", seconds(page, best)), 54)
            self._legend(page, "stopwatch", tr("Median {}", seconds(page, median)), 82)
        else:
            self._legend(page, "crown", tr("Wins so far"), 54 if self._scores else 68)
            if self._scores:
                self._legend(page, "star", tr("Score"), 82)
        if not page.reuse(self._parts, "table", None):
            self._draw_table(page)
            page.keep()
        if self._deaf_until is None:
            hints(page, tr("Again"), tr("Lobby"))
        else:
            hints(page, None)

    def _headline(self, seat: int) -> Words:
        if seat == self._record_holder:
            return tr("You win. A record!") if seat in self.winners else tr("A new record!")
        if seat in self.winners:
            return tr("You win!") if len(self._seats) > 1 else tr("Well played!")
        seats = ", ".join(str(winner + 1) for winner in self.winners)
        return tr("{} win", seats) if len(self.winners) > 1 else tr("Seat {} wins", seats)

    def _legend(self, page: Page, icon: str, text: Words, y: int) -> None:
        page.icon(icon, 84, y - 12)
        page.text(text, 112, y, SMALL, NIGHT, LEFT)

    def _draw_table(self, page: Page) -> None:
        rows = ("crown", "star", "stopwatch")[: 3 if self._times else 2 if self._scores else 1]
        top = 130 - 10 * len(rows)
        for row, icon in enumerate(rows):
            page.icon(icon, 4, top + 31 + 26 * row)
        pitch = 288 // len(self._seats)
        for column, seat in enumerate(self._seats):
            x = 31 + pitch * column + pitch // 2
            page.box(x - 23, top, 46, 30 + 26 * len(rows), GOLD if seat in self.winners else MIST)
            badge(page, seat, x, top + 16)
            page.text(str(self._tally[seat]), x, top + 43, SMALL)
            if self._scores and not self._times:
                page.text(str(self._scores[seat]), x, top + 69, SMALL)
            for row, ms in enumerate(self._times.get(seat, ())):
                page.text(decimal(page, min(ms, 9990), 2), x, top + 69 + 26 * row, SMALL)
