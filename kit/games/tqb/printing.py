"""The hand-out for reward or punish."""

from kit.core import percent
from kit.core.html import Html, h
from kit.files.printing import facts, handout, lines, section, table
from kit.games.tqb.chances import countable, odds
from kit.games.tqb.rules.game import must_be_played
from kit.games.tqb.rules.state import State
from kit.table import Seat

_ROLLS = (1, 2, 3, 4, 6, 8, 11, 15, 20)


def page(seat: Seat, view: State) -> Html:
    game, key = seat.table.game, seat.key or ""
    top = (
        facts({"Your dice": view.pools[key], "Dice at the table": view.total}),
        section("Your motifs", h("p", view.motifs[key]) if view.motifs.get(key) else lines(2)),
        view.game_motifs and section("The game's motifs", h("p", view.game_motifs)),
    )
    if game.show_odds and must_be_played(game):
        why = "Under this house rule the odds may depend on how the table stands, so only the screen gives them."
        return handout(seat, view, top, section("How many to roll", h("p.soft", why)))
    chances = countable(_ROLLS, lambda dice: odds(dice, game=game)) if game.show_odds else {}
    if not chances:
        return handout(seat, view, top)
    rows = ((dice, *map(percent, each.values())) for dice, each in chances.items())
    rest = len(chances) < len(_ROLLS) and h("p.soft", "Larger rolls have too many ways to land to be counted.")
    side = section("How many to roll", table(("Dice", *map(str.capitalize, chances[1])), rows), rest)
    return handout(seat, view, top, side)
