"""The forms that change a sheet, the dice chain and the bands."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from kit.core import BadInput
from kit.core.html import h
from kit.core.pieces import grid
from kit.core.words import quoted
from kit.games.upkeep.rules.game import CHAINS
from kit.games.upkeep.rules.moves import Amend, SetBands, SetSheet
from kit.games.upkeep.rules.state import Band, State
from kit.games.upkeep.rules.words import pays_ante, span
from kit.table import ChangeRulings
from kit.ui import Panel
from kit.ui.kept import holds_an_entry


def for_a_character(panel: Panel, view: State, label: str, keys: Iterable[str], form: Callable[[str], Any]) -> Any:
    """A choice of character, at first the one in play, over the `form` for whichever is chosen."""
    options = [(view.name(key), key) for key in keys]
    if not options:
        return None
    whose = panel.select(label, options, panel.playing)
    controls = panel.part(label, partial(form, whose.value), about=whose.value)
    # A half-filled form stays with its character as the turn goes round.
    whose.entered |= any(map(holds_an_entry, controls))
    return [len(options) > 1 and whose, controls]


def sheet(panel: Panel, view: State) -> Any:
    """The sheet of one of this screen's seats, or for the GM anyone's."""
    mine = [key for key in view.sheets if key in panel.screen.playable]
    return panel.column(for_a_character(panel, view, "Sheet of", mine, partial(_sheet, panel, view)), cls="pk-form")


def _sheet(panel: Panel, view: State, key: str) -> Iterator[Any]:
    now, result = view.sheets[key], view.results.get(key)
    dice = [(f"d{sides}", sides) for sides in panel.game.dice]
    fields = {
        "level": panel.number("Level", now.level),
        "ante": panel.number("Price of the Ante", now.ante),
        "purse": panel.number("Purse" if pays_ante(panel.game) else "Purse after the Ante", now.purse, key="Purse"),
        "goal": panel.text("Goal", now.goal),
        "goal_die": panel.select("Goal die", dice, now.goal_die),
        "temptation": panel.text("Temptation", now.temptation),
        "temptation_die": panel.select("Temptation die", dice, now.temptation_die),
    }
    opulent = panel.toggle("That turn was opulent", result.opulent) if result and panel.is_gm else None
    amends = panel.is_gm and (bool(result) or key != panel.playing)

    def edit() -> SetSheet | Amend:
        parts = {part: field.value for part, field in fields.items()}
        return Amend(key, opulent=opulent.value if opulent else None, **parts) if amends else SetSheet(**parts)

    controls, saved = tuple(fields.values()), partial(panel.say, "The sheet is saved.", "good")
    save = panel.move_button(
        "Save the sheet", edit, *controls, opulent, tone="primary", dim=False, by_gm=amends, seat=key, then=saved
    )
    yield [controls[:3], controls[3:5], controls[5:], (opulent, save)]


def chain(panel: Panel) -> Iterator[Any]:
    """Changes the rulings `chain` and `starting_die` together, since each must fit the other."""
    game, chains = panel.game, [*((name.capitalize(), name) for name in CHAINS), ("Your own", "own")]
    yield (which := panel.choice("Dice chain", chains, game.chain if game.chain in CHAINS else "own"))
    own = panel.text("Dice, smallest first", " ".join(map(str, game.dice)), "4 6 8 12")
    start = panel.number("Starting die", game.starting_die)

    def ruling() -> ChangeRulings:
        return ChangeRulings({"chain": own.value if which.value == "own" else which.value, "starting_die": start.value})

    use = panel.move_button("Use this chain", ruling, which, own, start, dim=False, by_gm=True)
    yield panel.form_row(which.value == "own" and own, start, use)


def bands(panel: Panel, view: State) -> Iterator[Any]:
    """Adds and removes the GM's bands."""

    def row(band: Band) -> list[object]:
        rest = SetBands(tuple(other for other in view.bands if other != band))
        shown = "Remove", h("span.pk-unseen", f" {band.name}")
        return [band.name, span(band), panel.taps.move(f"Remove {band.name}", rest, "quiet", content=shown, by_gm=True)]

    def added() -> SetBands:
        return SetBands((*panel.seat.view.bands, Band(name.value, _end(least.value), _end(most.value))))

    none = h("p.pk-muted", "What a result means is yours to say. Name a range, and the chart shows its chance.")
    table = h("div.up-prices.up-bands", grid(["Band", "Results", "Change"], map(row, view.bands)))
    yield panel.board("bands", table if view.bands else none)
    name = panel.text("Name of the band")
    least, most = panel.text("From", hint="No lower end"), panel.text("To", hint="No upper end")
    add = panel.move_button("Add the band", added, name, least, most, dim=False, by_gm=True)
    yield panel.form_row(name, least, most, add)


def _end(text: str) -> int | None:
    word = text.strip().replace("−", "-")
    try:
        return int(word) if word else None
    except ValueError:
        raise BadInput(f"A band ends at a whole number, or is left blank, not {quoted(text)}.") from None
