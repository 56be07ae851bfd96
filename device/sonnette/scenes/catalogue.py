"""The games on this console."""

from __future__ import annotations

import sys

from sonnette import heap
from sonnette.ui.art import ART_FILE, Art, DamagedArtError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator

    from sonnette.scenes.game import Game
    from sonnette.ui.words import Words

    # The name, a picture, the title and a tagline.
    Entry = tuple[str, str, Words, Words]

# A game need not be listed: it is a pack (docs/new-game.md). But one written for release 1.0.0 is
# a module in this folder that defines GAME, with its entry here.
GAMES: list[Entry] = [
]  # fmt: skip

_PACKS: list[Entry] = []
if sys.implementation.name != "micropython":
    _PACKS += __import__("sonnette.packs.built_in").packs.built_in.entries()
    GAMES[:0] = _PACKS


def names() -> list[str]:
    """Those that come with Sonnette, and any in GAMES. A console's own are in its `Catalogue`."""
    return [entry[0] for entry in GAMES]


def title(name: str) -> Words:
    return GAMES[names().index(name)][2]


def _listed() -> list[Entry]:
    return [entry for entry in GAMES if entry not in _PACKS]


def module_of(name: str) -> str:
    if name in [entry[0] for entry in _listed()]:
        return "sonnette.scenes." + name
    return "sonnette.packs." + name + ".game"


def load(name: str) -> type[Game]:
    """Imported only when wanted, so that the lobby comes up quickly."""
    game: type[Game] = __import__(module_of(name), None, None, ["GAME"]).GAME
    return game


class Catalogue:
    def __init__(self, art: Art, built_in: list[str] | None) -> None:
        """Of the games that come with Sonnette it shows those in `built_in`, or all."""
        self._art = art
        listed = _listed()
        self.entries: list[Entry] = []
        for pack in art.packs:
            name, added = pack.name, pack.path != ART_FILE
            shown = built_in is None or added or name in built_in
            if shown and art.lineage(name) and name not in self.names() + [e[0] for e in listed]:
                self.entries.append((name, "/" + name, (pack.title, pack), (pack.tagline, pack)))
        if not _PACKS:  # On a board, which has no manifests to read.
            _PACKS.extend(self.entries)
            GAMES[:0] = _PACKS
        self.entries += listed
        if not self.entries:
            raise DamagedArtError("no game")

    def names(self) -> list[str]:
        return [entry[0] for entry in self.entries]

    def title(self, name: str) -> Words:
        return self.entries[self.names().index(name)][2]

    def counts_points(self, name: str) -> bool:
        """Whether its record is the highest score, and not the shortest time."""
        return any(pack.record == "points" for pack in self._art.lineage(name))

    def remove(self, name: str) -> None:
        """With any that is based on it."""
        lineage = self._art.lineage
        self.entries = [e for e in self.entries if name not in [p.name for p in lineage(e[0])]]

    def steps(self, name: str) -> Iterator[None]:
        """Import it, a module at a time."""
        lineage = self._art.lineage(name) if module_of(name).endswith(".game") else []
        for pack in reversed(lineage):
            if pack.has_code:
                yield from heap.steps(module_of(pack.name))
        if not lineage:
            yield from heap.steps(module_of(name))

    def load(self, name: str) -> type[Game]:
        """After `steps`. A pack with no code plays the game that it is based on."""
        lineage = self._art.lineage(name)
        if not lineage or lineage[0].has_code or not module_of(name).endswith(".game"):
            return load(name)
        replaced = tuple(self._art.art_of(lineage[0]))
        return type(name, (load(lineage[1].name),), {"replaced": replaced})
