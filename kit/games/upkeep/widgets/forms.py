"""The bid slider's folded parts: the sheet, the price list, the chain and the bands."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from kit.core import BadInput, percent, signed
from kit.core.html import h
from kit.core.pieces import grid
from kit.core.words import quoted
from kit.games.upkeep.chances import Bidding, Split
from kit.games.upkeep.rules.game import CHAINS
from kit.games.upkeep.rules.moves import Amend, SetBands, SetSheet
from kit.games.upkeep.rules.state import Band, State
from kit.games.upkeep.rules.words import pays_ante, purchase, span
from kit.games.upkeep.widgets.drawing import price
from kit.games.upkeep.widgets.whose import Whose
from kit.table import ChangeRulings
from kit.ui import Actions, Choice, Column, Form, MoveButton, Number, Panel, Row, Select, Stepper, Text, Toggle, show
from kit.ui.drafts import reset
from kit.ui.odds_bar import figure


class SheetForm(Column):
    """The sheet of one of this screen's seats, or for the GM anyone's."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.opulent = Toggle("That turn was opulent")
        self.fields: dict[str, Any] = {
            "level": Number("Level"),
            "ante": Number("Price of the Ante"),
            "purse": Number("Purse after the Ante"),
            "goal": Text("Goal"),
            "goal_die": Select("Goal die"),
            "temptation": Text("Temptation"),
            "temptation_die": Select("Temptation die"),
        }
        self.save = MoveButton(panel, "Save the sheet", self._edit, "primary", then=self._saved)
        self._entries = (*self.fields.values(), self.opulent)
        self.whose = Whose(panel, "Sheet of", *self._entries)
        fields = list(self.fields.values())
        rows = Row(*fields[:3]), Row(*fields[3:5]), Row(*fields[5:]), Row(self.opulent, self.save)
        super().__init__(self.whose, *rows, cls="pk-form")

    def draw(self, view: State) -> None:
        panel = self._panel
        playable = panel.screen.playable
        key = self.whose.draw(view, (key for key in view.sheets if key in playable))
        sheet, result = view.sheets[key], view.results.get(key)
        self.fields["purse"].description = "Purse" if pays_ante(panel.game) else "Purse after the Ante"
        if not show(self.opulent, result and panel.is_gm):
            reset(self.opulent)
        amends = panel.is_gm and (bool(result) or key != panel.playing)
        self.save.action = self.save.action._replace(by_gm=amends, seat=key)
        self.opulent.prefill(bool(result and result.opulent))
        for part, field in self.fields.items():
            if isinstance(field, Select):
                field.offer((f"d{sides}", sides) for sides in panel.game.dice)
            field.prefill(getattr(sheet, part))

    def _edit(self) -> SetSheet | Amend:
        key, parts = self.whose.value, {part: field.value for part, field in self.fields.items()}
        opulent = self.opulent.value if key in self._panel.seat.view.results else None
        return Amend(key, opulent=opulent, **parts) if self.save.action.by_gm else SetSheet(**parts)

    def _saved(self) -> None:
        reset(*self._entries)
        self._panel.say("The sheet is saved.", "good")


