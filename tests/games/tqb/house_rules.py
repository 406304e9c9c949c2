from kit.games import tqb


class Totals(tqb.Game, frozen=True):
    name = "tqb-totals"

    def outcome(self, pool):
        return "victory" if sum(pool.shown) >= 10 else "defeat"


class HouseCut(tqb.Game, frozen=True):
    """The GM keeps every spent die."""

    name = "tqb-house-cut"

    def split(self, spent, harmed):
        return 0, spent


class FreeDie(tqb.Game, frozen=True):
    """Every roll has one die more than was paid for."""

    name = "tqb-free-die"

    def play(self, state, seat, move, dice):
        class OneMore:
            def pool(self, count):
                return dice.pool(count + 1)

        return super().play(state, seat, move, OneMore())
