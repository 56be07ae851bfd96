"""Short cuts through the menus of a virtual table, for the demo, replays and tests."""

from collections.abc import Callable, Sequence
from typing import Any

from PIL import Image

from sonnette.games.rng import Rng
from sonnette.hardware import BELL, A, B
from sonnette.scenes.game import NOBODY
from sonnette_tools.art.assets import build_assets
from sonnette_tools.packs.loading import load_code
from sonnette_tools.packs.selection import Selection
from sonnette_tools.table import VirtualFiles, VirtualTable


def practised(games: Sequence[str]) -> dict[str, Any]:
    """The settings of a table that has been offered these games' practice."""
    return {f"{name}.practice_first": False for name in games}


class Pilot:
    """A table that is switched on and showing its lobby. It is offered no practice."""

    def __init__(
        self,
        seats: int = 6,
        seed: int = 0,
        language: str = "en",
        board: str = "virtual",
        selection: Selection | None = None,
    ) -> None:
        load_code(selection or Selection())
        files = VirtualFiles(build_assets(selection))
        self.table = VirtualTable({"seats": seats}, seed=seed, board=board, files=files)
        self.table.power_on()
        self.console.settings["language"] = language
        self.console.settings.update(practised(self.console.catalogue.names()))
        self.console.save_settings()
        self.console.rng = Rng(seed)
        self.console.go_home()
        self.settle()

    @property
    def console(self) -> Any:
        return self.table.app.console

    @property
    def scene(self) -> Any:
        return self.console.scene

    def showing(self, scene: str) -> bool:
        return type(self.scene).__name__ == scene

    def until(
        self, done: Callable[[], object], limit_ms: float = 60_000, step_ms: float = 5
    ) -> None:
        end = self.table.now_ms + limit_ms
        while not done():
            if self.table.now_ms > end:
                raise TimeoutError(f"still in {type(self.scene).__name__} after {limit_ms} ms")
            self.table.run_ms(step_ms)

    def settle(self) -> None:
        """Wait for the screens to be drawn."""
        self.until(lambda: self.console.painter.idle)

    def tap(self, seat: int, button: int, times: int = 1) -> None:
        for _ in range(times):
            self.table.press(seat, button)
            self.table.run_ms(170)
        self.settle()

    def hold(self, seat: int, button: int) -> None:
        self.table.press(seat, button, hold_ms=1100)
        self.table.run_ms(1200)
        self.settle()

    def seat(self, game: str, players: Sequence[int]) -> None:
        """0 is a person, 1 to 4 a bot, -1 nobody."""
        self.console.game_name = game
        self.console.players[:] = [*players, *[NOBODY] * (len(self.console.players) - len(players))]

    def deal(self, game: str, players: Sequence[int]) -> None:
        """As when everyone is ready: hoods or the countdown come next."""
        from sonnette.scenes.prelude import deal

        self.seat(game, players)
        deal(self.console)

    def play(self, game: Any, match: Any) -> float:
        """Go straight to a match of your own, once seated. Returns the table's time at its 0."""
        from sonnette.scenes.play import Play

        self.console.show(Play(self.console, game, match))
        self.until(lambda: self.scene.origin is not None, step_ms=0.001)
        return self.table.now_ms

    def fumble(self, rng: Rng) -> None:
        """One of the people presses something, but never holds B to pause."""
        people = self.console.seating.people()
        button = (A, A, BELL, BELL, B)[rng.below(5)]
        held = button == BELL and rng.chance(5)
        self.table.press(people[rng.below(len(people))], button, hold_ms=1100 if held else 40)
        self.table.run_ms(1200 if held else rng.between(200, 700))

    def screen(self, seat: int) -> Image.Image:
        return self.table.parts.screens[seat].image()
