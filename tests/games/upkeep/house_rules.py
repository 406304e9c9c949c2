from msgspec.structs import replace

from kit.games import upkeep


class Doubled(upkeep.Game, frozen=True):
    """The Goal counts twice, on a short chain, and a thrifty turn is the one that carries over."""

    name = "upkeep-doubled"

    @property
    def dice(self):
        return (2, 4, 6, 8, 9)

    def outcome(self, goal, temptation):
        return 2 * goal - temptation

    def carries(self, opulent):
        return not opulent


class Dear(upkeep.Game, frozen=True):
    """A step for each level, at a rising price, and never more than two."""

    name = "upkeep-dear"

    def allowance(self, level):
        return level

    def cost(self, sheet, steps):
        return sheet.ante * steps**2

    def most_steps(self, sheet):
        return min(2, super().most_steps(sheet))


class OnCredit(upkeep.Game, frozen=True):
    """The Ante takes what the purse has, and is never lost for want of money."""

    name = "upkeep-on-credit"

    def ante_payment(self, sheet):
        return min(sheet.ante, sheet.purse)


class Sober(upkeep.Game, frozen=True):
    """A won Ante lowers the Temptation, one Bid reaches the top of the chain, and purchases are never mixed."""

    name = "upkeep-sober"

    def after_ante(self, sheet, won):
        return sheet.goal_die, self.dice[0] if won else sheet.temptation_die

    def room(self, goal, temptation):
        up, down = super().room(goal, temptation)
        return min(up, 1), down

    def splits(self, goal, temptation, steps):
        return [split for split in super().splits(goal, temptation, steps) if not all(split)]

    def after_bids(self, goal, temptation, bids, indulgences):
        goal, temptation = super().after_bids(goal, temptation, bids, indulgences)
        return self.dice[-1] if bids else goal, temptation


class SecondTry(upkeep.Game, frozen=True):
    """A tie is rolled again, once."""

    name = "upkeep-second-try"

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return super().play(state, seat, move, dice) if step.outcome == 0 else step


class BestOfFive(upkeep.Game, frozen=True):
    """The best of five rolls counts, which is too many ways to explore."""

    name = "upkeep-best-of-five"

    def play(self, state, seat, move, dice):
        steps = [upkeep.Game.play(self, state, seat, move, dice) for _ in range(5)]
        return max(steps, key=lambda step: step.outcome or 0)


class Veteran(upkeep.Game, frozen=True):
    """From level 3 a roll has +3, and an opulent one a further +1 for each Bid. Every purchase has 5 gp back."""

    name = "upkeep-veteran"

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        if not isinstance(move, upkeep.Roll) or state.sheets[seat].level < 3:
            return step
        lead, sheet = step.outcome + 3 + move.opulent * move.bids, step.state.sheets[seat]
        results = {**step.state.results, seat: replace(step.state.results[seat], difference=lead)}
        purse = sheet.purse + 5 * bool(move.bids + move.indulgences)
        after = replace(step.state, results=results, sheets={**state.sheets, seat: replace(sheet, purse=purse)})
        return replace(step, state=after, outcome=lead)
