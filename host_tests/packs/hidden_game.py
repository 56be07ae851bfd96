"""A game with secrets under names that no check could guess."""

from sonnette.sdk import A, Game, Match, tr


class Purses(Match):
    def __init__(self, saved, rng):
        super().__init__(saved["who"], saved["who"][0], rng)
        self.state = saved
        self.winners = [self.first] if saved["left"] == 0 else []

    def act(self, seat, action, now):
        if not self.winners:
            self.state["left"] -= 1
            self.winners = [self.first] if self.state["left"] == 0 else []
            self.events.append(("spent", seat))

    def view(self, seat):
        coins = self.state["zzz"]
        return self.state["left"], [] if seat is None else coins[str(seat)]

    def save(self):
        return dict(self.state)


class Hidden(Game):
    has_secrets = True

    def deal(self, seats, rng, last_first):
        coins = {str(seat): [rng.between(10, 99), rng.between(10, 99)] for seat in seats}
        vault = [rng.between(10, 99) for _ in range(3)]
        return self.restore({"who": seats, "left": 20, "zzz": coins, "vault": vault}, rng)

    def restore(self, saved, rng):
        self.match = Purses(saved, rng)
        return self.match

    def press(self, seat, button, at, look):
        return (1,) if button == A else None

    def draw(self, page, seat, view):
        page.text(str(view[0]), 160, 60)
        page.text(str(sum(view[1])), 160, 120)

    def lessons(self):
        return [(tr("Spend."), lambda page: None)]


GAME = Hidden
