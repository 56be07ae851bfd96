"""The menus behind the lobby: settings, each game's options, and how to play."""

from __future__ import annotations

from sonnette.hardware import B
from sonnette.scenes.console import Console
from sonnette.scenes.menu import HOW_TO_PLAY, Menu, option_row
from sonnette.scenes.option import BRIGHTNESS, VOLUME
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

    from sonnette.scenes.menu import Row
    from sonnette.ui.page import Words


class GameMenu(Menu):
    """A row for each game. The one that a cursor has just reached is loaded meanwhile."""

    def __init__(
        self, console: Console, title: Words, icon: str, route: str, back: Callable[[], None]
    ) -> None:
        def row(name: str) -> Row:
            return icon, console.catalogue.title(name), None, lambda: self._choose(name)

        super().__init__(
            console, title, lambda seat: [row(n) for n in console.catalogue.names()], back
        )
        self._route, self._seat = route, 0
        self.then: object = self

    def opened(self) -> None:
        for name in self.console.catalogue.names()[self._cursors[self._seat] :][:1]:
            self.console.navigator.expect(self._route.split(".")[0], name)

    def press(self, seat: int, button: int) -> None:
        super().press(seat, button)
        if button == B:
            self._seat = seat
            self.opened()

    def _choose(self, name: str) -> None:
        self.console.navigator.go(self._route, name, self.then, game=name)


def options_menu(console: Console, name: str, back: Callable[[], None]) -> Menu:
    options = [option for option in console.options(name) if not option.at_ready]

    def rows(seat: int) -> list[Row]:
        return [option_row(console, option) for option in options]

    return Menu(console, console.catalogue.title(name), rows, back)


def settings_menu(console: Console) -> Menu:
    def back() -> None:
        console.navigator.show(menu)

    def show_games() -> None:
        games = GameMenu(console, title, "cards", "settings.options_menu", back)
        games.then = back
        console.navigator.show(games)

    def self_test() -> None:
        console.navigator.go("selftest.SelfTest", back)

    def clear_records() -> None:
        sure: list[Row] = [("cross", tr("Clear them all"), None, clear)]
        keep: list[Row] = [("home", tr("Keep them"), None, back)]
        console.navigator.show(Menu(console, tr("Records"), lambda seat: keep + sure))

    def clear() -> None:
        console.records.clear()
        console.save_records()
        back()

    def rows(seat: int) -> list[Row]:
        return [
            option_row(console, console.preferences.language),
            option_row(console, VOLUME),
            option_row(console, BRIGHTNESS),
            ("cards", title, None, show_games),
            ("wrench", tr("Self-test"), None, self_test),
            ("stopwatch", tr("Records"), str(len(console.records)), clear_records),
        ]

    title = tr("Game options")
    menu = Menu(console, tr("Settings"), rows, console.go_home)
    return menu


def lessons_menu(console: Console) -> Menu:
    return GameMenu(console, HOW_TO_PLAY, "help", "lessons.lessons_of", console.go_home)
