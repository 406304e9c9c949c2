"""What a purchase costs, and what else the money would buy."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from kit.core import BadInput, counted, percent, signed
from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.games.upkeep.chances import SIDES, Bidding, Split
from kit.games.upkeep.rules.state import Band
from kit.games.upkeep.rules.words import money, purchase
from kit.ui import Panel
from kit.ui.odds_bar import figure

_QUESTIONS = "Did you win the Ante, your opening gamble? Were you opulent? "


def _price(amount: int | None) -> str:
    return "a price that the house rule sets" if amount is None else money(amount)


def roll_label(bidding: Bidding, bought: tuple[int, ...]) -> str:
    if (cost := bidding.price(*bought)) is None:
        return "Pay and roll"
    cost += bidding.ante or 0
    return f"Pay {money(cost)} and roll" if cost else "Roll, spending nothing"


def _why_no_more(bidding: Bidding, steps: int) -> str:
    """Always about the next step, so that it cannot be read as refusing the purchase in hand."""
    game, sheet = bidding.game, bidding.sheet
    if steps >= game.allowance(sheet.level):
        most = f"{counted(steps, 'step')}, so that is the most"
        return f"Level {sheet.level} allows {most if steps else 'no steps'}."
    cost, left = game.cost(sheet, steps + 1), sheet.purse - (bidding.ante or 0)
    if cost <= left:
        return "A house rule allows no further step."
    has = f"{bidding.state.name(bidding.seat)} has {money(left)}{' after the Ante' if bidding.ante else ''}"
    return f"{'Another step would make it' if steps else 'A step would cost'} {money(cost)}, and {has}."


def limits(bidding: Bidding, bought: tuple[int, ...], carries: bool, asks: bool) -> Html:
    """What is spent, and why no more can be. With `asks`, it first puts the turn's two questions in words."""
    sheet, ante, cost = bidding.sheet, bidding.ante, bidding.price(*bought)
    notes = [f"Spending {money(cost)} leaves {money(sheet.purse - cost - (ante or 0))}."] if cost else []
    if sheet.goal and (refusal := bidding.game.check(bidding.state, bidding.seat, bidding.move(*bought))):
        notes = [refusal]
    elif sum(bought) >= bidding.most:
        notes.append(_why_no_more(bidding, sum(bought)))
    if not notes:
        prices = {bidding.price(1, 0), bidding.price(0, 1)}
        notes = [f"A step costs {_price(prices.pop() if len(prices) == 1 else None)}."]
    asks = asks and ante is not None and not (any(bought) or carries)
    if ante != 0:
        notes.insert(0, f"The Ante takes {money(ante)}." if ante else "The purse cannot pay the Ante, so it is lost.")
    if carries and sheet.goal:
        notes.append(f"{sheet.goal} will be the next Temptation.")
    return h("p.pk-muted.up-limits", asks and h("span.up-asks", _QUESTIONS), " ".join(notes))


def better_purchases(bidding: Bidding, bought: tuple[int, ...]) -> list[Html]:
    """Those that give a better chance for as many steps, or one more."""
    advice = []
    now = bidding.spread(*bought).chance(SIDES[0])
    with suppress(BadInput):
        for split in bidding.best():
            if split.steps - sum(bought) in (0, 1) and split.chance > now:
                cost = bidding.price(split.bids, split.indulgences)
                same = cost is not None and cost == bidding.price(*bought)
                price = "the same price" if same else _price(cost)
                text = f"{purchase(split.bids, split.indulgences)}: {percent(split.chance)} ahead, for {price}."
                advice.append(figure(text, bidding.spread(split.bids, split.indulgences).in_bands()))
    return advice


def price_list(panel: Panel, bidding: Bidding) -> Iterator[Any]:
    """The best split for each price, and the cheapest that reaches a chance. A tap on one sets the sliders."""
    yield (aim := panel.number("Aim for a result of at least", 1))
    yield (chance := panel.stepper("Chance", 0, 100, 60))
    if not (aim.refusal or chance.refusal):
        yield panel.board("prices", _prices(panel, bidding, aim.value, chance.value))


def _prices(panel: Panel, bidding: Bidding, aim: int, wanted: int) -> list[Html]:
    try:
        splits = bidding.best(aim)
    except BadInput as refusal:
        return [h("p.pk-note.pk-bad", refusal, role="alert")]
    enough = next((split for split in splits if split.chance >= Fraction(wanted, 100)), None)
    split = enough or max(splits, key=lambda split: split.chance)
    way = f"{purchase(split.bids, split.indulgences)}, for {_price(bidding.price(split.bids, split.indulgences))}"
    way = f"{way if split.steps else 'to spend nothing'}: {percent(split.chance)}."
    text = f"The cheapest way to {wanted}% is {way}" if enough else f"{wanted}% is out of reach. The best is {way}"
    working = bidding.spread(split.bids, split.indulgences).in_bands([Band(f"{signed(aim)} or more", aim)])

    def row(split: Split) -> list[object]:
        bought = split.bids, split.indulgences
        label = purchase(*bought) if split.steps else "Nothing"
        use = panel.taps.plain(label, partial(setattr, panel, "value", bought), "quiet")
        return [_price(bidding.price(*bought)), use, percent(split.chance)]

    return [figure(text, working), h("div.up-prices", grid(["Price", "Best split", "Chance"], map(row, splits)))]
