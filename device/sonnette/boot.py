"""From power-on to the loop, and what happens if the loop fails."""

from __future__ import annotations

import sys

from sonnette import heap
from sonnette.hardware import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Iterator

    from sonnette.app import App
    from sonnette.hardware import Hardware

SAFE_BOOT = ["Safe boot", "Mode secours", "", "USB: REPL"]
# `sonnette flash` listens for this.
STARTED = "Sonnette has started."


def start(hardware: Hardware) -> App:
    # Imported late, so that a damaged module is reported like any other crash.
    canvas = _quick_canvas(hardware) if "sonnette.arm.in_place" in sys.modules else None
    heap.load("sonnette.app")
    from sonnette.app import App

    return App(hardware, canvas)


def _quick_canvas(hardware: Hardware) -> object:
    """None if it cannot be had: the portable one always works."""
    try:
        heap.load("sonnette.arm.plan")  # The installer's compiler made this of ui/plan.py.
        sys.modules["sonnette.ui.plan"] = sys.modules["sonnette.arm.plan"]
        heap.load("sonnette.arm.canvas")
        from sonnette.arm.canvas import ArmCanvas

        return ArmCanvas(hardware.screens, hardware.files)
    except Exception:
        return None


def wants_safe_boot(hardware: Hardware) -> bool:
    """A and B of seat 1 together: one stuck button cannot ask for it."""
    buttons = hardware.buttons
    buttons.presses(hardware.now())
    return bool(buttons.held(A) & buttons.held(B) & 1)


def _loop(app: App, tidy: Callable[[bool], None]) -> None:
    """Only this holds the app, so its memory is free for reporting a crash."""
    app.tidy = tidy
    tick = app.tick
    if heap.cramped:
        heap.load("sonnette.shedding")
        sys.modules["sonnette.shedding"].shed()
        heap.unload("sonnette", lambda name: name == "shedding")
    try:
        while not app.console.outputs.painter.idle:
            tick()
        print(STARTED)
        while True:
            try:
                while True:
                    tick()
            except Exception as error:
                if not app.recover(error):
                    raise
    except Exception:
        app.console.store.crashed()
        raise
    finally:
        app.listen(0)


def run(hardware: Hardware, tidy: Callable[[bool], None] = lambda starting_play: None) -> None:
    """Returns only for a safe boot. Ctrl-C is no Exception, so it reaches the REPL."""
    if wants_safe_boot(hardware):
        from sonnette.ui.plain import show_message

        show_message(hardware, SAFE_BOOT)
        return
    hardware.start_watchdog()
    try:
        _loop(start(hardware), tidy)
    except Exception as error:
        from sonnette.crash import report

        report(hardware, error)
    finally:
        hardware.piezo.tone(1000, 0)
    hardware.restart()


def main() -> None:
    heap.prepare()
    from sonnette.finder import finder

    if finder and sys.platform == "rp2" and "RISCV" not in sys.implementation._machine:
        finder.run_in_place()
    heap.load("sonnette.boards.assembly")
    from sonnette.boards.assembly import assemble

    run(_assemble_pico() if sys.platform == "rp2" else assemble(), heap.tidy)


def _assemble_pico() -> Hardware:
    if "RP2040" in sys.implementation._machine:
        heap.load("sonnette.boards.pico_screens")
    heap.load("sonnette.boards.pico")
    from sonnette.boards.assembly import assemble
    from sonnette.boards.pico import Pico

    pico = Pico()
    pico.meanwhile = _load_early()
    hardware = assemble(pico)
    pico.meanwhile = ()
    return hardware


def _load_early() -> Iterator[None]:
    try:
        for name in ("store", "ui.sounds", "ui.lights", "ui.art", "ui.gestures"):
            yield from heap.steps("sonnette." + name)
    except Exception:
        return  # It will fail again, once there are screens to say so on.
