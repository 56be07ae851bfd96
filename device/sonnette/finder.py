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
_A_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_A_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_NO_SUCH_FILE = 2
_MARK = b"1P"


class _Source:
    """Where a module is, in the file at `path`. `reader` has that file's `read`."""

    def __init__(self, path: str, reader: Any, start: int, size: int) -> None:
        self.path, self.reader, self.size = path, reader, size
        self.start, self.is_package = start & ~1, start & 1

    def needs(self) -> list[str]:
        """From the end of the module, where the installer lists them."""
        read = self.reader.read
        ending = read(self.start + self.size - 8, 8)
        if not ending.endswith(_MARK) or not (length := ending[2] | ending[3] << 8):
            return []
        return str(read(self.start + (ending[0] | ending[1] << 8), length), "ascii").split()


class _OpenFile:
    """What a `Mapping` does, where there can be none."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def read(self, at: int, count: int) -> bytes:
        self._file.seek(at)
        data: bytes = self._file.read(count)
        return data

    def stream(self, start: int, size: int) -> Any:
        self._file.seek(start)
        return self._file


class _Finder:
    def __init__(self) -> None:
        self._ready: _Source | None = None
        self._in_place: Any = None
        self._move_names: Any = lambda: None
        self._mapped: tuple[str, Any] = ("", None)
        os.mount(self, heap.MOUNT)
        sys.modules["sonnette"].__path__ = heap.MOUNT  # type: ignore[assignment]
        heap.steps = self.steps

    def run_in_place(self) -> None:
        try:
            heap.load("sonnette.arm.in_place")
        except ImportError:
            return  # All else still works, with less room.
        self._in_place = sys.modules["sonnette.arm.in_place"]
        gc.disable()  # Or that module might lose its code while running it.
        self._adopt("sonnette.heap", self._loose("sonnette/heap"))
        for name in ("sonnette.arm.mapping", "sonnette.arm.in_place"):
            self._adopt(name, self._look_up(name))
        gc.enable()
        heap.load("sonnette.arm.names")
        names = self._loose(heap.NAMES_FILE, "")
        if names and not isinstance(names.reader, _OpenFile):
            self._move_names = sys.modules["sonnette.arm.names"].Names(names.reader).move

    def steps(self, name: str) -> Iterator[None]:
        """What a module imports comes first, since the stack is too small for nested imports."""
        # Each name, and whether what it imports has been seen to.
        waiting = [(name, False)]
        while waiting:
            name, seen = waiting.pop()
            package = name.rpartition(".")[0]
            if name in sys.modules:
                continue
            if package and package not in sys.modules:
                waiting += [(name, seen), (package, False)]
                continue
            if heap.needs_room():
                heap.tidy(False)
                yield
            source = self._look_up(name)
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

    def _look_up(self, name: str) -> _Source | None:
        if "." not in name:
            return self._loose("lib/" + name)
        added = heap.archives and heap.archives.get(".".join(name.split(".")[:3]))
        path, table, slots = added or _CODE
        reader = (
            self._mapped[1] if self._mapped[0] == path else self._reader(open("/" + path, "rb"))
        )
        if not isinstance(reader, _OpenFile):
            self._mapped = path, reader
        at, size = find(reader.read, table, slots, name)
        return _Source(path, reader, table + at, size) if at else None

    def _loose(self, stem: str, ending: str = ".mpy") -> _Source | None:
        try:
            file = open("/" + stem + ending, "rb")
        except OSError:
            return None
        return _Source(stem + ending, self._reader(file), 0, file.seek(0, 2))

    def _reader(self, file: Any) -> Any:
        mapping = self._in_place and self._in_place.Mapping(file, file.seek(0, 2))
        return mapping if mapping and mapping.begins_as(file) else _OpenFile(file)

    def _import(self, name: str, source: _Source | None) -> None:
        self._ready = source if "." in name else None
        try:
            __import__(name)
        finally:
            self._ready = None
        self._adopt(name, source)
        self._move_names()

    def _adopt(self, name: str, source: _Source | None) -> None:
        if source and not isinstance(source.reader, _OpenFile):
            self._in_place.adopt(sys.modules[name], source.reader, source.start, source.size)

    def mount(self, read_only: bool, make: bool) -> None:
        """MicroPython insists on asking."""

    def stat(self, path: str) -> Any:
        # It asks first about a folder, then about a .py and a .mpy.
        if not self._ready and "." not in path:
            self._ready = self._look_up("sonnette" + path.replace("/", "."))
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
        stream = source.reader.stream(source.start, source.size)
        return stream or _OpenFile(open("/" + source.path, "rb")).stream(source.start, 0)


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
