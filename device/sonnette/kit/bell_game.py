"""A bell game on the console: the card, the bar under it, and why a ring won or lost."""

from __future__ import annotations

from sonnette.games.bell.bot import BellBot
from sonnette.games.bell.referee import FLIP, RING, Referee
from sonnette.games.bell.rules import Rules, Verdict
from sonnette.games.bell.table import Table
from sonnette.games.bell.view import Round, View
from sonnette.games.rng import Rng
from sonnette.hardware import BELL, A
from sonnette.kit.bell_cards import draw_card, draw_small_card
from sonnette.kit.scores import margin
from sonnette.scenes.game import PERSON, Game
from sonnette.scenes.option import Option
from sonnette.ui import sounds as tunes
from sonnette.ui.lights import BLINK, SPARKLE, Lights
from sonnette.ui.page import LEFT, RIGHT, Page
from sonnette.ui.sounds import Sounds
from sonnette.ui.theme import (
    GOLD,
    LARGE,
    MEDIUM,
    MIST,
    NIGHT,
    RED,
    SEAT_COLOURS,
    SEAT_GLOWS,
    SLATE,
    SMALL,
    WHITE,
)
from sonnette.ui.widgets import BAR_MIDDLE, MIDDLE, badge, bar, decimal, seconds
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

    from sonnette.games.match import Action
    from sonnette.scenes.game import Lesson
    from sonnette.ui.page import Words

PACE = Option(
    "pace",
    "snail",
    tr("Pace"),
    (("normal", tr("normal")), ("gentle", tr("gentle"))),
    shared=True,
)
SILENCE_AFTER = Option(
    "silence_after",
    "silenced",
    tr("Bell off after"),
    ((2, tr("2 slips")), (1, tr("1 slip")), (0, tr("never"))),
    shared=True,
)
_ICON_TOP = BAR_MIDDLE - 12