class PriceList(Column):
    """The best split for each price, and the cheapest that reaches a chance. `choose` sets the sliders."""

    def __init__(self, panel: Panel, choose: Callable[[int, int], None]) -> None:
        self._panel, self._choose = panel, choose
        self.at_least, self.chance = Number("Aim for a result of at least", 1), Stepper("Chance", 0, 100, 60)
        self.rows = Actions(panel)
        panel.inputs(self.at_least, self.chance)
        super().__init__(self.at_least, self.chance, self.rows)

    def draw(self, bidding: Bidding) -> None:
        aim, wanted = self.at_least.value, self.chance.value
        self.rows.begin()
        if self.at_least.refusal or self.chance.refusal:
            self.rows.draw()
            return
        try:
            splits = bidding.best(aim)
        except BadInput as refusal:
            self.rows.draw(h("p.pk-note.pk-bad", refusal, role="alert"))
            return
        enough = next((split for split in splits if split.chance >= Fraction(wanted, 100)), None)
        split = enough or max(splits, key=lambda split: split.chance)
        way = f"{purchase(split.bids, split.indulgences)}, for {price(bidding.price(split.bids, split.indulgences))}"
        way = f"{way if split.steps else 'to spend nothing'}: {percent(split.chance)}."
        text = f"The cheapest way to {wanted}% is {way}" if enough else f"{wanted}% is out of reach. The best is {way}"
        working = bidding.spread(split.bids, split.indulgences).in_bands([Band(f"{signed(aim)} or more", aim)])

        def row(split: Split) -> list[object]:
            bought = purchase(split.bids, split.indulgences) if split.steps else "Nothing"
            use = self.rows.plain(bought, partial(self._choose, split.bids, split.indulgences), "quiet")
            return [price(bidding.price(split.bids, split.indulgences)), use, percent(split.chance)]

        self.rows.draw(
            figure(text, working), h("div.up-prices", grid(["Price", "Best split", "Chance"], map(row, splits)))
        )


class ChainForm(Column):
    """Changes the rulings `chain` and `starting_die` together, since each must fit the other."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._loaded: object = None
        self.which = Choice("Dice chain", [*((name.capitalize(), name) for name in CHAINS), ("Your own", "own")])
        self.own, self.start = Text("Dice, smallest first", hint="4 6 8 12"), Number("Starting die")
        self.use = MoveButton(panel, "Use this chain", self._ruling, by_gm=True, then=self._used)
        panel.inputs(self.which)
        super().__init__(self.which, Form(self.own, self.start, self.use))

    def _ruling(self) -> ChangeRulings:
        chain = self.own.value if self.which.value == "own" else self.which.value
        return ChangeRulings({"chain": chain, "starting_die": self.start.value})

    def _used(self) -> None:
        reset(self)
        self._loaded = None

    def draw(self, view: State) -> None:
        game = self._panel.game
        if self._loaded != game:
            self._loaded = game
            self.which.prefill(game.chain if game.chain in CHAINS else "own")
            self.own.prefill(" ".join(map(str, game.dice)))
            self.start.prefill(game.starting_die)
        show(self.own, self.which.value == "own")


def _end(text: str) -> int | None:
    word = text.strip().replace("−", "-")
    try:
        return int(word) if word else None
    except ValueError:
        raise BadInput(f"A band ends at a whole number, or is left blank, not {quoted(text)}.") from None


class BandsForm(Column):
    """Adds and removes the GM's bands."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.bands = Actions(panel)
        self.name = Text("Name of the band")
        self.least, self.most = Text("From", hint="No lower end"), Text("To", hint="No upper end")
        self.add = MoveButton(panel, "Add the band", self._added, by_gm=True, then=lambda: reset(self))
        super().__init__(self.bands, Form(self.name, self.least, self.most, self.add))

    def _added(self) -> SetBands:
        band = Band(self.name.value, _end(self.least.value), _end(self.most.value))
        return SetBands((*self._panel.seat.view.bands, band))

    def draw(self, view: State) -> None:
        def row(band: Band) -> list[object]:
            rest = SetBands(tuple(other for other in view.bands if other != band))
            shown = "Remove", h("span.pk-unseen", f" {band.name}")
            remove = self.bands.move(f"Remove {band.name}", rest, "quiet", content=shown, by_gm=True)
            return [band.name, span(band), remove]

        none = h("p.pk-muted", "What a result means is yours to say. Name a range, and the chart shows its chance.")
        self.bands.begin()
        table = h("div.up-prices.up-bands", grid(["Band", "Results", "Change"], map(row, view.bands)))
        self.bands.draw(table if view.bands else none)
