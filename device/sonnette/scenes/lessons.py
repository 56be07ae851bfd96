"""How to play, in pictures. Each seat turns its own pages, and it closes when all are done."""

from __future__ import annotations

from sonnette.hardware import A, B
from sonnette.scenes.console import Console
from sonnette.scenes.game import Game
from sonnette.scenes.menu import HOW_TO_PLAY as HOW_TO_PLAY  # Release 1.0.0 had it here.
from sonnette.scenes.menu import NEXT
from sonnette.scenes.scene import Scene
from sonnette.scenes.teaching import draw_done, draw_lesson
from sonnette.ui import sounds
from sonnette.ui.gestures import B_HELD
from sonnette.ui.page import Page
from sonnette.ui.widgets import header, hints
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Lessons(Scene):
    def __init__(self, console: Console, name: str, game: Game, then: Scene) -> None:
        super().__init__(console)
        self._title = console.catalogue.title(name)
        self._lessons = game.lessons()
        self._then = then
        self._parts: dict[str, Any] = {}
        self._pages = [0] * console.hardware.seats
        # The people at the table, and anyone else who turns a page.
        self._reading = set(console.seating.people())
        self._done: set[int] = set()

    def press(self, seat: int, button: int) -> None:
        if button == B:
            if seat not in self._done:
                self._pages[seat] = (self._pages[seat] + 1) % len(self._lessons)
            self._done.discard(seat)
            self._reading.add(seat)
            self.console.play(sounds.TAP)
        elif button in (A, B_HELD):
            insists = button == B_HELD and seat in self._done
            self._reading.discard(seat)
            self._done.add(seat)
            if insists or not self._reading:
                self.console.navigator.show(self._then)

    def draw(self, page: Page, seat: int) -> None:
        index = self._pages[seat]
        header(page, seat, f"{page.say(self._title)}  {index + 1}/{len(self._lessons)}")
        if seat in self._done:
            draw_done(page, sorted(self._reading))
            return
        # Most seats are on the first page, or on the same one as the seat before.
        if page.reuse(self._parts, "later" if index else "first", index):
            return
        draw_lesson(page, self._lessons[index])
        hints(page, tr("Done"), NEXT)
        page.keep()


def lessons_of(console: Console, name: str, then: Scene) -> Lessons:
    return Lessons(console, name, console.new_game(name), then)
