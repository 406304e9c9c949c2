"""A seat's printed page."""

from kit.core.html import Html
from kit.files.printing import facts, handout, lines, section
from kit.table import Seat

from .rules import State


def page(seat: Seat, view: State) -> Html:
    return handout(seat, view, facts({"Banked": view.scores[seat.key or ""]}), section("Your turns", lines(8)))
