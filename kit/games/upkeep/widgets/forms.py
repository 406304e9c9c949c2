"""The bid slider's folded parts: the sheet, the price list, the chain and the bands."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from kit.core import BadInput, percent, signed
from kit.core.html import h
from kit.core.pieces import grid
from kit.core.words import quoted
from kit.games.upkeep.chances import Split, band_odds, best_splits, cheapest
from kit.games.upkeep.rules.game import CHAINS, purchase
from kit.games.upkeep.rules.moves import Amend, SetBands, SetSheet
from kit.games.upkeep.rules.sheets import money, span
from kit.games.upkeep.rules.state import Band, Sheet, State
from kit.table import ChangeRulings
from kit.ui import (
    Board,
    Choice,
    Column,
    Form,
    MoveButton,
    Number,
    Panel,
    Row,
    Select,
    Stepper,
    Text,
    Toggle,
    reset,
    show,
)
from kit.ui.odds_bar import figure


class SheetForm(Column):
    """The sheet of the seat in play, or for the GM anyone's."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._playing: str | None = None
        self.whose, self.opulent = Select("Sheet of"), Toggle("That turn was opulent")
        self.fields: dict[str, Any] = {
            "level": Number("Level"),
            "ante": Number("Price of the Ante"),
            "purse": Number("Purse after the Ante"),
            "goal": Text("Goal"),
            "goal_die": Select("Goal die"),
            "temptation": Text("Temptation"),
            "temptation_die": Select("Temptation die"),
        }
        self.save = panel.button("Save the sheet", self._save, "primary")
        self._entries = (*self.fields.values(), self.opulent)
        self.whose.observe(lambda _: reset(*self._entries), "value")
        panel.inputs(self.whose)
        fields = list(self.fields.values())
        rows = Row(*fields[:3]), Row(*fields[3:5]), Row(*fields[5:]), Row(self.opulent, self.save)
        super().__init__(self.whose, *rows, cls="pk-form")

    def draw(self, view: State) -> None:
        panel = self._panel
        keys = [key for key in view.sheets if panel.is_gm or key == panel.playing]
        turned, self._playing = self._playing != panel.playing, panel.playing
        # A half-edited sheet stays with its character as the turn goes round.
        editing = any(entry.entered for entry in self._entries)
        self.whose.entered |= editing
        self.whose.offer(((view.name(key), key) for key in keys), panel.playing if turned and not editing else None)
        show(self.whose, len(keys) > 1)
        sheet, result = view.sheets[self.whose.value], view.results.get(self.whose.value)
        if not show(self.opulent, result):
            reset(self.opulent)
        self.opulent.prefill(bool(result and result.opulent))
        for part, field in self.fields.items():
            if isinstance(field, Select):
                field.offer((f"d{sides}", sides) for sides in panel.game.dice)
            field.prefill(getattr(sheet, part))

    def _save(self) -> None:
        panel, key = self._panel, self.whose.value
        parts = {part: field.value for part, field in self.fields.items()}
        rolled = key in panel.seat.view.results
        own = key == panel.playing and not rolled
        move = SetSheet(**parts) if own else Amend(key, opulent=self.opulent.value if rolled else None, **parts)
        if panel.play(move, by_gm=not own):
            reset(*self._entries)
            panel.refresh()
        panel.say("The sheet is saved.", "good")


class PriceList(Column):
    """The best split for each price, and the cheapest that reaches a chance. `choose` sets the sliders."""

    def __init__(self, panel: Panel, choose: Callable[[int, int], None]) -> None:
        self._panel, self._choose = panel, choose
        self._splits: list[Split] = []
        self.at_least, self.chance = Number("Aim for a result of at least", 1), Stepper("Chance", 0, 100, 60)
        self.rows = Board(on_pick=panel.guard(self._use))
        panel.inputs(self.at_least, self.chance)
        super().__init__(self.at_least, self.chance, self.rows)

    def _use(self, price: str) -> None:
        for split in self._splits:
            if str(split.steps) == price:
                self._choose(split.bids, split.indulgences)

    def draw(self, sheet: Sheet, free: tuple[int, int]) -> None:
        game, aim, wanted = self._panel.game, self.at_least.value, self.chance.value
        if self.at_least.refusal or self.chance.refusal:
            self.rows.draw()
            return
        asked = (*free, game.most_steps(sheet))
        try:
            self._splits = best_splits(*asked, at_least=aim, game=game)
        except BadInput as refusal:
            self.rows.draw(h("p.pk-note.pk-bad", refusal, role="alert"))
            return
        enough = cheapest(*asked, Fraction(wanted, 100), at_least=aim, game=game)
        split = enough or max(self._splits, key=lambda split: split.chance)
        way = f"{purchase(split.bids, split.indulgences)}, for {money(game.cost(sheet, split.steps))}"
        way = f"{way if split.steps else 'to spend nothing'}: {percent(split.chance)}."
        text = f"The cheapest way to {wanted}% is {way}" if enough else f"{wanted}% is out of reach. The best is {way}"
        working = band_odds(split.goal, split.temptation, [Band(f"{signed(aim)} or more", aim)], game=game)

        def row(split: Split) -> list[object]:
            bought = purchase(split.bids, split.indulgences) if split.steps else "Nothing"
            use = h("button.pk-button.pk-quiet", bought, type="button", data_pick=split.steps)
            return [money(game.cost(sheet, split.steps)), use, percent(split.chance)]

        self.rows.draw(
            figure(text, working), h("div.up-prices", grid(["Price", "Best split", "Chance"], map(row, self._splits)))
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
        self.bands = Board(on_pick=panel.guard(self._remove))
        self.name = Text("Name of the band")
        self.least, self.most = Text("From", hint="No lower end"), Text("To", hint="No upper end")
        self.add = MoveButton(panel, "Add the band", self._added, by_gm=True, then=lambda: reset(self))
        super().__init__(self.bands, Form(self.name, self.least, self.most, self.add))

    def _added(self) -> SetBands:
        band = Band(self.name.value, _end(self.least.value), _end(self.most.value))
        return SetBands((*self._panel.seat.view.bands, band))

    def _remove(self, name: str) -> None:
        kept = tuple(band for band in self._panel.seat.view.bands if band.name != name)
        self._panel.play(SetBands(kept), by_gm=True)

    def draw(self, view: State) -> None:
        def row(band: Band) -> list[object]:
            label = f"Remove {band.name}"
            remove = h(
                "button.pk-button.pk-quiet.pk-move", "Remove", type="button", data_pick=band.name, aria_label=label
            )
            return [band.name, span(band), remove]

        none = h("p.pk-muted", "What a result means is yours to say. Name a range, and the chart shows its chance.")
        self.bands.draw(
            h("div.up-prices.up-bands", grid(["Band", "Results", "Change"], map(row, view.bands)))
            if view.bands
            else none
        )
