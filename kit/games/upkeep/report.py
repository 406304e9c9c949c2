"""What the after-game report tells of this game."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit import lab
from kit.games import upkeep
from kit.games.upkeep.rules.words import money
from kit.lab.reports.luck import Trial
from kit.lab.reports.reader import Section, Tally
from kit.table import Turn


class Reader(lab.Reader):
    scores = "Results"
    about_luck = "Each result is set against the odds that it had when it was rolled, after all that was bought."
    spotlit, about_spotlight = "Turns", "Each character's share of the rolls."

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.paid, self.bids, self.indulgences = Tally(), Tally(), Tally()
        self.antes, self.income, self.spending = Tally(), Tally(), Tally()

    def playing(self, view: upkeep.State) -> Iterable[str]:
        return view.sheets

    def holdings(self, game: Any, view: upkeep.State) -> Mapping[str, int]:
        return {key: sheet.purse for key, sheet in view.sheets.items()}

    def read(self, turn: Turn) -> None:
        seat = turn.entry.seat
        if isinstance(turn.move, upkeep.AdjustPurse):
            for key, sheet in turn.after.sheets.items():
                if gained := sheet.purse - turn.before.sheets.get(key, sheet).purse:
                    (self.income if gained > 0 else self.spending)[key] += abs(gained)
        elif isinstance(turn.move, upkeep.Roll) and (result := turn.after.results.get(seat)):
            self.spotlight[seat] += 1
            self.paid[seat] += result.paid
            self.antes[seat] += result.ante_paid
            self.bids[seat] += result.bids
            self.indulgences[seat] += result.indulgences
            if (chances := self.explored(turn)) and isinstance(turn.entry.outcome, int):
                self.count(seat, Trial(turn.entry.outcome, chances))

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        antes = self.antes.total()
        about = f"{money(self.paid.total())} went on Bids and Indulgences. "
        about += f"Another {money(antes)} went on Antes." if antes else "The Ante itself is paid outside this phase."
        bought = {"Bids": self.bids, "Indulgences": self.indulgences}
        yield self.tallied("Money spent", about, "gp", {"Spent, in gp": self.paid}, self.players, **bought)
        if antes or self.income or self.spending:
            about = f"{money(self.income.total())} came in, and {money(self.spending.total())} went on other things."
            flows = {"Income": self.income, "Antes": self.antes, "Other spending": self.spending}
            yield self.tallied("Income and outgoings", about, "gp", flows, self.players)
        yield self.over_time("Purses over time", "Changes made to a sheet show here too.", "gp")
