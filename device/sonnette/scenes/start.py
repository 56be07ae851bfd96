"""What comes up at power-on: the language, any faults, a saved game, then the lobby."""

from __future__ import annotations

from sonnette.games.match import MAX_SEATS
from sonnette.hardware import BELL, A, B
from sonnette.scenes import notices
from sonnette.scenes.console import Console
from sonnette.scenes.game import NOBODY
from sonnette.scenes.option import LANGUAGE
from sonnette.scenes.scene import Scene
from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable

    from sonnette.games.match import Match
    from sonnette.scenes.game import Game
    from sonnette.scenes.menu import Row
    from sonnette.ui.words import Words

_MOST_HANDICAP_MS = 9900
_MOST_WINS = 999
_SLOWEST_RECORD_MS = 999_999
_NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789_"


def first_scene(console: Console) -> Scene:
    _check_settings_and_records(console)
    broken = bool(console.outputs.art.left_out)
    try:
        scene = _offer_to_resume(console)
    except Exception:
        if not (name := console.navigator.suspect()):
            raise
        console.give_up(name)
        scene, broken = None, True
    scene = scene or console.navigator.make("lobby.Lobby")
    if broken:
        scene = notices.Notice(console, notices.BROKEN_GAME, scene)
    hardware = console.hardware
    if console.store.found_damage:
        scene = notices.Notice(console, notices.DAMAGED_DATA, scene)
    if hardware.build_damaged:
        scene = notices.Notice(console, notices.DAMAGED_BUILD, scene)
    for button in (B, A, BELL):
        held = hardware.buttons.held(button)
        for seat in range(hardware.seats - 1, -1, -1):
            if held >> seat & 1:
                scene = notices.Notice(console, notices.stuck(seat, button), scene)
    told = LANGUAGE.key in console.preferences.settings or len(console.outputs.art.languages) == 1
    return scene if told else _ask_language(console, scene)


def _ask_language(console: Console, then: Scene) -> Scene:
    def row(code: str, name: Any) -> Row:
        def choose() -> None:
            console.preferences.settings[LANGUAGE.key] = code
            console.preferences.save_settings()
            console.navigator.show(then)

        return "globe", name, None, choose

    title, choices = ("Sonnette", "Sonnette"), console.preferences.language.choices
    return _menu(console, title, lambda seat: [row(*choice) for choice in choices])


def _menu(console: Console, title: Words, rows: Callable[[int], list[Row]]) -> Scene:
    """Most starts need none, and loading it takes time."""
    menu: Scene = console.navigator.make("menu.Menu", title, rows)
    return menu


def _check(numbers: Iterable[object], low: int, high: int) -> None:
    for number in numbers:
        if not (isinstance(number, int) and low <= number <= high):
            raise ValueError(number)


def _check_settings_and_records(console: Console) -> None:
    """A checksum shows that a file is whole, not that this program wrote it."""
    if any(isinstance(value, (list, dict)) for value in console.preferences.settings.values()):
        console.store.set_aside("settings")
        console.preferences.settings.clear()
        console.preferences.apply_settings()
    try:
        _check(console.records.values(), 0, _SLOWEST_RECORD_MS)
    except ValueError:
        console.store.set_aside("records")
        console.records.clear()


def _restore(console: Console, saved: dict[str, Any]) -> tuple[Game, Match]:
    """Raises if the game makes no sense, or no longer fits the seats."""
    seats = console.hardware.seats
    players = (saved["players"] + [NOBODY] * MAX_SEATS)[:seats]
    taken = [seat for seat in range(seats) if players[seat] != NOBODY]
    kind = console.navigator.game(saved["game"])
    settings = {option.key: option.chosen(saved["settings"])[0] for option in kind.options}
    settings["handicap_ms"] = list(saved["settings"]["handicap_ms"])
    game = kind(settings, players)
    match = game.restore(saved["match"], console.rng)
    if (
        len(taken) < kind.fewest_players
        or match.seats != taken
        or any(seat not in taken for seat in match.winners)
    ):
        raise ValueError("seats")
    _check(players, NOBODY, kind.bot_strengths())
    _check(settings["handicap_ms"], 0, _MOST_HANDICAP_MS)
    _check(saved["firsts"].values(), 0, MAX_SEATS - 1)
    for wins in saved["tallies"].values():
        _check([wins[seat] for seat in range(MAX_SEATS)], 0, _MOST_WINS)
    return game, match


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


def _offer_to_resume(console: Console) -> Scene | None:
    saved = _saved_game(console)
    if not saved:
        return None
    if saved.get("game") in console.catalogue.names():
        console.navigator.game(saved["game"])  # If this fails, the save is not at fault.
    try:
        game, match = _restore(console, saved)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        console.store.set_aside("game")
        return None
    name, tallies, firsts = saved["game"], saved["tallies"], saved["firsts"]

    def resume() -> None:
        console.store.suspect = "game"
        console.seating.game_name, console.seating.players = name, game.players
        console.seating.tallies, console.seating.firsts = tallies, firsts
        for seat, ms in enumerate(game.settings["handicap_ms"][: len(console.seating.handicaps)]):
            console.seating.handicaps[seat] = ms
        console.navigator.go("prelude.begin", game, match)

    def forget() -> None:
        console.go_home()
        console.discard_game()

    def rows(seat: int) -> list[Row]:
        return [
            ("cards", tr("Carry on"), console.catalogue.title(name), resume),
            ("home", tr("Start afresh"), None, forget),
        ]

    return _menu(console, tr("A game is waiting"), rows)
