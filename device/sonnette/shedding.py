"""Frees the code that only start-up needs. A cramped heap cannot spare its two kilobytes."""

from __future__ import annotations

import sys

# Nothing is made of these modules' classes once the console is running.
_MADE_ONCE = (
    "adafruit_", "sonnette.boards.", "sonnette.drivers.",
    "sonnette.app", "sonnette.chores", "sonnette.store", "sonnette.upkeep",
    "sonnette.scenes.catalogue", "sonnette.scenes.console", "sonnette.scenes.navigator",
    "sonnette.scenes.preferences", "sonnette.scenes.seating",
    "sonnette.ui.art", "sonnette.ui.canvas", "sonnette.ui.easel", "sonnette.ui.fonts",
    "sonnette.ui.lights", "sonnette.ui.outputs", "sonnette.ui.painter", "sonnette.ui.sounds",
)  # fmt: skip
# Nor are these modules' functions called, or their tables read.
_SPENT = ("assembly", "build", "buildfile", "cells", "pins")


def shed() -> None:
    for name, module in list(sys.modules.items()):
        if any(name.startswith(start) for start in _MADE_ONCE):
            spent = name.startswith("sonnette.boards.") and name.split(".")[2] in _SPENT
            _shed_from(module, name, spent)


def _shed_from(module: object, name: str, spent: bool) -> None:
    for key, value in list(module.__dict__.items()):
        if isinstance(value, type):
            if getattr(value, "__module__", "") == name and "__init__" in value.__dict__:
                delattr(value, "__init__")
        elif spent and isinstance(value, (dict, type(shed))):
            delattr(module, key)
