"""Imports the program's modules from the one file that holds them: see `sonnette_tools/archive.py`.

As files of their own they would take twice the flash, and MicroPython would search it four times
for each, at up to 6 ms a time. So the package is imported through this file system.
"""

from __future__ import annotations

import gc
import os
import sys

from sonnette import heap
from sonnette.hashed import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

_CODE = (heap.CODE_FILE, 0, heap.CODE_SLOTS)
_MOUNT = "/.q"
_A_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_A_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_NO_SUCH_FILE = 2
_MARK = b"1P"


class _Source:
    """An open file, and where in it a module is: `size` is 0 if it is not there."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.file: Any = open("/" + path, "rb")
        self.start = self.size = self.is_package = 0

    def read(self, at: int, count: int) -> bytes:
        self.file.seek(at)
        data: bytes = self.file.read(count)
        return data

    def needs(self) -> list[str]:
        """From the end of the module, where the installer lists them."""
        ending = self.read(self.start + self.size - 8, 8)
        if not ending.endswith(_MARK) or not (length := ending[2] | ending[3] << 8):
            return []
        return str(self.read(self.start + (ending[0] | ending[1] << 8), length), "ascii").split()


def _look_up(name: str, source: _Source | None = None) -> _Source | None:
    """`source` is used again if its file is the right one, since opening is slow."""
    if "." not in name:
        return _loose("lib/" + name)
    path, table, slots = heap.archives.get(".".join(name.split(".")[:3])) or _CODE
    if not source or source.path != path:
        source = _Source(path)
    at, source.size = find(source.read, table, slots, name)
    source.start, source.is_package = table + at & ~1, at & 1
    return source if at else None


def _loose(stem: str) -> _Source | None:
    try:
        source = _Source(stem + ".mpy")
    except OSError:
        return None
    source.size = source.file.seek(0, 2)
    return source


class _Finder:
    def __init__(self) -> None:
        self._ready: _Source | None = None
        self._last_file = 0
        self._in_place: Any = None
        self._mapped: tuple[str, Any] = ("", None)
        os.mount(self, _MOUNT)
        sys.modules["sonnette"].__path__ = _MOUNT  # type: ignore[assignment]
        heap.steps = self.steps

    def run_in_place(self) -> None:
        try:
            heap.load("sonnette.arm.in_place")
        except ImportError:
            return  # All else still works, with less room.
        self._in_place = sys.modules["sonnette.arm.in_place"]
        gc.disable()  # Or that module might lose its code while running it.
        self._adopt("sonnette.heap", _loose("sonnette/heap"))
        for name in ("sonnette.arm.mapping", "sonnette.arm.in_place"):
            self._adopt(name, _look_up(name))
        gc.enable()

    def steps(self, name: str) -> Iterator[None]:
        """What a module imports comes first, since the stack is too small for nested imports."""
        # Each name, and whether what it imports has been seen to.
        waiting = [(name, False)]
        source = None
        while waiting:
            name, seen = waiting.pop()
            package = name.rpartition(".")[0]
            if name in sys.modules:
                continue
            if package and package not in sys.modules:
                waiting += [(name, seen), (package, False)]
                continue
            if heap.needs_room(self._last_file):
                source = None
                heap.tidy(False)
                yield
            source = _look_up(name, source)
            self._last_file = id(source and source.file)
            needs = (
                [n for n in source.needs() if n not in sys.modules] if source and not seen else ()
            )
            if needs:
                waiting.append((name, True))
                _queue(needs, waiting)
                continue
            self._import(name, source)
            source = None
            yield

    def _import(self, name: str, source: _Source | None) -> None:
        if source and self._in_place:
            self._map(source)  # While it is open: importing closes it.
        self._ready = source if "." in name else None
        try:
            __import__(name)
        finally:
            self._ready = None
        if self._in_place:
            self._adopt(name, source)

    def _map(self, source: _Source) -> None:
        if self._mapped[0] != source.path:
            file = source.file if source.file else open("/" + source.path, "rb")
            self._mapped = source.path, self._in_place.Mapping(file, file.seek(0, 2))

    def _adopt(self, name: str, source: _Source | None) -> None:
        if source:
            self._map(source)
            self._in_place.adopt(sys.modules[name], self._mapped[1], source.start, source.size)

    def mount(self, read_only: bool, make: bool) -> None:
        """MicroPython insists on asking."""

    def stat(self, path: str) -> Any:
        # It asks first about a folder, then about a .py and a .mpy.
        if not self._ready and "." not in path:
            self._ready = _look_up("sonnette" + path.replace("/", "."))
        if not self._ready:
            return os.stat("/sonnette" + path)
        if path.endswith(".mpy"):
            return _A_FILE
        if self._ready.is_package and "." not in path:
            return _A_FOLDER
        raise OSError(_NO_SUCH_FILE)

    def open(self, path: str, mode: str) -> Any:
        source, self._ready = self._ready, None
        if not source:
            return open("/sonnette" + path, mode)
        file, source.file = source.file, None
        file.seek(source.start)
        return file


def _queue(needs: Any, waiting: list[tuple[str, bool]]) -> None:
    for place, (name, seen) in enumerate(waiting):
        if seen and name in needs:  # Modules that import each other are left to `import`.
            del waiting[place + 1 :]
            return
    waiting += [(name, False) for name in needs]


def _mounted() -> _Finder | None:
    try:
        os.stat("/" + heap.CODE_FILE)
    except OSError:
        return None  # The program is here as source.
    return _Finder()


finder = _mounted()
