"""Runs each check, and turns whatever goes wrong into one line with its place."""

import _thread
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sonnette_tools.contract import board, layout, playing, secrets
from sonnette_tools.contract.subject import Subject
from sonnette_tools.errors import UserError
from sonnette_tools.packs.loading import blaming

Check = Callable[[Subject], str]

# Each returns a few words on what it tried, or raises a UserError.
CHECKS: dict[str, Check] = {
    "compiles for MicroPython": board.compiles,
    "ends": playing.ends,
    "saves and restores": playing.saves_and_restores,
    "keeps its secrets": secrets.keeps_its_secrets,
    "fits the screen": layout.fits_the_screen,
    "runs on the console": playing.runs_on_the_console,
    "fits the board": board.fits_the_board,
}
PATIENCE_S = 120.0


class StuckError(Exception):
    pass


def run(check: Check, subject: Subject) -> tuple[bool, str]:
    """Whether it passed, and what there is to say."""
    try:
        with blaming([subject.pack] if subject.pack else [], subject.folder), _patience():
            return True, check(subject)
    except UserError as fault:
        return False, fault.message


@contextmanager
def _patience() -> Iterator[None]:
    """Interrupts a loop that never ends. Not as Ctrl-C, which a background job ignores."""

    def give_up(*_: object) -> None:
        raise StuckError(f"still running here after {PATIENCE_S:.0f} s")

    before = signal.signal(signal.SIGABRT, give_up)
    timer = threading.Timer(PATIENCE_S, _thread.interrupt_main, [signal.SIGABRT])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGABRT, signal.SIG_DFL if before is None else before)
