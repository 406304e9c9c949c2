"""What the after-game report tells of this game."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit import lab
from kit.games import tqb
from kit.lab.reports.reader import Pairs, Section
from kit.table import Turn


class Reader(lab.Reader):
    scores = "Victories"
    about_luck = "Each roll is set against its chance of victory, under the rulings then in force."
    spotlit = "Tellings"
    about_spotlight = (
        "Each seat's share of the telling: one for announcing an action, and one for narrating how it ends."
    )

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.rewards, self.punishments = Pairs(), Pairs()

    def holdings(self, game: Any, view: tqb.State) -> Mapping[str, int]:
        return view.pools

    def read(self, turn: Turn) -> None:
        seat, outcome = turn.entry.seat, turn.entry.outcome
        if outcome is not None:
            self.spotlight[turn.before.gm if outcome == "guided" else turn.before.actor] += 1
        match turn.move:
            case tqb.Announce():
                self.spotlight[seat] += 1
            case tqb.Reward() | tqb.Punish():
                # What changed hands, which is less than was asked for when the pool ran out.
                given = turn.after.pools[turn.before.actor] - turn.before.pools[turn.before.actor]
                (self.rewards if given > 0 else self.punishments)[seat, turn.before.actor] += abs(given)
            case tqb.Roll():
                self.weigh(seat, turn, self.explored(turn), ["victory"])

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        yield self.over_time("Pools over time", "Dice that are rolled and not yet shared are in nobody's pool.", "Dice")
        yield self.between("Who rewarded whom", "Dice given to the actor.", self.rewards, ("Giver", "Actor", "Dice"))
        about = "Dice taken from the actor."
        yield self.between("Who punished whom", about, self.punishments, ("Punisher", "Actor", "Dice"))
