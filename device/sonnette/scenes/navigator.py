"""Moves between scenes, and decides which of them are in memory.

A board's heap holds one game, and either the scenes of home or those of a match. A match's are all
loaded before its cards are dealt, so nothing is imported in mid-game. What is likely to be wanted
next is loaded while nobody is pressing, one module at a time. A cramped heap holds only the
scene that is showing.
"""

from __future__ import annotations

import sys

from sonnette import heap
from sonnette.chores import Chores
from sonnette.scenes.catalogue import Catalogue
from sonnette.ui.art import ART_FILE
from sonnette.ui.outputs import Outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

    from sonnette.scenes.game import Game

_PACKAGE = "sonnette.scenes."
_HOME = (
    "choices",
    "joining",
    "lobby",
    "practice",
    "ready",
    "resuming",
    "selftest",
    "settings",
    "start",
)
_MATCH = ("ingame", "pause", "play", "prelude", "result")
_BOTH = ("lessons", "menu", "remembered", "teaching")
# What every game needs of the packages that games' own modules may lie in.
_LASTING = (
    "match", "rng", "sitting",
    "catalogue", "console", "game", "navigator", "notices", "option", "preferences", "scene",
    "seating",
)  # fmt: skip


class Navigator:
    """A route, such as "lobby.Lobby", names a module here and what in it makes the scene."""

    def __init__(self, console: object, chores: Chores, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._console = console
        self._chores = chores
        # The game that is in memory, or on its way; and its class, once all of it is.
        self._game = ""
        self._whole: type[Game] | None = None
        self._in_match = False
        self._expected: Iterator[None] | None = None
        self.scene: Any = None
        self.outputs: Outputs

    def go(self, route: str, *arguments: object, game: str = "", slow: bool = False) -> None:
        """Show what the route makes, unless that shows a scene itself. It may need a `game`.

        One that is `slow` to make is a chore, as loading is.
        """

        def arrive() -> None:
            if heap.cramped:  # Or it would keep its module in memory beside the next one.
                self.scene = None
            if game:
                self.game(game)
            scene = self.make(route, *arguments)
            if scene:
                self.show(scene)

        module = route.split(".")[0]
        near = _PACKAGE + module in sys.modules and self._in_match == self._for_match(module)
        if near and not slow and (not game or (game == self._game and self._whole)):
            arrive()
        else:
            self.outputs.please_wait()
            self._chores.load(arrive)

    def make(self, route: str, *arguments: object) -> Any:
        module, maker = route.split(".")
        if self._in_match != self._for_match(module):
            self._in_match = not self._in_match
            heap.unload("sonnette.scenes", lambda n: n in (_HOME if self._in_match else _MATCH))
        if heap.cramped:
            heap.unload("sonnette.scenes", lambda n: n != module and n in _HOME + _MATCH + _BOTH)
            heap.unload("sonnette.packs." + self._game, lambda name: name == "lessons")
        for _ in _scene_steps(module):
            pass
        return getattr(sys.modules[_PACKAGE + module], maker)(self._console, *arguments)

    def game(self, name: str) -> type[Game]:
        """Its pictures and words are now in use, until the lobby."""
        self.outputs.art.use(name)
        for _ in self._game_steps(name):
            pass
        assert self._whole
        return self._whole

    def notices(self) -> Any:
        """That module. Few starts need it, so it is not loaded until a match is."""
        heap.load(_PACKAGE + "notices")
        return sys.modules[_PACKAGE + "notices"]

    def suspect(self) -> str:
        """The game in use, if it is an added pack and there is another to play."""
        pack = self.outputs.art.pack
        added = pack and pack.path != ART_FILE and len(self._catalogue.entries) > 1
        return pack.name if pack and added else ""

    def forget_game(self) -> None:
        self._game, self._whole = "", None
        for package in ("sonnette.packs", "sonnette.kit"):
            heap.unload(package, lambda name: True)
        for package in ("sonnette.games", "sonnette.scenes"):
            heap.unload(package, lambda name: name not in _LASTING + _HOME + _MATCH + _BOTH)

    def show(self, scene: Any) -> None:
        self.scene, self._expected = scene, None
        self.outputs.hide(False)
        self.outputs.art.phrasebook.forget()
        self.outputs.painter.refresh()
        scene.opened()

    def expect(self, module: str, game: str = "") -> None:
        """The scene showing will probably go there next."""
        self._expected = None if heap.cramped else self._steps(module, game)

    @property
    def expecting(self) -> bool:
        return self._expected is not None

    def load_ahead(self) -> None:
        """One module of what is expected."""
        try:
            for _ in self._expected or ():
                return
        except Exception:
            pass  # It will fail again, and be reported, if it is really wanted.
        self._expected = None

    def _for_match(self, module: str) -> bool:
        return self._in_match if module in _BOTH else module in _MATCH

    def _steps(self, module: str, game: str) -> Iterator[None]:
        if game:
            yield from self._game_steps(game)
        yield from _scene_steps(module)

    def _game_steps(self, name: str) -> Iterator[None]:
        if name != self._game:
            self.forget_game()
            self._game = name
        if not self._whole:
            yield from self._catalogue.steps(name)
            if self._game == name:
                self._whole = self._catalogue.load(name)


def _scene_steps(module: str) -> Iterator[None]:
    whole = module in _MATCH and not heap.cramped
    for name in _MATCH + _BOTH + ("notices",) if whole else (module,):
        yield from heap.steps(_PACKAGE + name)
