"""Each die on its chain, where a tap or a drag moves it."""

from collections.abc import Callable, Mapping
from functools import partial

from kit.core.html import Html, h
from kit.games.upkeep.chances import Bidding
from kit.games.upkeep.rules.game import Game
from kit.games.upkeep.rules.state import Sheet
from kit.games.upkeep.rules.words import goal_of, purchase
from kit.ui.board import targets
from kit.ui.taps import Taps

MOST_PLACES = 7
"""As many as a finger can tell apart across a phone."""
MOST_COINS = 3
_INTERESTS = (("Goal", "pk-good"), ("Temptation", "pk-bad"))

Offers = Mapping[int, tuple[int, str]]
"""For the sides of each die that can be bought, its steps and its `data_pick`."""


def _alone(which: int, steps: int) -> tuple[int, int]:
    return (0, steps) if which else (steps, 0)


def offers(taps: Taps, bidding: Bidding, which: int, most: int, buy: Callable[[int], object]) -> Offers:
    """Where up to `most` steps take the Goal die (0) or the Temptation die (1). A tap calls `buy` with the steps."""
    found: dict[int, tuple[int, str]] = {}
    for steps in range(most + 1) if most else ():
        sides = bidding.game.after_bids(*bidding.free, *_alone(which, steps))[which]
        if sides not in found:
            about = bidding.state.turn, bidding.seat
            found[sides] = steps, taps.tap(_label(which, sides, steps), partial(buy, steps), about)
    return found


def _label(which: int, sides: int, steps: int) -> str:
    return f"{purchase(*_alone(which, steps)) if steps else 'Free'}: {_INTERESTS[which][0]} d{sides}"


def _in_view(chain: tuple[int, ...], wanted: set[int]) -> tuple[int, ...]:
    """The stretch of a long chain that has these dice in its middle."""
    places = [at for at, sides in enumerate(chain) if sides in wanted] or [0]
    first = (places[0] + places[-1] + 1 - MOST_PLACES) // 2
    return chain[max(0, min(first, len(chain) - MOST_PLACES)) :][:MOST_PLACES]


def _coins(steps: int) -> object:
    return [h("i.up-coin")] * steps if steps <= MOST_COINS else [h("i.up-coin"), steps]


def _chain(which: int, name: str, shown: tuple[int, ...], die: int, offered: Offers) -> Html:
    interest, tone = _INTERESTS[which]
    picks = [pick for _, pick in offered.values()]
    grip = {"data_drag": interest, "data_targets": targets(picks)} if picks else {}

    def place(sides: int) -> Html:
        piece = sides == die and h("b.up-piece", f"d{sides}", cls=f"up-d{sides}", data_key=interest, **grip)
        if sides not in offered:
            return h("span.up-place", piece or h("span", f"d{sides}"), aria_hidden=True)
        steps, pick = offered[sides]
        return h(
            "button.up-place",
            piece or h("span", f"d{sides}", h("small", _coins(steps) or "free")),
            type="button",
            data_pick=pick,
            data_drop=pick,
            aria_label=_label(which, sides, steps),
            aria_pressed=sides == die,
        )

    return h(
        "div.up-interest",
        h("p", f"{interest}: {name} ", h("b", f"d{die}"), role="status"),
        h("div.up-chain", map(place, shown)),
        cls=tone,
    )


def chains(game: Game, sheet: Sheet, dice: tuple[int, int], offered: tuple[Offers, Offers] = ({}, {})) -> Html:
    """The two line up where both fit. A chain with too many places on offer follows its die."""

    def shown(which: int) -> tuple[int, ...]:
        both, own = {*dice, *offered[0], *offered[1]}, {dice[which], *offered[which]}
        fitting = (stretch for wanted in (both, own) if wanted <= set(stretch := _in_view(game.dice, wanted)))
        return next(fitting, _in_view(game.dice, {dice[which]}))

    names = goal_of(sheet), sheet.temptation
    return h("div.up-dice", (_chain(at, names[at], shown(at), dice[at], offered[at]) for at in (0, 1)))
