"""What the after-game report tells of this game."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit import lab
from kit.games import quiver
from kit.games.quiver.chances.seated import dice_of
from kit.games.quiver.rules.sheet import UNCONSCIOUS
from kit.lab.reports.reader import Section, Tally
from kit.table import Turn


class Reader(lab.Reader):
    scores = "Good results"
    about_luck = (
        "A good result is a pool or a push that succeeds, an attack that hits, an adversary's attack that does not, "
        "or a wound roll that leaves the character standing."
    )
    spotlit, about_spotlight = "Deeds", "Each seat's share of the Actions, spells, attacks and Maneuvers."

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.pushes, self.wounds, self.lost = Tally(), Tally(), Tally()
        self.under_old_rules = self.skipped = False

    def take(self, turn: Turn) -> None:
        self.under_old_rules = not self.same_rules(turn)
        self.skipped |= self.under_old_rules
        super().take(turn)

    def playing(self, view: quiver.State) -> Iterable[str]:
        return [key for key in view.keys if key != view.gm or key in view.characters]

    def holdings(self, game: Any, view: quiver.State) -> Mapping[str, int]:
        if self.under_old_rules:
            return {}
        rolling = [key for key in view.keys if key in view.characters or key in view.burdens]
        return {key: dice for key in rolling if (dice := dice_of(game, view, key, quiver.Reaction())) is not None}

    def read(self, turn: Turn) -> None:
        seat, move = turn.entry.seat, turn.move
        self.spotlight[seat] += isinstance(move, quiver.Action | quiver.Cast | quiver.Attack | quiver.Maneuver)
        self.pushes[seat] += isinstance(move, quiver.Push)
        self.lost[seat] += isinstance(move, quiver.Break | quiver.RollLoss)
        match move:
            case quiver.Attack():
                self.weigh(seat, turn, self.explored(turn), ["crit", "hit"])
            case quiver.Strike(_, who):
                self.weigh(turn.before.whose(who), turn, self.explored(turn), ["graze", "retaliation"])
            case quiver.RollWound():
                self.wounds[seat] += 1
                self.weigh(seat, turn, self.explored(turn), range(UNCONSCIOUS))
            case _ if turn.entry.outcome in ("success", "failure"):
                self.weigh(seat, turn, self.explored(turn), ["success"])
        self.spotlight = +self.spotlight

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        about = "The dice that each character had for a Reaction roll, under the rules then in force."
        about += " It starts where the rules' code was last edited." if self.skipped else ""
        yield self.over_time("Pools over time", about, "Dice")
        series = {"Pushes": +self.pushes, "Wounds": +self.wounds, "Items lost": +self.lost}
        about = "Items lost are those broken to make room, or destroyed by a wound."
        yield self.tallied("What it cost", about, "Number", series, self.players)
