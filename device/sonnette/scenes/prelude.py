"""Before play starts or resumes: hoods, if the game has secrets, then a countdown."""

from __future__ import annotations

from sonnette.games.match import Match
from sonnette.hardware import A
from sonnette.scenes.console import Console
from sonnette.scenes.game import PERSON, Game
from sonnette.scenes.ingame import InGame
from sonnette.scenes.remembered import handicaps
from sonnette.scenes.teaching import draw_awaited
from sonnette.ui import sounds
from sonnette.ui.page import Page
from sonnette.ui.theme import DIGITS, GREEN
from sonnette.ui.widgets import MIDDLE, header, hints
from sonnette.ui.words import tr

_BEAT_MS = 700
_BEATS = 3


def deal(console: Console) -> None:
    name = console.seating.game_name
    game = console.new_game(name, handicaps(console, console.seating.seats_taken()))
    # When people press is the best randomness there is.
    console.rng.stir(console.now)
    match = game.deal(console.seating.seats_taken(), console.rng, console.seating.firsts.get(name))
    console.seating.firsts[name] = match.first
    console.seating.forget_displaced()
    console.save_game(game, match)
    begin(console, game, match)


def begin(console: Console, game: Game, match: Match) -> None:
    prelude = Hoods if game.has_secrets and console.seating.people() else Countdown
    console.navigator.show(prelude(console, game, match))


class Hoods(InGame):
    def __init__(self, console: Console, game: Game, match: Match) -> None:
        super().__init__(console, game, match)
        self._waiting = console.seating.people()

    def press(self, seat: int, button: int) -> None:
        if button == A and seat in self._waiting:
            self._waiting.remove(seat)
            self.console.play(sounds.JOIN)
            if not self._waiting:
                self.console.navigator.show(Countdown(self.console, self.game, self.match))

    def draw_seat(self, page: Page, seat: int) -> None:
        header(page, seat, tr("Secret cards"))
        if seat in self._waiting:
            page.picture("hood", MIDDLE, 100)
            page.text(tr("Put your hood on"), MIDDLE, 180)
            hints(page, tr("My hood is on"))
            return
        if self.console.seating.players[seat] == PERSON:
            page.icon("tick", MIDDLE - 48, 44, 96, GREEN)
        else:
            page.picture("robot", MIDDLE, 94)
        draw_awaited(page, self._waiting, 176)


class Countdown(InGame):
    def __init__(self, console: Console, game: Game, match: Match) -> None:
        super().__init__(console, game, match)
        self._count = _BEATS
        # The first beat is longer, to get hands to their places.
        self._next_beat = console.now + 2 * _BEAT_MS
        console.play(sounds.COUNT)

    def tick(self, now: int) -> None:
        if now < self._next_beat:
            return
        console = self.console
        self._next_beat = now + _BEAT_MS
        self._count -= 1
        if self._count:
            console.play(sounds.COUNT)
            console.outputs.painter.refresh()
        else:
            console.navigator.go("play.Play", self.game, self.match)

    def draw_seat(self, page: Page, seat: int) -> None:
        page.text(str(self._count), MIDDLE, 100, DIGITS)
        hints(page, None, tr("Hold to pause"))
