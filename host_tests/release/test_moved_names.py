"""What release 1.0.0 had in one place and is now in another."""

import subprocess
import sys
from importlib import import_module

import pytest
from sonnette.scenes.knock.game import Knock

from sonnette.hardware import BELL
from sonnette.moved import MOVED
from sonnette.scenes import ingame, knock, lessons, menu, play
from sonnette_tools.bench.session import bare_console
from sonnette_tools.pilot import Pilot

ON_THE_CONSOLE = {
    "navigator": ["scene", "show"],
    "outputs": ["art", "language", "lights", "page", "painter", "sounds"],
    "preferences": ["apply_settings", "save_settings", "settings"],
    "seating": ["firsts", "game_name", "handicaps", "people", "players", "seats_taken", "tallies"],
}


@pytest.mark.parametrize("part", ON_THE_CONSOLE)
def test_the_console_forwards_to_its_parts(part):
    console = Pilot().console
    for name in ON_THE_CONSOLE[part]:
        assert getattr(console, name) == getattr(getattr(console, part), name)


def test_setting_a_forwarded_name_reaches_the_part():
    pilot = Pilot()
    pilot.console.players = [-1, 2, -1, -1, -1, -1]
    pilot.tap(0, BELL)
    assert pilot.console.seating.seats_taken() == [0, 1]


def test_moved_names_are_still_where_they_were():
    assert play.InGame is ingame.InGame
    assert lessons.HOW_TO_PLAY is menu.HOW_TO_PLAY
    assert knock.GAME is Knock


@pytest.mark.parametrize("old", MOVED)
def test_a_moved_module_imports_by_its_old_name(old):
    forwarded, new = import_module(old), import_module(MOVED[old])
    for name in (name for name in vars(new) if name[0] != "_"):
        assert getattr(forwarded, name) is getattr(new, name)


@pytest.mark.chip
def test_moved_modules_import_on_the_chip(firmware):
    table = bare_console(firmware, "from sonnette.finder import finder; finder.run_in_place()")
    for old in MOVED:
        table.run(f"from sonnette import heap; heap.load({old!r}); heap.tidy(False)")
    code = "from sonnette.scenes.knock import GAME\nfrom sonnette.games.ding import DingRules"
    assert table.run(code + "\nprint(GAME.__name__, len(DingRules({}).deck()))").split() == [
        "Knock",
        "72",
    ]


def test_a_game_imports_on_plain_python_without_the_tools():
    code = "import sys, sonnette.scenes.ding; print('sonnette_tools' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
