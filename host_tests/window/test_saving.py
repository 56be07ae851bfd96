"""`sonnette play` and its data folder."""

import errno
import signal
import subprocess
import sys
import tempfile

import pygame
import pytest
from click.testing import CliRunner

from sonnette.hardware import A, B
from sonnette_tools.cli import main
from sonnette_tools.window import speaker
from sonnette_tools.window.window import Window

HOLDER = """import pathlib, sys
from sonnette_tools.window.folder import claimed
with claimed(pathlib.Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def escape():
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_ESCAPE))


@pytest.fixture
def play(unseen, monkeypatch, tmp_path):
    """Four presses start Ding, a few cards are flipped, and then `stop` is called."""
    step = Window.step

    def run(stop=escape, presses=6):
        def hurried(window, ms):
            monkeypatch.setattr(Window, "step", step)
            for press in range(presses):
                window._table.press(0, B if press == 3 else A)
                step(window, 2000)
            stop()

        monkeypatch.setattr(Window, "step", hurried)
        return CliRunner().invoke(main, ["play", "--seed", "1", "--data", str(tmp_path / "data")])

    return run


def test_the_windows_console_has_the_speaker(play, monkeypatch):
    played = []

    def note(*which):
        played.append(which)
        return pygame.mixer.Sound(buffer=bytes(8))

    monkeypatch.setattr(speaker, "_note", note)
    assert play().exit_code == 0
    assert played


def test_ctrl_c_saves_the_game_as_it_stands(play, tmp_path):
    game, earlier = tmp_path / "data" / "sonnette-game.dat", []
    handler = signal.getsignal(signal.SIGINT)

    def stop():
        earlier.append(game.read_bytes())
        signal.raise_signal(signal.SIGINT)

    result = play(stop)
    assert (result.exit_code, result.output) == (0, "")
    assert game.read_bytes() != earlier[0]
    assert signal.getsignal(signal.SIGINT) == handler


def test_a_second_window_is_refused_until_the_first_has_gone(play, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path / "data"], **pipes) as first:
        first.stdout.readline()
        result = play(presses=0)
        first.kill()
    assert result.exit_code == 2
    assert f"Another Sonnette window is using {tmp_path / 'data'}" in result.stderr
    assert play(presses=0).exit_code == 0


def test_a_read_only_folder_is_named_at_once(play, tmp_path, monkeypatch):
    def denied(**options):  # A folder's mode would not stop root.
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(tempfile, "TemporaryFile", denied)
    result = play()
    assert result.exit_code == 2
    assert f"Cannot keep games in {tmp_path / 'data'}: Permission denied" in result.stderr


def test_a_folder_that_fails_later_is_named_at_the_end_even_after_kill(play, tmp_path):
    def stop():
        (tmp_path / "data" / "~sonnette.tmp").mkdir()
        signal.raise_signal(signal.SIGTERM)

    result = play(stop, presses=4)
    assert result.exit_code == 2
    assert f"Not everything could be saved in {tmp_path / 'data'}" in result.stderr
