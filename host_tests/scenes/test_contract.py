"""What every game must do, with release 1.0.0's example and its line in the catalogue."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import sonnette.scenes
from sonnette.hardware import BELL, A, B
from sonnette.scenes import catalogue
from sonnette_tools.commands import demo
from sonnette_tools.contract.checks import CHECKS
from sonnette_tools.contract.subject import Subject
from sonnette_tools.packs.selection import Selection
from sonnette_tools.pilot import Pilot

EXAMPLES = Path(__file__).parents[2] / "examples"
EXAMPLE = ("last_card", "robot", ("Last Card", "La dernière"), ("One or two?", "Une ou deux ?"))


@pytest.fixture(autouse=True)
def registered_example(monkeypatch):
    monkeypatch.setattr(catalogue, "GAMES", [*catalogue.GAMES, EXAMPLE])
    monkeypatch.setattr(sonnette.scenes, "__path__", [*sonnette.scenes.__path__, str(EXAMPLES)])


@pytest.mark.parametrize("pack", Selection().packs, ids=lambda pack: pack.name)
def test_our_games_pass_every_check(pack):
    subject = Subject(pack.name, Selection(), pack.path)
    said = {title: check(subject) for title, check in CHECKS.items()}
    assert said["fits the screen"] == "en, fr, de, es"
    assert "not checked" not in said["keeps its secrets"]


@pytest.mark.parametrize("title", ["ends", "saves and restores", "fits the screen"])
def test_the_example_passes(title):
    assert CHECKS[title](Subject(EXAMPLE[0], Selection(), EXAMPLES))


def test_demo_plays_the_example():
    result = CliRunner().invoke(demo.command, ["--game", "LAST_CARD", "--json"])
    assert json.loads(result.output)["game"] == "last_card"


@pytest.mark.parametrize("name", ["ding", "five", "knock", EXAMPLE[0]])
def test_it_gets_the_lobby_bots_pause_and_saving(name):
    pilot = Pilot(3)
    pilot.tap(0, BELL)
    pilot.tap(0, B, catalogue.names().index(name))
    pilot.tap(0, A, 2)
    assert pilot.console.players == [0, 1, 1]
    if pilot.showing("Hoods"):
        pilot.tap(0, A)
    pilot.until(lambda: pilot.showing("Play"))
    pilot.hold(0, B)
    saved = json.dumps(pilot.scene.match.save())

    pilot.table.power_off()
    pilot.table.power_on()
    pilot.tap(0, A)
    assert json.dumps(pilot.scene.match.save()) == saved
    pilot.hold(0, B)
    pilot.tap(0, B)
    pilot.tap(0, A)
    assert pilot.console.players == [1, 1, 1]
    pilot.tap(1, A)
    pilot.until(lambda: pilot.showing("Result"), 3_600_000, 500)
    assert sum(pilot.console.tallies[name]) == len(pilot.scene.winners) > 0
