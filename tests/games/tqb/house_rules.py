from msgspec.structs import replace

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


class Favoured(tqb.Game, frozen=True):
    """An actor whom anyone has rewarded cannot be defeated, and one who holds over 22 dice always wins."""

    name = "tqb-favoured"

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        if not isinstance(move, tqb.Roll):
            return step
        spared = step.outcome == "defeat" and max(state.verdicts.values(), default=0) > 0
        result = "victory" if state.pools[seat] > 22 else "guided" if spared else step.outcome
        return replace(step, state=replace(step.state, result=result), outcome=result)


class Fickle(tqb.Game, frozen=True):
    """Every move but an announcement also rolls a d2, which changes nothing."""

    name = "tqb-fickle"

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        if not isinstance(move, tqb.Announce):
            dice.roll(2)
        return step
