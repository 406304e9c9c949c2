"""The hand-out for the Upkeep Turn, with a ledger for the turns to come."""

from kit.core.html import Html, h
from kit.files.printing import facts, handout, section, table
from kit.games.upkeep.rules.game import at_next_turn
from kit.games.upkeep.rules.state import State
from kit.games.upkeep.rules.words import money, span
from kit.table import Seat

_LEDGER = ("Turn", "Ante won?", "Bids", "Indulgences", "Paid", "Result", "Other money", "Purse")


def page(seat: Seat, view: State) -> Html:
    game, key = seat.table.game, seat.key or ""
    top = None
    if key in view.results:
        # The ledger starts at the next turn, so the dice above it are that turn's.
        view = at_next_turn(game, view)
    if own := view.sheets.get(key):
        figures = {
            "Level": own.level,
            "Purse": money(own.purse),
            "Ante, paid each turn" if game.pay_ante else "Ante": money(own.ante),
            f"Goal, d{own.goal_die}": own.goal,
            f"Temptation, d{own.temptation_die}": own.temptation,
            "Bids and Indulgences": f"up to {game.allowance(own.level)}",
        }
        blank = [""] * (len(_LEDGER) - 1)
        ledger = table(_LEDGER, ((str(turn), *blank) for turn in range(view.turn, view.turn + 5)))
        top = facts(figures), section("Your turns", ledger, cls="room")
    side = [section("The dice chain", h("p", " · ".join(f"d{die}" for die in game.dice)))]
    if view.bands:
        bands = table(("Result", "Means"), ((span(band), band.name) for band in view.bands))
        side.append(section("The GM's bands", bands))
    return handout(seat, view, top, side)