class BellGame(Game):
    options: tuple[Option, ...] = (PACE, SILENCE_AFTER)
    strongest_bot = 4
    has_handicap = True
    urgent_events = ("flip", "wrong")
    rules_type = Rules

    def __init__(self, settings: dict[str, Any], players: list[int]) -> None:
        super().__init__(settings, players)
        self.rules = self.rules_type(settings)
        self._parts: dict[str, Any] = {}
        self._reason: Words | str = ""

    def explain(self, page: Page, verdict: Verdict, y: int) -> Words | str:
        """Draw the reason for a verdict, up to 116 pixels high around y, and put it in words."""
        raise NotImplementedError

    def deal(self, seats: list[int], rng: Rng, last_first: int | None) -> Referee:
        return Referee(self.rules, Table.dealt(seats, self.rules.deck(), rng), rng)

    def restore(self, saved: dict[str, Any], rng: Rng) -> Referee:
        return Referee.restored(self.rules, saved, rng)

    def bot(self, seat: int, strength: int, rng: Rng) -> BellBot:
        return BellBot(seat, strength, rng, self.rules)

    def press(
        self, seat: int, button: int, at: tuple[int, int], look: Callable[[int], Any]
    ) -> Action | None:
        if button == BELL:
            return RING, at[0], at[1]
        return (FLIP,) if button == A else None

    def reactions(self, view: View, seat: int) -> Sequence[int]:
        return view.reactions[seat]

    def cue(self, kind: str, seat: int, sounds: Sounds, lights: Lights, now: int) -> None:
        if kind == "won":
            sounds.play(tunes.DING, now)
            lights.play(SPARKLE, seat, now, 1500)
        elif kind == "wrong":
            sounds.play(tunes.WRONG, now)
            lights.play(BLINK, seat, now, 1000)
        elif kind == "flip":
            sounds.play(tunes.FLIP, now)
        elif kind == "out":
            sounds.play(tunes.OUT, now)

    def draw(self, page: Page, seat: int, view: View) -> None:
        my_turn = view.turn == seat and not view.holding and not view.winners
        mistake = view.mistakes.get(seat)
        if view.tops[seat]:
            # Alternate cards face the other way, so that one covering its twin shows.
            card = view.tops[seat], view.up[seat] % 2 == 0
            if not page.reuse(self._parts, str(seat), card):
                draw_card(page, self.rules.pictures(card[0]), card[1])
                page.keep()
            if view.mistakes:
                self._draw_corners(page, seat, view)
        elif mistake:
            page.fill(0, 0, 320, 40, RED)
            page.icon("cross", 8, 8, 24, WHITE)
            page.text(tr("Wrong ring!"), MIDDLE, 20, MEDIUM, WHITE)
            page.text(self.explain(page, mistake, 104), MIDDLE, 186, room=310)
        elif view.round and not my_turn:
            self._draw_round(page, seat, view.round)
        else:
            page.icon("cards", MIDDLE - 24, 80, 48, NIGHT if my_turn else MIST)
        self._draw_bar(page, seat, view, my_turn)

    def _draw_corners(self, page: Page, seat: int, view: View) -> None:
        """A wrong ring, explained beside a card that is still in play."""
        mistake = view.mistakes.get(seat)
        if mistake:
            page.icon("cross", 268, 152, 48, RED)
            # No small fruit here: it would be counted with those on the card.
            if mistake.reason == "count":
                page.text(mistake.cards[0].split(" ")[0], 28, 176, LARGE, RED)
        elif any(seat in other.seats for other in view.mistakes.values()):
            page.icon("warning", 268, 152, 48, RED)

    def _draw_round(self, page: Page, seat: int, won: Round) -> None:
        mine = seat == won.winner
        if not page.reuse(self._parts, "reason", won):
            self._reason = self.explain(page, won.verdict, 104)
            page.keep()
        if not page.reuse(self._parts, "heading", (won, mine)):
            page.fill(0, 0, 320, 40, GOLD if mine else MIST)
            page.icon("crown", 8, 8)
            badge(page, won.winner, 52, 20)
            if mine:
                page.text(tr("Yours!"), 72, 20, MEDIUM, NIGHT, LEFT)
            page.text(seconds(page, won.reaction_ms), 314, 20, MEDIUM, NIGHT, RIGHT)
            page.keep()
        if seat in won.behind_us:
            page.text(_lateness(page, won.behind_us[seat]), MIDDLE, 186, MEDIUM, RED, room=310)
        else:
            page.text(self._reason, MIDDLE, 186, room=310)

    def _draw_bar(self, page: Page, seat: int, view: View, my_turn: bool) -> None:
        colour = NIGHT if my_turn else WHITE
        bar(page, SEAT_COLOURS[seat] if my_turn else NIGHT)
        page.text(str(seat + 1), 14, BAR_MIDDLE, MEDIUM, NIGHT if my_turn else SEAT_COLOURS[seat])
        if seat in view.silenced:
            page.icon("silenced", 228, _ICON_TOP, 24, NIGHT if my_turn else GOLD)
        person = self.players[seat] == PERSON
        if not person:
            page.icon("robot", 28, _ICON_TOP, 24, colour)
        elif view.handicaps[seat]:
            page.icon("snail", 28, _ICON_TOP, 24, colour)
            page.text(decimal(page, view.handicaps[seat], 1), 52, BAR_MIDDLE, SMALL, colour, LEFT)
        if my_turn:
            page.glow = SEAT_GLOWS[seat]
        if seat in view.out:
            page.text(tr("Out"), MIDDLE, BAR_MIDDLE, SMALL, colour)
        elif my_turn and not view.down[seat]:
            page.text(tr("No cards!"), MIDDLE, BAR_MIDDLE, SMALL, colour)
        elif my_turn and person:
            page.icon("tick", 96, _ICON_TOP)
            page.text(tr("Flip"), 122, BAR_MIDDLE, SMALL, colour, LEFT)
        elif person:
            page.icon("next", 136, _ICON_TOP, 24, SLATE)
            page.icon("pause", 160, _ICON_TOP, 24, SLATE)
        page.icon("cards", 256, _ICON_TOP, 24, colour)
        page.text(str(view.down[seat]), 318, BAR_MIDDLE, MEDIUM, colour, RIGHT)

    def lesson(self, words: Words, tops: list[str]) -> Lesson:
        """A lesson that shows the console's own explanation of these cards."""

        def illustrate(page: Page) -> None:
            self.explain(page, self.rules_type({}).judge(tops), 96)

        return words, illustrate

    def flip_lesson(self, card: str) -> Lesson:
        def illustrate(page: Page) -> None:
            page.icon("tick", 30, 72, 48)
            page.icon("arrow", 100, 72, 48, SLATE)
            draw_small_card(page, self.rules.pictures(card), 232, 96)

        return tr("Your lights are on? Flip a card."), illustrate


def _draw_prize(page: Page) -> None:
    page.picture("slap", 64, 96)
    page.icon("arrow", 130, 72, 48, SLATE)
    page.icon("cards", 200, 72, 48)
    page.picture("trophy", 282, 96)


PRIZE_LESSON = (
    tr("Ring first to take the cards. The most cards win!"),
    _draw_prize,
)


def _lateness(page: Page, us: int) -> Words:
    return tr("{} late", margin(page, us)) if us else tr("A tie, drawn by lot")
