"""The pause menu. It hides the cards, and the game is saved as it opens."""

from __future__ import annotations

from sonnette.games.match import Match
from sonnette.scenes.console import Console
from sonnette.scenes.game import NOBODY, PERSON, Game
from sonnette.scenes.menu import HOW_TO_PLAY, Menu, option_row
from sonnette.scenes.option import VOLUME
from sonnette.ui.page import Page
from sonnette.ui.widgets import vacant
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonnette.scenes.menu import Row

_STAND_IN_STRENGTH = 2


class Pause(Menu):
    def __init__(self, console: Console, game: Game, match: Match) -> None:
        super().__init__(console, tr("Pause"), self._rows)
        # The one that was playing holds kilobytes of its screens.
        self.game = type(game)(game.settings, game.players)
        self.match = match
        self._quitting = -1
        console.save_game(game, match)

    def press(self, seat: int, button: int) -> None:
        if self.console.seating.players[seat] != NOBODY:
            asked = self._quitting
            super().press(seat, button)
            if self._quitting == asked:
                self._quitting = -1

    def draw(self, page: Page, seat: int) -> None:
        if self.console.seating.players[seat] == NOBODY:
            vacant(page)
        else:
            super().draw(page, seat)

    def _rows(self, seat: int) -> list[Row]:
        console = self.console
        if console.seating.players[seat] == PERSON:
            icon, label = "robot", tr("A bot takes this seat")
        else:
            icon, label = "person", tr("I'll take this seat")
        sure = tr("Sure?") if self._quitting == seat else None
        rows: list[Row] = [
            ("cards", tr("Resume"), None, self._resume),
            ("help", HOW_TO_PLAY, None, self._teach),
            option_row(console, VOLUME),
            ("home", tr("Quit"), sure, lambda: self._quit(seat)),
        ]
        if self.game.bot_strengths():
            rows.insert(1, (icon, label, None, lambda: self._swap(seat)))
        return rows

    def _resume(self) -> None:
        """By way of a save, so that resuming here and after a power cut are the same thing."""
        game = type(self.game)(self.game.settings, self.console.seating.players)
        match = game.restore(self.match.save(), self.console.rng)
        self.console.navigator.go("prelude.begin", game, match)

    def _swap(self, seat: int) -> None:
        players = self.console.seating.players
        players[seat] = (
            min(_STAND_IN_STRENGTH, self.game.strongest_bot) if players[seat] == PERSON else PERSON
        )
        if players[seat] == PERSON:
            self.match.taken_from_bot(seat)
        self.console.save_game(self.game, self.match)

    def _teach(self) -> None:
        name = self.console.seating.game_name
        self.console.navigator.go("lessons.Lessons", name, self.game, self)

    def _quit(self, seat: int) -> None:
        if self._quitting == seat:
            self.console.go_home()
            self.console.discard_game()
        else:
            self.console.navigator.expect("lobby")
        self._quitting = seat
