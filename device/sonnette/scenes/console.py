"""What every scene is handed: who is playing, the settings, the outputs and the navigator."""

from __future__ import annotations

from sonnette.chores import Chores
from sonnette.games.rng import Rng
from sonnette.scenes.catalogue import Catalogue
from sonnette.scenes.navigator import Navigator
from sonnette.scenes.preferences import Preferences
from sonnette.scenes.seating import Seating
from sonnette.store import Store
from sonnette.ui.outputs import Outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sonnette.games.match import Match
    from sonnette.hardware import Hardware
    from sonnette.scenes.game import Game
    from sonnette.scenes.option import Option
    from sonnette.ui.sounds import Tune

HIGHEST_RECORD = 999_999
# Names that release 1.0.0 had on the console itself, by the part that has them.
_FORWARDED = {
    "navigator": "scene show",
    "outputs": "art language lights page painter sounds",
    "preferences": "apply_settings save_settings settings",
    "seating": "firsts game_name handicaps people players seats_taken tallies",
}


class Console:
    def __init__(self, hardware: Hardware, canvas: Any = None) -> None:
        """`canvas` stands in for the portable one, which then takes no memory."""
        if canvas is None:
            from sonnette.ui.canvas import Canvas

            canvas = Canvas(hardware.screens, hardware.files)
        self.hardware = hardware
        self.now = self.active_at = hardware.now()
        self.rng = Rng(hardware.entropy() << 30 | hardware.entropy())
        self.chores = Chores()
        self.store = Store(hardware.files)
        self.records = self.store.load("records")
        self.catalogue = Catalogue(canvas.art, getattr(hardware, "build", {}).get("games"))
        self.navigator = Navigator(self, self.chores, self.catalogue)
        self.outputs = self.navigator.outputs = Outputs(hardware, canvas, self.navigator)
        self.preferences = Preferences(self.store, self.outputs, self.chores)
        self.seating = Seating(hardware.seats, self.catalogue.names()[0])

    def go_home(self) -> None:
        self.navigator.go("lobby.Lobby")

    def play(self, tune: Tune) -> None:
        self.outputs.sounds.play(tune, self.now)

    def give_up(self, name: str) -> None:
        """That game has failed. It is out of the lobby until the next start; its save is kept."""
        self.catalogue.remove(name)
        self.seating.game_name = self.catalogue.names()[0]
        self.navigator.forget_game()
        self.chores.save_all()
        if self.store.load("game").get("game") == name:
            self.store.rename("game", "game-" + name)
        self.store.suspect = None
        self.go_home()

    def options(self, name: str) -> list[Option]:
        """That game's, as the settings store them."""
        options = self.navigator.game(name).options
        return [option.of_pack(name) if self.outputs.art.pack else option for option in options]

    def chosen(self, name: str) -> dict[str, Any]:
        """That game's options, as the settings now stand."""
        settings = {}
        for option, stored in zip(self.navigator.game(name).options, self.options(name)):
            settings[option.key] = stored.chosen(self.preferences.settings)[0]
        return settings

    def new_game(self, name: str, handicaps: list[int] | None = None) -> Game:
        settings = self.chosen(name)
        settings["handicap_ms"] = list(handicaps or self.seating.handicaps)
        return self.navigator.game(name)(settings, self.seating.players)

    def save_game(self, game: Game, match: Match) -> None:
        seating = self.seating
        seating.follow(match)
        saved = {
            "game": seating.game_name,
            "players": list(seating.players),
            "settings": game.settings,
            "match": match.save(),
            "tallies": seating.tallies,
            "firsts": seating.firsts,
            "seating": [seating.handicaps, seating.displaced, seating.automatic, seating.lent],
        }
        self.chores.save("game", lambda: self.store.save("game", saved))

    def save_records(self) -> None:
        self.chores.save("records", lambda: self.store.save("records", self.records))

    def discard_game(self) -> None:
        self.chores.save("game", lambda: self.store.discard("game"))


class _Forward:
    def __init__(self, part: str, name: str) -> None:
        self._path = part, name

    def __get__(self, console: Console, kind: object) -> Any:
        return getattr(getattr(console, self._path[0]), self._path[1])

    def __set__(self, console: Console, value: object) -> None:
        setattr(getattr(console, self._path[0]), self._path[1], value)


for _part, _names in _FORWARDED.items():
    for _name in _names.split():
        setattr(Console, _name, _Forward(_part, _name))
