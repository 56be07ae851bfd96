"""Who is playing what, and how the evening has gone."""

from __future__ import annotations

from sonnette.scenes.game import NOBODY, PERSON


class Seating:
    def __init__(self, seats: int, game_name: str) -> None:
        self.game_name = game_name
        self.players = [NOBODY] * seats
        self.handicaps = [0] * seats
        # For each game: the evening's wins by seat, and who began its last match.
        self.tallies: dict[str, list[int]] = {}
        self.firsts: dict[str, int] = {}

    def seats_taken(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player != NOBODY]

    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == PERSON]
