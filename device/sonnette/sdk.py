"""All that a pack may import. docs/sdk.md describes each name."""

# ruff: noqa: F401
from __future__ import annotations

from sonnette.games.match import DESERTED, MAX_SEATS, Bot, Match
from sonnette.games.rng import Rng
from sonnette.hardware import BELL, SCREEN_HEIGHT, SCREEN_WIDTH, A, B
from sonnette.scenes.catalogue import load as load_game
from sonnette.scenes.game import NOBODY, PERSON, Game
from sonnette.scenes.option import OFF_ON, Option
from sonnette.ui import sounds as tunes
from sonnette.ui.gestures import BELL_HELD, BELL_RELEASED
from sonnette.ui.lights import BLINK, RAINBOW, SPARKLE, Lights
from sonnette.ui.page import CENTRE, LEFT, RIGHT, Page
from sonnette.ui.sounds import Sounds
from sonnette.ui.theme import (
    BLACK,
    DIGITS,
    GOLD,
    GREEN,
    LARGE,
    MEDIUM,
    MIST,
    NIGHT,
    PAPER,
    RED,
    SEAT_COLOURS,
    SEAT_GLOWS,
    SLATE,
    SMALL,
    WHITE,
    ink,
)
from sonnette.ui.widgets import MIDDLE, badge, bar, caption, decimal, header, hints, seconds
from sonnette.ui.words import game_tr as tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonnette.games.bell.rules import FRUITS, Rules, Verdict
    from sonnette.games.bell.table import Table
    from sonnette.games.match import Action, Event
    from sonnette.games.race import FALSE_START, IGNORED, IN_TIME, LATE, Race
    from sonnette.kit.bell_cards import draw_card, draw_small_card
    from sonnette.kit.bell_game import PRIZE_LESSON, BellGame
    from sonnette.kit.scores import margin, scoreboard
    from sonnette.scenes.game import Exercise, Lesson
    from sonnette.ui.words import Words

# These take heap only while a game that imports them is loaded.
ON_DEMAND = {
    "sonnette.games.bell.rules": "FRUITS Rules Verdict",
    "sonnette.games.bell.table": "Table",
    "sonnette.games.race": "FALSE_START IGNORED IN_TIME LATE Race",
    "sonnette.kit.bell_cards": "draw_card draw_small_card",
    "sonnette.kit.bell_game": "PRIZE_LESSON BellGame",
    "sonnette.kit.scores": "margin scoreboard",
}


def __getattr__(name: str) -> object:
    for module, names in ON_DEMAND.items():
        if " " + name + " " in " " + names + " ":
            return getattr(__import__(module, None, None, [name]), name)
    if name in ("Action", "Event", "Exercise", "Lesson", "Words"):  # Only for type checkers.
        return tuple
    raise AttributeError("sonnette.sdk has no " + name)
