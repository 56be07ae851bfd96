"""The paths that other chips take through the program, run on an RP2040 under another name.

This shows what the program chooses, and that its choice draws. It shows nothing of those chips.
"""

import re
from ast import literal_eval

import numpy as np
import pytest

from host_tests.conftest import image_of
from sonnette.hardware import A, B
from sonnette_tools import bundle as bundling
from sonnette_tools.bench import session
from sonnette_tools.install import uf2

pytestmark = pytest.mark.chip


def renamed(firmware, chip, folder):
    """Not to RP2350, which would move the registers."""
    flash = uf2.unpack(firmware.read_bytes())
    assert b"with RP2040" in flash
    path = folder / "renamed.uf2"
    path.write_bytes(uf2.pack(flash.replace(b"RP2040", chip)))
    return path


def tap(table, button):
    table.press(0, button)
    table.run_ms(200)
    session.settle(table)


def modules(table):
    table.enter_raw_repl()
    loaded = literal_eval(table.run("import sys; print(list(sys.modules))"))
    return {name.removeprefix("sonnette.") for name in loaded}


def ready_screens(firmware):
    table = session.switched_on(firmware, session.stored())
    tap(table, A)
    return [screen.pixels.copy() for screen in table.parts.screens], modules(table)


@pytest.mark.parametrize(("chip", "canvas"), [(b"ARM-V8", "arm.canvas"), (b"-RISCV", "ui.canvas")])
def test_a_pico_2_s_path_draws_what_a_pico_draws(tmp_path, chip, canvas):
    firmware = image_of("1.28")  # A Pico 2 W has twice a Pico W's heap, so that one shows nothing.
    expected, on_a_pico = ready_screens(firmware)
    screens, loaded = ready_screens(renamed(firmware, chip, tmp_path))
    assert "boards.pico_screens" in on_a_pico - loaded
    assert loaded & {"arm.canvas", "ui.canvas"} == {canvas}
    assert any(name.startswith("arm") for name in loaded) == (canvas == "arm.canvas")
    assert np.array_equal(screens, expected)


@pytest.fixture
def shrunken(monkeypatch):
    """A classic ESP32's program, with a Pico's own modules shrunk along with it."""
    monkeypatch.setattr(bundling, "_PICO_ONLY", re.compile("sonnette/(arm/|boards/pico_s)"))
    monkeypatch.setattr(bundling, "_shrunk_sources", bundling._shrunk_sources.__wrapped__)
    return bundling.bundle(board=bundling.SMALL_BOARD)


def test_a_cramped_heap_holds_one_scene_and_loads_the_next_when_it_is_wanted(tmp_path, shrunken):
    """On a Pico W's heap, which the program fits only when it is shrunk."""
    portable = renamed(image_of("1.26"), b"-RISCV", tmp_path)
    cramp = "from sonnette import heap; heap.cramped = True\n"
    table = session.switched_on(portable, shrunken | session.stored(), cramp)
    tap(table, A)
    table.press(0, A)
    session.await_start(table)
    table.press(0, B, hold_ms=1500)
    table.run_ms(3000)
    session.check_alive(table)
    loaded = modules(table)
    assert "scenes.pause" in loaded
    assert not loaded & {"scenes.lobby", "scenes.prelude", "scenes.play", "scenes.result"}
    assert int(table.run("import gc; print(gc.threshold())")) > 0
