"""Dice to choose by touch, beside the slider that reaches larger numbers."""

from functools import partial

from kit.core import in_dice
from kit.core.html import Html, h
from kit.ui.numbers import Stepper
from kit.ui.taps import Taps

MOST_IN_HAND = 10


def hand(taps: Taps, dice: Stepper, held: int) -> Html:
    """Touching the fourth die chooses four. They are blank, so that a number is not taken for a face."""
    chosen = 0 if dice.refusal else dice.value

    def one(count: int) -> Html:
        label = f"Choose {in_dice(count)}"
        return h(
            "button.tq-die",
            type="button",
            cls=count <= chosen and "tq-chosen",
            data_pick=taps.tap(label, partial(dice.enter, count)),
            aria_label=label,
            aria_pressed=count == chosen,
        )

    return h("div.tq-hand", map(one, range(1, min(held, MOST_IN_HAND) + 1)))
