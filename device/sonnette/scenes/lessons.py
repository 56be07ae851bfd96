"""How to play, in pictures. Each seat turns its own pages."""

from __future__ import annotations

from sonnette.hardware import A, B
from sonnette.scenes.console import Console
from sonnette.scenes.game import Game
from sonnette.scenes.menu import HOW_TO_PLAY as HOW_TO_PLAY  # Release 1.0.0 had it here.
from sonnette.scenes.menu import NEXT
from sonnette.scenes.scene import Scene
from sonnette.ui import sounds
from sonnette.ui.gestures import B_HELD
from sonnette.ui.page import Page
from sonnette.ui.widgets import MIDDLE, header, hints
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sonnette.scenes.game import Lesson


class Lessons(Scene):
    def __init__(self, console: Console, name: str, game: Game, then: Scene) -> None:
        super().__init__(console)
        self._title = console.catalogue.title(name)
        self._lessons = game.lessons()
        self._then = then
        self._parts: dict[str, Any] = {}
        self._pages = [0] * console.hardware.seats

    def press(self, seat: int, button: int) -> None:
        if button == B:
            self._pages[seat] = (self._pages[seat] + 1) % len(self._lessons)
            self.console.play(sounds.TAP)
        elif button in (A, B_HELD):
            self.console.navigator.show(self._then)

    def draw(self, page: Page, seat: int) -> None:
        index = self._pages[seat]
        header(page, seat, f"{page.say(self._title)}  {index + 1}/{len(self._lessons)}")
        # Most seats are on the first page, or on the same one as the seat before.
        if page.reuse(self._parts, "later" if index else "first", index):
            return
        draw_lesson(page, self._lessons[index])
        hints(page, tr("Done"), NEXT)
        page.keep()


def draw_lesson(page: Page, lesson: Lesson) -> None:
    words, illustrate = lesson
    illustrate(page)
    page.paragraph(words, MIDDLE, 180)


def lessons_of(console: Console, name: str, then: Scene) -> Lessons:
    return Lessons(console, name, console.new_game(name), then)
