"""Small changes to each judgement, for the odds and the words to follow."""

from msgspec.structs import replace

from kit.games import plotlights


class Heroic(plotlights.Game, frozen=True, kw_only=True):
    """A point a card, on anything but a check. A 2 fumbles as well, and a 20 counts as 25."""

    name = "plotlights-heroic"

    def bonus(self, cards):
        return cards

    def wasted(self, cards):
        return False

    def helps(self, roll):
        return roll != "check"

    def total(self, face, terms, cards):
        return super().total(25 if face == 20 else face, terms, cards)

    def outcome(self, face, terms, cards):
        return "fumble" if face <= 2 else "success" if self.total(face, terms, cards) >= terms.target else "failure"


class Thrifty(plotlights.Game, frozen=True, kw_only=True):
    """Only pairs are used, no more than four cards at once, and any gift may be kept."""

    name = "plotlights-thrifty"

    def usable(self, state, seat):
        return super().usable(state, seat)[:4]

    def bound(self, state, seat):
        return []

    def spendable(self, state, seat, roll):
        return [count for count in super().spendable(state, seat, roll) if count % 2 == 0]


class SecondChance(plotlights.Game, frozen=True, kw_only=True):
    """A fumble is rolled again, once."""

    name = "plotlights-second-chance"

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return super().play(state, seat, move, dice) if step.outcome == "fumble" else step


class Favoured(plotlights.Game, frozen=True, kw_only=True):
    """B adds 3 to every roll, and anyone adds 1 for each heart in their hand."""

    name = "plotlights-favoured"

    def play(self, state, seat, move, dice):
        if isinstance(move, plotlights.Roll):
            more = 3 * (seat == "B") + sum(card.face.endswith("♥") for card in state.hand(seat))
            move = replace(move, modifier=(move.modifier or 0) + more)
        return super().play(state, seat, move, dice)
