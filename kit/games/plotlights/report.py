"""What the after-game report tells of this game."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit import lab
from kit.core import counted
from kit.games import plotlights
from kit.games.plotlights.rules.words import rolls_by_face
from kit.lab.reports.reader import Pairs, Section, Tally
from kit.table import Turn


class Reader(lab.Reader):
    about_luck = (
        "Each roll is set against the chance of success that it had, with its target, modifier, edge and cards. Rolls "
        "with no target or a secret one are left out, as are the table's own."
    )
    spotlit, about_spotlight = "Rolls", "Each player's share of the rolls."

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.gifts, self.used, self.saved = Pairs(), Tally(), Tally()
        self.unjudged = 0

    def playing(self, view: plotlights.State) -> Iterable[str]:
        return view.ring

    def holdings(self, game: Any, view: plotlights.State) -> Mapping[str, int]:
        return {key: len(view.hand(key)) for key in view.ring}

    def read(self, turn: Turn) -> None:
        seat, game = turn.entry.seat, plotlights.Game.given(turn.game)
        if not isinstance(turn.move, plotlights.Roll | plotlights.Spend | plotlights.EndTurn):
            return
        # A gift counts once it can no longer be called off: at its roll, or when the turn ends without one.
        for key, roll in turn.before.rolls.items():
            if key not in turn.after.rolls or turn.after.rolls[key].number != roll.number:
                self.gifts.update({(giver, key): len(cards) for giver, cards in roll.gifts.items()})
        if isinstance(turn.move, plotlights.Roll | plotlights.Spend):
            self.spotlight[seat] += 1
            self.used[seat] += turn.move.cards
        # Even the GM's report is made to be passed round, and one roll's odds would tell its target.
        last = turn.after.last
        if isinstance(turn.move, plotlights.Roll) and last and last.terms.public.target is not None:
            self.weigh(seat, turn, self.explored(turn), ["success"])
            if last.cards and last.outcome == "success":
                if self.same_rules(turn) and rolls_by_face(game):
                    self.saved[seat] += game.outcome(last.face, last.terms, 0) != "success"
                else:
                    self.unjudged += 1

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        yield self.over_time("Cards over time", "The cards in front of each player, face up or down.", "Cards")
        about = "Gifts that went back, because their roll was called off, are not counted."
        yield self.between("Who gave to whom", about, self.gifts, ("Giver", "Receiver", "Cards"))
        about = "A roll is saved when it would not have succeeded without its cards. That needs a public target."
        series = {"Cards used": self.used, "Rolls saved": self.saved}
        if self.unjudged:
            del series["Rolls saved"]
            about = f"Rolls saved are not counted: today's rules cannot judge {counted(self.unjudged, 'roll')} again."
        yield self.tallied("What the cards bought", about, "Number", series, self.players)
