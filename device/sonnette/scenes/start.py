"""What comes up at power-on: the language, any faults, a saved game, then the lobby."""

from __future__ import annotations

from sonnette.hardware import BELL, A, B
from sonnette.scenes.console import HIGHEST_RECORD, Console
from sonnette.scenes.option import LANGUAGE
from sonnette.scenes.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sonnette.scenes.menu import Row

_NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789_"


def first_scene(console: Console) -> Scene:
    _check_settings_and_records(console)
    broken = bool(console.outputs.art.left_out)
    try:
        saved = _saved_game(console)
        scene = console.navigator.make("resuming.offer", saved) if saved else None
    except Exception:
        if not (name := console.navigator.suspect()):
            raise
        console.give_up(name)
        scene, broken = None, True
    scene = scene or console.navigator.make("lobby.Lobby")
    hardware = console.hardware
    stuck = any(hardware.buttons.held(button) for button in (BELL, A, B))
    if broken or stuck or console.store.found_damage or hardware.build_damaged:
        scene = _after_notices(console, scene, broken)
    told = LANGUAGE.key in console.preferences.settings or len(console.outputs.art.languages) == 1
    return scene if told else _ask_language(console, scene)


def _after_notices(console: Console, scene: Scene, broken: bool) -> Scene:
    notices, hardware = console.navigator.notices(), console.hardware
    if broken:
        scene = notices.Notice(console, notices.BROKEN_GAME, scene)
    if console.store.found_damage:
        scene = notices.Notice(console, notices.DAMAGED_DATA, scene)
    if hardware.build_damaged:
        scene = notices.Notice(console, notices.DAMAGED_BUILD, scene)
    for button in (B, A, BELL):
        held = hardware.buttons.held(button)
        for seat in range(hardware.seats - 1, -1, -1):
            if held >> seat & 1:
                scene = notices.Notice(console, notices.stuck(seat, button), scene)
    return scene


def _ask_language(console: Console, then: Scene) -> Scene:
    def row(code: str, name: Any) -> Row:
        def choose() -> None:
            console.preferences.settings[LANGUAGE.key] = code
            console.preferences.save_settings()
            console.navigator.show(then)

        return "globe", name, None, choose

    title, choices = ("Sonnette", "Sonnette"), console.preferences.language.choices
    menu: Scene = console.navigator.make("menu.Menu", title, lambda _: [row(*c) for c in choices])
    return menu


def _check_settings_and_records(console: Console) -> None:
    """A checksum shows that a file is whole, not that this program wrote it."""
    if any(isinstance(value, (list, dict)) for value in console.preferences.settings.values()):
        console.store.set_aside("settings")
        console.preferences.settings.clear()
        console.preferences.apply_settings()
    records = console.records.values()
    if not all(isinstance(n, int) and 0 <= n <= HIGHEST_RECORD for n in records):
        console.store.set_aside("records")
        console.records.clear()


def _saved_game(console: Console) -> dict[str, Any]:
    """One whose pack is missing waits under that pack's name, until the pack is back."""
    store, names = console.store, console.catalogue.names()
    saved = store.load("game")
    name = saved.get("game")
    if saved and name not in names:
        if isinstance(name, str) and 0 < len(name) < 33 and not name.strip(_NAME_LETTERS):
            store.rename("game", "game-" + name)
        else:
            store.set_aside("game")
        saved = {}
    for stored in () if saved else store.names():
        if stored.startswith("game-") and stored[5:] in names:
            store.rename(stored, "game")
            return store.load("game")
    return saved
