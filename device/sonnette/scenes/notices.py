"""Messages that interrupt: the battery, and faults that a builder can mend."""

from __future__ import annotations

from sonnette.hardware import A
from sonnette.scenes.console import Console
from sonnette.scenes.scene import Scene
from sonnette.ui import sounds
from sonnette.ui.gestures import BELL_HELD
from sonnette.ui.page import Page
from sonnette.ui.theme import RED
from sonnette.ui.widgets import MIDDLE, header, hints
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonnette.ui.page import Words

    # Icon, title, advice.
    Message = tuple[str, Words, Words]

BATTERY_LOW = (
    "battery",
    tr("Batteries low"),
    tr("Change or charge them after this game."),
)
BATTERY_EMPTY = (
    "battery",
    tr("Batteries empty"),
    tr("Switch off and change them. Your game will wait."),
)
NO_EXPANDER = (
    "wrench",
    tr("No small buttons"),
    tr("The MCP23017 is silent. Check SDA, SCL and its power."),
)
CANNOT_SAVE = (
    "warning",
    tr("Cannot save"),
    tr("The board's storage is full or worn. You can still play."),
)
DAMAGED_DATA = (
    "warning",
    tr("Unreadable file"),
    tr("Some saved data could not be read. It was set aside."),
)
DAMAGED_BUILD = (
    "wrench",
    tr("Default wiring"),
    tr("The build file is damaged. Run sonnette flash."),
)


BROKEN_GAME = (
    "warning",
    tr("Broken game"),
    tr("It is out of the lobby. Try sonnette check-game on it."),
)


def stuck(seat: int, button: int) -> Message:
    name = (tr("the bell"), tr("the left button"), tr("the right button"))[button]
    return "wrench", tr("Stuck button"), tr("Seat {}: {} is held down.", seat + 1, name)


class Notice(Scene):
    def __init__(self, console: Console, message: Message, then: Scene) -> None:
        super().__init__(console)
        self.message = message
        self._then = then
        # Long enough that a hand already on its way does not wipe the message unread.
        self._deaf_until = console.now + 1000

    def dismiss(self) -> None:
        self.console.navigator.show(self._then)

    def press(self, seat: int, button: int) -> None:
        heard = self.console.now >= self._deaf_until and self.message is not BATTERY_EMPTY
        if heard and button in (A, BELL_HELD):  # The bell is for when ✓ is dead.
            self.dismiss()

    def tick(self, now: int) -> None:
        if self.message is NO_EXPANDER and self.console.hardware.buttons.answering:
            self.dismiss()

    def at_rest(self, now: int) -> bool:
        return False

    def draw(self, page: Page, seat: int) -> None:
        icon, title, advice = self.message
        header(page, seat, title)
        page.icon(icon, MIDDLE - 24, 58, 48, RED)
        page.paragraph(advice, MIDDLE, 156)
        hints(page, None if self.message is BATTERY_EMPTY else tr("OK"))


def interrupt(console: Console, message: Message) -> None:
    console.navigator.scene.suspend()
    console.navigator.show(Notice(console, message, console.navigator.scene))
    console.play(sounds.WARNING)
