"""Draws a purse, the party, a roll and the chart of Goal minus Temptation."""

from collections.abc import Sequence
from fractions import Fraction

from kit.core import BadInput, Odds, TooLarge, figures, listed, percent, signed
from kit.core.game import overrides
from kit.core.html import Html, h
from kit.core.pieces import die, grid, tray
from kit.games.upkeep.chances import SIDES, UNNAMED, Spread, tone
from kit.games.upkeep.rules.game import Game, must_be_played
from kit.games.upkeep.rules.state import Band, Sheet, State
from kit.games.upkeep.rules.words import goal_of, money, purchase, span, verdict
from kit.table import Entry
from kit.ui import Moment
from kit.ui.odds_bar import NO_ODDS, figure

_HATCHES = ("", "/", ".", "-", "x")
"""Tell bands of one colour apart."""


def purse(name: str, sheet: Sheet) -> Html:
    facts = h("span.pk-muted", f" · level {sheet.level} · Ante {money(sheet.ante)} ")
    held = h("b.up-held", h("i.up-coin"), h("span.pk-unseen", "purse "), money(sheet.purse))
    return h("p.up-purse", h("span", h("b", name), facts), held)


def party(view: State) -> Html:
    def row(key: str, sheet: Sheet) -> list[object]:
        result = view.results.get(key)
        dice = result or sheet
        interests = f"{goal_of(sheet)} d{dice.goal_die} against {sheet.temptation} d{dice.temptation_die}"
        rolled = result and [h("b", signed(result.difference)), " ", h("span.up-band", view.band(result.difference))]
        who = [view.name(key), h("p.pk-muted", f"Level {sheet.level} · {interests}")]
        return [who, money(sheet.purse), rolled or h("span.pk-muted", "to roll")]

    rows = (row(key, sheet) for key, sheet in view.sheets.items())
    return h("div.up-party", grid(["Character", "Purse", "Result"], rows, f"The party, in turn {view.turn}"))


def roll(game: Game, view: State, key: str | None) -> Html | None:
    if key not in view.results:
        return None
    result, sheet, band = view.results[key], view.sheets[key], view.band(view.results[key].difference)
    subtracts = not overrides(game, Game, "outcome") and result.faces[0] - result.faces[1] == result.difference
    dice = [
        die(result.faces[0], result.goal_die, tone="good", key=f"goal {view.turn} {key}"),
        h("b.up-minus", "−" if subtracts else "and"),
        die(result.faces[1], result.temptation_die, tone="bad", key=f"temptation {view.turn} {key}"),
    ]
    bought = f", after {purchase(result.bids, result.indulgences)}" if result.bids or result.indulgences else ""
    told = f"{view.name(key)}: {sheet.goal} {'minus' if subtracts else 'against'} {sheet.temptation}{bought}"
    headline = h("b", signed(result.difference)), h("h3", band or _side(result.difference))
    means = h("p.up-means", f"{verdict(sheet, result.difference)} {view.name(key)}, tell us how.", role="status")
    shown = tray(dice, headline), means, h("p.pk-muted", told)
    return h("div.up-result.pk-felt", shown, cls=f"pk-{tone(result.difference)}")


def _side(result: int) -> str:
    return next(band.name for band in SIDES if band.holds(result))


def moment(entry: Entry) -> Moment | None:
    if not entry.dice or not isinstance(entry.outcome, int):
        return None
    headline = f"{entry.name}: {signed(entry.outcome)}, {_side(entry.outcome)}"
    return Moment("roll", headline, tone(entry.outcome).replace("plain", ""), detail=entry.lines[-1].text)


def no_odds(refusal: BadInput) -> Html:
    return h("p.pk-odds.pk-muted", NO_ODDS if isinstance(refusal, TooLarge) else f"No odds here. {refusal}")


def band_figures(spread: Spread, bands: Sequence[Band]) -> Html | None:
    if not bands:
        return None
    shares = spread.in_bands(bands)
    return figure(f"{listed(f'{band.name} {percent(shares[band.name])}' for band in bands)}.", shares)


def _bars(name: str, chances: Odds[int, Fraction], results: Sequence[int]) -> figures.Trace:
    shown = [chances[result] for result in results]
    tones = map(chances.tone, results)
    return figures.bars(name, results, map(float, shown), tones=tones, labels=map(percent, shown))


def distribution(
    spread: Spread, free: Spread | None, bands: Sequence[Band], rolled: int | None = None
) -> figures.Figure:
    """Bars for a roll, a set for each band, under the outline of the `free` roll that costs nothing."""
    game, dice, chances = spread.game, spread.dice, spread.odds()
    traces = [] if bands else [_bars(f"d{dice[0]} against d{dice[1]}", chances, list(chances)) | {"showlegend": False}]
    if bands:
        shares = spread.in_bands(bands)
        groups = [(band.name, f" ({span(band)})", [each for each in chances if band.holds(each)]) for band in bands]
        groups.append((UNNAMED, "", [each for each in chances if not any(band.holds(each) for band in bands)]))
        for at, (name, results_named, results) in enumerate(groups):
            if results:
                colour = figures.TONES[shares.tone(name)]
                marker = {"color": colour, "pattern": {"shape": _HATCHES[at % len(_HATCHES)], "fillmode": "overlay"}}
                label = f"{name}{results_named}: {percent(shares[name])}"
                traces.append(_bars(label, chances, results) | {"marker": marker, "width": 0.86})
    if free:
        plain = free.odds()
        ends = sorted({result + step for result in plain for step in (-1, 0, 1)})
        heights = [plain[result] for result in ends]
        labels = map(percent, heights)
        traces.append(
            figures.line(
                "Spending nothing", ends, map(float, heights), index=2, tone="info", labels=labels, shape="hvh"
            )
        )
    height = 240 + 20 * len(traces) * bool(bands)
    changed = overrides(game, Game, "outcome") or must_be_played(game)
    axis = "The result, by a house rule" if changed else "Goal minus Temptation"
    chart = figures.figure(traces, x=axis, percent=True, mark=rolled, height=height)
    chart["layout"] |= {"barmode": "overlay", "showlegend": True}
    width = max(chances) - min(chances) + 1
    chart["layout"]["xaxis"] |= {"dtick": 1 if width < 10 else 2 if width < 20 else None, "tickangle": 0}
    return chart
