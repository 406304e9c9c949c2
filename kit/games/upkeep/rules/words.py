"""The rules in words, as a game's rulings and house rules have them."""

from collections.abc import Callable
from typing import Any

from kit.core import counted, listed, signed
from kit.core.game import house_ruled
from kit.games.upkeep.rules.state import Band, Sheet

PARTS = {
    "level": "level",
    "purse": "purse",
    "ante": "Ante",
    "goal": "Goal",
    "temptation": "Temptation",
    "goal_die": "Goal die",
    "temptation_die": "Temptation die",
}


def _unless_changed(game: object, rule: str, what: str, *methods: str) -> str:
    return f"A house rule decides {what}." if house_ruled(game, *methods) else rule


def money(amount: int) -> str:
    return f"{amount:,} gp"


def shown(part: str, value: int | str) -> str:
    """One part of a sheet in words: "purse 40 gp"."""
    text = money(int(value)) if part in ("purse", "ante") else f"d{value}" if part.endswith("_die") else value
    return f"{PARTS[part]} {text}"


def goal_of(sheet: Sheet) -> str:
    return sheet.goal or "A new Goal"


def verdict(sheet: Sheet, result: int) -> str:
    """Which Interest a result favours. How much that matters is the GM's to say."""
    first, second = (sheet.goal, sheet.temptation) if result >= 0 else (sheet.temptation, sheet.goal)
    return f"{first} came out {'ahead of' if result else 'level with'} {second}."


def span(band: Band) -> str:
    """A band's results in words: "+1 to +3"."""
    if band.least is None:
        return "any result" if band.most is None else f"{signed(band.most)} or less"
    if band.most is None:
        return f"{signed(band.least)} or more"
    return signed(band.least) if band.least == band.most else f"{signed(band.least)} to {signed(band.most)}"


def purchase(bids: int, indulgences: int) -> str:
    """Bids and Indulgences in words: "2 Bids and 1 Indulgence"."""
    bought = [counted(count, name) for count, name in ((bids, "Bid"), (indulgences, "Indulgence")) if count]
    return listed(bought) or "nothing"


def no_room(game: object, end: int, die: str, bids: int, indulgences: int) -> str:
    why = "By a house rule," if house_ruled(game, "room") else f"The chain ends at d{end}, so"
    room = f"only {purchase(bids, indulgences)}" if bids or indulgences else "no more steps"
    return f"{why} a {die} has room for {room}."


def ante(game: object) -> str:
    rule = "A won Ante steps the Goal up and a lost one the Temptation, for free, as far as the chain goes."
    return _unless_changed(game, rule, "what the Ante does to the dice", "after_ante")


def paying(game: object) -> str:
    rule = "Each turn takes the Ante from the purse first. A purse that cannot pay it loses the Ante, and pays nothing."
    return _unless_changed(game, rule, "what is paid for the Ante", "ante_payment")


def pays_ante(game: Any) -> bool:
    """Whether a roll may take the Ante from the purse."""
    return bool(game.pay_ante) or house_ruled(game, "ante_payment")


def _stepping(game: object, rule: str) -> str:
    return _unless_changed(game, rule, "what Bids and Indulgences do to the dice", "after_bids")


def _price(game: object) -> str:
    return _unless_changed(game, "Each costs one Ante.", "what they cost", "cost")


def buying(game: object, round_bids: str) -> str:
    steps = _stepping(game, "A Bid steps the Goal die up, and an Indulgence steps the Temptation die down.")
    cap = f"Together they number at most half the level, rounded {round_bids}."
    cap = _unless_changed(game, cap, "how many can be bought", "allowance", "most_steps", "room", "splits")
    return " ".join((steps, _price(game), cap))


def result(game: object) -> str:
    return _unless_changed(game, "The result is Goal minus Temptation.", "the result of the two dice", "outcome")


def carrying(carries: Callable[[bool], bool]) -> str:
    if not (carries(True) or carries(False)):
        return "The Goal never becomes the Temptation."
    turns = "an opulent turn" if not carries(False) else "every turn" if carries(True) else "a turn that is not opulent"
    return f"After {turns} the Goal and its final die become the Temptation."


def how_to_play(game: object, round_bids: str, carries: Callable[[bool], bool]) -> tuple[str, ...]:
    return (
        "Between adventures each character has a Goal and a Temptation, with a die for each. Keep your level, the "
        "price of your Ante and your purse up to date under Edit the sheet. Enter income and other spending under "
        "Purse and history.",
        f"{f'{paying(game)} ' if pays_ante(game) else ''}Say how your Ante went. {ante(game)}",
        f"{buying(game, round_bids)} To buy them, tap a place on a die's chain, or drag the die there.",
        f"Pay and roll. {result(game)} The GM says what it means. {carrying(carries)}",
        "The Upkeep Turn is from Winos & Wastrels (Dispatches from Kickassistan, 2013), for Dungeon Crawl Classics.",
    )


def terms(game: Any) -> dict[str, str]:
    paid = f" {paying(game)}" if pays_ante(game) else ""
    return {
        "Goal": f"What a character means to do between adventures. It has a die. {result(game)}",
        "Temptation": f"What draws a character away from their Goal. It has a die too. {result(game)}",
        "Ante": f"A gamble that opens the turn. Settle it at the table, then say how it went. {ante(game)}{paid}",
        "Bid": f"Gold spent on the Goal. {_stepping(game, 'It steps the Goal die up.')} {_price(game)}",
        "Indulgence": "Gold spent to quiet the Temptation. "
        f"{_stepping(game, 'It steps the Temptation die down.')} {_price(game)}",
        "Indulge": "To buy an Indulgence, which is gold spent to quiet the Temptation.",
        "Chain": f"The dice in order of size, each named for its sides: {listed(f'd{each}' for each in game.dice)}.",
        "Step": f"One place along the chain. {buying(game, game.round_bids)}",
        "Opulent": f"Living lavishly this turn. {carrying(game.carries)}",
        "Purse": "The gold that a character has" + ("." if pays_ante(game) else " left after the Ante."),
        "gp": "Gold pieces.",
        "Band": "A range of results that the GM has named.",
    }
