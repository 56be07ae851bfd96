"""Ding's own pictures and words."""

from __future__ import annotations

from sonnette.sdk import (
    GREEN,
    LARGE,
    MIDDLE,
    OFF_ON,
    PRIZE_LESSON,
    RED,
    SLATE,
    BellGame,
    Option,
    Page,
    Verdict,
    draw_small_card,
    tr,
)

from .rules import DingRules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonnette.sdk import Lesson, Words

VETO = Option("veto", "cross", tr("Animal veto"), OFF_ON, shared=True)

_WORDS = {
    ("content", "elephant"): tr("No strawberry!"),
    ("content", "monkey"): tr("No lemon!"),
    ("spoilt", "elephant"): tr("There was a strawberry"),
    ("spoilt", "monkey"): tr("There was a lemon"),
}


class Ding(BellGame):
    options = BellGame.options + (VETO,)
    rules_type = DingRules
    has_cursors = False
    local_events = ("late",)

    def explain(self, page: Page, verdict: Verdict, y: int) -> Words:
        if verdict.reason == "twins":
            pictures = self.rules.pictures(verdict.cards[0])
            draw_small_card(page, pictures, 70, y)
            page.icon("equals", MIDDLE - 24, y - 48, 48)
            page.icon("bell", MIDDLE - 24, y, 48, GREEN)
            draw_small_card(page, pictures, 250, y)
            return tr("Twins!")
        if verdict.reason == "pig":
            draw_small_card(page, ["pig"], 120, y)
            page.icon("bell", 186, y - 24, 48, GREEN)
            return tr("That's the one!") if "pig" in self.replaced else tr("The pig!")
        if verdict.reason == "nothing":
            page.icon("cross", MIDDLE - 48, y - 48, 96, RED)
            return tr("No twins, no animal")
        animal, fruit = verdict.cards
        draw_small_card(page, [animal], 62, y)
        page.icon("plus", 112, y - 12, 24, SLATE)
        if verdict.right:
            page.text("0", 166, y, LARGE)
            page.picture(fruit, 214, y, small=True)
            page.icon("bell", 258, y - 24, 48, GREEN)
        else:
            draw_small_card(page, [fruit], 186, y)
            page.icon("silenced", 248, y - 24, 48, RED)
        if fruit in self.replaced:
            return tr("None of those!") if verdict.right else tr("That one was showing")
        return _WORDS[verdict.reason, animal]

    def lessons(self) -> list[Lesson]:
        def lesson(words: Words, tops: list[str], *named: str) -> Lesson:
            """A family's own photograph must not be called a pig."""
            if any(name in self.replaced for name in named):
                words = (
                    tr("This one, and none of those? Ring!") if named[1:] else tr("This one? Ring!")
                )
            return self.lesson(words, tops)

        return [
            self.flip_lesson("banana+plum"),
            lesson(tr("Two cards the same? Ring!"), ["plum+lemon"] * 2),
            lesson(tr("A pig? Ring!"), ["pig"], "pig"),
            lesson(
                tr("An elephant, and no strawberry anywhere? Ring!"),
                ["elephant"],
                "elephant",
                "strawberry",
            ),
            lesson(tr("A monkey, and no lemon anywhere? Ring!"), ["monkey"], "monkey", "lemon"),
            lesson(
                tr("Careful! A wrong ring loses the cards you flipped."),
                ["elephant", "strawberry"],
            ),
            PRIZE_LESSON,
        ]


GAME = Ding
