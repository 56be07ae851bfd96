"""Every screen, reached by pressing buttons: the snapshot tests and the manual's pictures.

`python -m sonnette_tools.gallery docs/screens` writes a sheet of each tour, in English and French.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from sonnette import boot, crash
from sonnette.games.bell.referee import Referee
from sonnette.games.bell.table import Table
from sonnette.hardware import BELL, SCREEN_HEIGHT, SCREEN_WIDTH, A, B
from sonnette.scenes import catalogue, notices
from sonnette.ui.art import DamagedArtError
from sonnette.ui.page import LANGUAGES
from sonnette.ui.plain import show_message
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
    pilot.tap(2, B, 3)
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


def lay(pilot: Pilot, name: str, piles: list[list[str]]) -> None:
    seats = list(range(len(piles)))
    pilot.seat(name, [0] * len(seats))
    game = pilot.console.new_game(name)
    pilot.play(game, Referee(game.rules, Table(seats, piles, 0), pilot.console.rng))


def _flip(pilot: Pilot, *seats: int) -> None:
    for seat in seats:
        pilot.tap(seat, A)
        pilot.table.run_ms(400)


def _round(pilot: Pilot, name: str, cards: list[str], filler: str) -> None:
    """The first seats flip these cards, then the first one rings."""
    lay(pilot, name, [[card] + [filler] * 11 for card in [*cards, filler]])
    _flip(pilot, *range(len(cards)))
    pilot.table.press(1, BELL, pilot.table.now_ms + 31)
    pilot.tap(0, BELL)


def ding(pilot: Pilot) -> Iterator[int]:
    cards = ["banana", "plum+lemon", "banana+plum+strawberry", "elephant", "monkey", "pig"]
    pilot.console.handicaps[1] = 300
    lay(pilot, "ding", [[card] * 12 for card in cards])
    yield 0
    _flip(pilot, *range(6))
    yield from range(6)
    _flip(pilot, 0)
    yield 0
    pilot.console.handicaps[1] = 0
    _round(pilot, "ding", ["banana+plum+lemon"] * 2, "plum")
    yield from range(3)
    for winning in (["pig"], ["monkey"]):
        _round(pilot, "ding", winning, "plum")
        yield 0
    lay(pilot, "ding", [["pig"], ["plum"]])
    _flip(pilot, 0)
    pilot.table.press(1, BELL)
    pilot.tap(0, BELL)
    yield from (1 - pilot.scene.match.table.turn, 2)
    lay(pilot, "ding", [["elephant"] * 2, ["strawberry"] * 3, ["plum"], ["lemon"] * 2])
    pilot.tap(0, A)
    pilot.table.run_ms(400)
    _flip(pilot, 1, 2)
    pilot.tap(0, BELL)
    yield from (0, 1)
    pilot.table.run_ms(1000)
    pilot.tap(0, BELL)
    yield 0
    pilot.table.run_ms(500)
    _flip(pilot, 3, 0, 1)
    yield 2
    pilot.table.run_ms(2000)
    yield 2
    pilot.deal("ding", [3, 1, 2, 1, 2, 3])
    yield from _result(pilot)


def _result(pilot: Pilot) -> Iterator[int]:
    pilot.until(lambda: pilot.showing("Result"), 7_200_000, 200)
    pilot.table.run_ms(2100)
    yield pilot.scene.winners[0]
    yield (pilot.scene.winners[0] + 1) % 2


def five(pilot: Pilot) -> Iterator[int]:
    cards = ["1 plum", "2 lemon", "3 banana", "4 lemon", "5 strawberry"]
    lay(pilot, "five", [[card] * 9 for card in cards])
    _flip(pilot, *range(4))
    yield from range(4)
    pilot.tap(3, BELL)
    yield from (3, 1)
    pilot.table.run_ms(2000)
    _flip(pilot, 4)
    yield 4
    pilot.tap(0, BELL)
    yield 0


TOURS: dict[str, Tour] = {
    t.__name__: t for t in (menus, faults, lessons, ding, five, knock, quiz, reflex, drill)
}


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
