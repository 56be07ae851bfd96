"""Runs each check, and turns whatever goes wrong into one line with its place."""

import _thread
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
    """A loop that never ends is interrupted, as Ctrl-C would."""
    timer = threading.Timer(PATIENCE_S, _thread.interrupt_main)
    timer.start()
    try:
        yield
    except KeyboardInterrupt as interruption:
        if timer.is_alive() and not timer.finished.wait(0.1):
            raise
        stuck = StuckError(f"still running here after {PATIENCE_S:.0f} s")
        raise stuck.with_traceback(interruption.__traceback__) from None
    finally:
        timer.cancel()
