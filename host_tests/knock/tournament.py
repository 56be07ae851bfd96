"""Seeded deals between bots. `python -m host_tests.knock.tournament` prints the manual's table.

It also runs on MicroPython, to compare the two interpreters.
"""

from sonnette.games.rng import Rng
from sonnette.packs.knock.bot import KnockBot
from sonnette.packs.knock.deal import DRAW, KNOCK, PLAY, Deal
from sonnette.packs.knock.rules import plays_topped_by

RANDOM = "random"
NEVER_KNOCKS = "random, never knocking"
PAIRINGS = ((3, 2), (2, 1), (1, RANDOM), (1, NEVER_KNOCKS))


class RandomPlayer:
    def __init__(self, rng, knocks):
        self.rng = rng
        self.knocks = knocks

    def plan(self, view, now):
        plays = [p for top in view.hand for p in plays_topped_by(top, view.hand, view.pile)]
        moves = [(PLAY, tuple(cards)) for cards in plays] or [(DRAW,)]
        moves += [(KNOCK,)] * self.knocks
        return now, moves[self.rng.below(len(moves))]


def player(kind, seat, rng):
    if isinstance(kind, int):
        return KnockBot(seat, kind, rng)
    return RandomPlayer(rng, kind == RANDOM)


def play_out(deal, kinds, rng):
    players = {seat: player(kind, seat, rng.fork()) for seat, kind in zip(deal.seats, kinds)}  # noqa: B905
    while not deal.winners:
        seat = deal.turn
        action = players[seat].plan(deal.view(seat), 0)[1]
        assert deal.fault(seat, action) is None
        deal.act(seat, action, 0)
        assert len(deal.moves) < 2000
    return deal


def seeded_deal(kinds, seed):
    rng, seats = Rng(seed), list(range(len(kinds)))
    return play_out(Deal.dealt(seats, rng, seed % len(seats)), kinds, rng)


def share_won(one, other, seats, deals=1000):
    """The two kinds sit alternately, and each seat goes first in turn. Shared wins are split."""
    won = 0
    for seed in range(deals):
        winners = seeded_deal([one, other] * (seats // 2), seed).winners
        won += sum(seat % 2 == 0 for seat in winners) / len(winners)
    return won / deals


if __name__ == "__main__":
    for one, other in PAIRINGS:
        shares = " | ".join(f"{share_won(one, other, seats):.1%}" for seats in (2, 4, 6))
        print(f"| {one} against {other} | {shares} |")
