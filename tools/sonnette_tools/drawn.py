"""A page's items with their fields named. A board keeps them as bare tuples, to be quick."""

from typing import Any, NamedTuple

from sonnette.ui.page import ICON, PICTURE, TEXT, Page


class Drawn(NamedTuple):
    x: int
    y: int
    w: int
    h: int
    kind: int
    colour: int | None = None
    text: str = ""
    font: int | None = None
    art: int | None = None
    """Where an icon or a picture lies in the art file."""


def named(item: tuple[Any, ...]) -> Drawn:
    x, y, w, h, kind, *rest = item
    if kind == PICTURE:
        return Drawn(x, y, w, h, kind, art=rest[0])
    if kind == ICON:
        return Drawn(x, y, w, h, kind, rest[0], art=rest[2])
    if kind == TEXT:
        return Drawn(x, y, w, h, kind, rest[0], *rest[2:])
    return Drawn(x, y, w, h, kind, rest[0])


def drawn_on(page: Page, *kinds: int) -> list[Drawn]:
    """Its items of those kinds, or all of them. The first of all is the background."""
    return [one for one in map(named, page.items) if one.kind in kinds or not kinds]


def words_on(page: Page) -> list[str]:
    return [line.text for line in drawn_on(page, TEXT)]
