"""Every screen, reached by pressing buttons: the snapshot tests and the manual's pictures.

`python -m sonnette_tools.gallery docs/screens` writes a sheet of each tour, in English and French.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from sonnette import boot, crash
from sonnette.hardware import BELL, SCREEN_HEIGHT, SCREEN_WIDTH, A, B
from sonnette.scenes import catalogue, notices
from sonnette.ui.art import DamagedArtError
from sonnette.ui.gestures import BELL_HELD
from sonnette.ui.page import LANGUAGES
from sonnette.ui.plain import show_message
from sonnette_tools.gallery_bells import ding, family, five
from sonnette_tools.gallery_knock import knock
from sonnette_tools.gallery_races import drill, quiz, reflex
from sonnette_tools.pilot import Pilot

# A tour yields the seat whose screen is worth a picture just then.
Tour = Callable[[Pilot], Iterator[int]]

COLUMNS = 4
_GAP = 8


def menus(pilot: Pilot) -> Iterator[int]:
    yield 0
    pilot.tap(0, BELL)
    for _ in range(len(catalogue.GAMES) + 1):
        pilot.tap(0, B)
        yield 0
    pilot.tap(0, A)
    yield 0
    pilot.tap(0, B, 3)
    for place in range(len(catalogue.GAMES)):
        pilot.tap(0, A)
        pilot.tap(0, B, place)
        if not place:
            yield 0
        pilot.tap(0, A)
        if len(pilot.scene.rows(0)) > 1:
            yield 0
        pilot.hold(0, B)
    pilot.tap(0, B, 2)
    pilot.tap(0, A)
    yield 0
    pilot.console.go_home()
    pilot.tap(0, B, len(catalogue.GAMES))
    pilot.tap(0, A)
    yield 0
    pilot.console.go_home()
    pilot.tap(0, A)
    yield from (0, 1)
    pilot.tap(1, B, 2)
    yield 1
    pilot.tap(2, BELL)
    pilot.tap(2, B)
    yield 2
    pilot.tap(2, B, 5)
    yield 2
    pilot.tap(2, B, 2)
    pilot.tap(2, A)
    pilot.tap(0, A)
    yield from (0, 2)
    pilot.tap(2, A)
    yield 0
    pilot.hold(0, B)
    yield 0
    pilot.tap(1, B, 4)
    pilot.tap(1, A)
    yield 1
    for _ in range(2):
        pilot.table.power_off()
        pilot.table.power_on()
        pilot.settle()
        yield 0
        pilot.console.store.discard("settings")


def faults(pilot: Pilot) -> Iterator[int]:
    pilot.tap(0, B, len(catalogue.GAMES) + 1)
    pilot.tap(0, A)
    pilot.tap(0, B, 4)
    pilot.tap(0, A)
    yield 2
    pilot.tap(0, B)
    pilot.tap(2, BELL)
    yield 2
    pilot.hold(0, B)
    for _ in range(3):
        yield 2
        pilot.tap(0, B)
    for message in (
        notices.stuck(2, BELL),
        notices.NO_EXPANDER,
        notices.BATTERY_LOW,
        notices.BATTERY_EMPTY,
        notices.CANNOT_SAVE,
        notices.DAMAGED_DATA,
        notices.DAMAGED_BUILD,
        notices.BROKEN_GAME,
    ):
        pilot.table.parts.expander.present = message is not notices.NO_EXPANDER
        pilot.table.run_ms(100)
        notices.interrupt(pilot.console, message)
        yield 0
    pilot.console.records["ding"] = 412
    for millivolts, usb in ((3350, False), (0, True)):
        pilot.table.parts.battery.millivolts, pilot.table.parts.battery.usb = millivolts, usb
        pilot.table.run_ms(5000)
        pilot.console.go_home()
        yield 0
    for error in (KeyError(), DamagedArtError()):
        show_message(pilot.table.hardware, crash.message(error))
        yield 0
    show_message(pilot.table.hardware, boot.SAFE_BOOT)
    yield 0


def lessons(pilot: Pilot) -> Iterator[int]:
    for place, name in enumerate(catalogue.names()):
        pilot.console.go_home()
        pilot.tap(0, B, len(catalogue.GAMES))
        pilot.tap(0, A)
        pilot.tap(0, B, place)
        pilot.tap(0, A)
        for _ in pilot.console.new_game(name).lessons():
            yield 0
            pilot.tap(0, B)


def practice(pilot: Pilot) -> Iterator[int]:
    for name, shown in (("ding", 5), ("five", 2), ("knock", 5), ("quiz", 1), ("reflex", 1)):
        del pilot.console.settings[f"{name}.practice_first"]
        pilot.seat(name, [0, 0])
        pilot.console.navigator.go("practice.Offer", game=name)
        if name == "ding":
            yield 0
        pilot.tap(0, A)
        for number, (_, yes, is_yes, _) in enumerate(pilot.console.new_game(name).practice(), 1):
            answer = pilot.hold if yes == BELL_HELD else pilot.tap
            if number in (1, shown):
                yield 0
            if not is_yes:
                answer(0, yes)
                if number == shown:
                    yield 0
                pilot.tap(0, A)
            answer(0, yes) if is_yes else pilot.tap(0, B)
            if number == 1 and is_yes:
                yield 0
            pilot.tap(0, A)
    yield 0


_TOURS = (menus, faults, lessons, practice, ding, five, family, knock, quiz, reflex, drill)
TOURS: dict[str, Tour] = {tour.__name__: tour for tour in _TOURS}


def visit(tour: str, language: str) -> Iterator[tuple[Image.Image, Any]]:
    """Each screen of a tour as it came over the wire, with the page it was drawn from."""
    pilot = Pilot(language=language, seed=1)
    for seat in TOURS[tour](pilot):
        pilot.settle()
        yield pilot.screen(seat), pilot.console.page(seat)


def corner(index: int) -> tuple[int, int]:
    row, column = divmod(index, COLUMNS)
    return _GAP + column * (SCREEN_WIDTH + _GAP), _GAP + row * (SCREEN_HEIGHT + _GAP)


def sheet(screens: list[Image.Image]) -> Image.Image:
    height = corner(len(screens) + COLUMNS - 1)[1]
    picture = Image.new("RGB", (_GAP + COLUMNS * (SCREEN_WIDTH + _GAP), height), "#8a93a3")
    for index, screen in enumerate(screens):
        picture.paste(screen, corner(index))
    return picture


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for tour in TOURS:
        for language in LANGUAGES:
            screens = [screen for screen, _ in visit(tour, language)]
            sheet(screens).save(folder / f"{tour}-{language}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
