"""Keeps a real board's heap quick to allocate from, with one large piece always free."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Iterator

# Where a board has the modules: see finder.py.
CODE_FILE = "sonnette/code.bin"
CODE_SLOTS = 337
MOUNT = "/.q"
NAMES_FILE = "sonnette/names.bin"

ROOMY = 0
CROWDED = 1
FULL = 2

_START_UP_THRESHOLD = 60_000
# A classic ESP32 starts with 165,000 bytes free, and an S3 with far more.
_CRAMPED_BELOW = 180_000
# What is kept lies scattered through the garbage, so a cramped heap lets little of that gather.
_CRAMPED_THRESHOLD = 6000
# MicroPython allocates from the bottom up, so garbage that is collected before it comes this near
# the top leaves the top in one piece. No one turn of the loop makes more than the excess.
_KEPT_WHOLE = 16_384 + 10_000
_WARNING = 8000
# Twice this is the smallest hole worth having.
_HALF_A_HOLE = (0,) * 6

# None of this does anything on a computer, where `prepare` is never called.
_prepared = _unloaded = False
_highest = 0
cramped = False
"""Whether there is room for only one scene."""


def _in_one_step(name: str) -> Iterator[None]:
    if name not in sys.modules:
        __import__(name)
        yield


steps: Callable[[str], Iterator[None]] = _in_one_step
"""Imports a module, yielding now and then. A board has a thriftier way: see finder.py."""
archives: dict[str, tuple[str, int, int]] = {}
"""For an added pack's package: its file, and the place and slots of its table of modules."""


def load(name: str) -> None:
    for _ in steps(name):
        pass


def prepare() -> None:
    """Call before the long run of imports at start-up."""
    global _prepared, _highest, cramped
    _prepared = True
    if sys.platform == "rp2":  # Whose heap is in one piece, and still empty.
        _highest = id((gc, gc)) + gc.mem_free() - max(_KEPT_WHOLE, gc.mem_free() // 8)
    elif gc.mem_free() < _CRAMPED_BELOW:
        cramped = True
    # Collecting often packs the modules together, which leaves room for buffers.
    gc.threshold(_CRAMPED_THRESHOLD if cramped else _START_UP_THRESHOLD)


def pressure() -> int:
    """How soon to collect garbage. Asking also speeds up allocation, several times over."""
    if not _highest:
        return ROOMY
    # Every search for room starts at the lowest free block, and only an object of one block moves
    # that start. So fill the holes that lie before the first one that is worth having.
    front = id(_HALF_A_HOLE + _HALF_A_HOLE)
    while id((front,)) < front:
        pass
    if front < _highest - _WARNING:
        return ROOMY
    return FULL if front > _highest else CROWDED


def needs_room() -> bool:
    """Whether to `tidy` before an import, so that what it leaves for good lies low."""
    # An import makes objects too large for the holes that `pressure` finds.
    return bool(_unloaded or 0 < _highest < id(_HALF_A_HOLE * 20) or pressure())


def unload(package: str, unwanted: Callable[[str], bool]) -> None:
    """Forget some of a package's modules, by their names in it. Any that is in use stays."""
    global _unloaded
    if _prepared and package in sys.modules:
        for name in list(sys.modules[package].__dict__):
            if name[0] != "_" and unwanted(name):
                _forget(package, name)
                _unloaded = True


def _forget(package: str, name: str) -> None:
    module = sys.modules.pop(package + "." + name, None)
    if module:
        delattr(sys.modules[package], name)
        if hasattr(module, "__path__"):
            for inner in module.__dict__:
                sys.modules.pop(module.__name__ + "." + inner, None)


def tidy(forget: bool) -> None:
    """Takes about 25 ms. `forget` does nothing: the navigator unloads what it must."""
    global _unloaded
    _unloaded = False
    # From now on the app chooses when, if it can afford to.
    gc.threshold(_CRAMPED_THRESHOLD if cramped else -1)
    gc.collect()
    pressure()
