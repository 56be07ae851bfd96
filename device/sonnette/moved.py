"""Where release 1.0.0's modules are now. Their old names still import.

A board does without this module: the installer gives it a one-line module for each old name.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOVED = {
    "sonnette.games.ding": "sonnette.packs.ding.rules",
    "sonnette.games.five": "sonnette.packs.five.rules",
    "sonnette.games.knock": "sonnette.packs.knock",
    "sonnette.games.knock.bot": "sonnette.packs.knock.bot",
    "sonnette.games.knock.chooser": "sonnette.packs.knock.chooser",
    "sonnette.games.knock.deal": "sonnette.packs.knock.deal",
    "sonnette.games.knock.rules": "sonnette.packs.knock.rules",
    "sonnette.games.knock.view": "sonnette.packs.knock.view",
    "sonnette.scenes.bell": "sonnette.kit",
    "sonnette.scenes.bell.cards": "sonnette.kit.bell_cards",
    "sonnette.scenes.bell.game": "sonnette.kit.bell_game",
    "sonnette.scenes.ding": "sonnette.packs.ding.game",
    "sonnette.scenes.five": "sonnette.packs.five.game",
    "sonnette.scenes.knock": "sonnette.packs.knock.game",
    "sonnette.scenes.knock.cards": "sonnette.packs.knock.cards",
    "sonnette.scenes.knock.game": "sonnette.packs.knock.game",
    "sonnette.scenes.knock.lessons": "sonnette.packs.knock.lessons",
    "sonnette.scenes.knock.showdown": "sonnette.packs.knock.showdown",
    "sonnette.scenes.knock.table": "sonnette.packs.knock.table",
}


def is_package(old: str) -> bool:
    return any(name.startswith(old + ".") for name in MOVED)


class _Forwarder:
    """A finder and a loader, as CPython's `importlib` means them."""

    def find_spec(self, name: str, path: object, target: object = None) -> Any:
        if name not in MOVED:
            return None
        spec = __import__("importlib.machinery").machinery.ModuleSpec
        return spec(name, self, is_package=is_package(name))

    def create_module(self, spec: object) -> None:
        """The ordinary kind."""

    def exec_module(self, old: Any) -> None:
        name = old.__name__
        __import__(MOVED[name])
        new = sys.modules[MOVED[name]]
        if is_package(name):
            old.__getattr__ = lambda wanted: getattr(new, wanted)
        else:
            sys.modules[name] = new


sys.meta_path.insert(0, _Forwarder())
