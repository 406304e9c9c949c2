"""How the kit lists and serves this game."""

from kit.catalogue import About
from kit.core.html import h
from kit.files import Column

ABOUT = About(
    "Pass cards to a neighbour before their roll: every two add +1. A house rule for any d20 game.",
    emblem=[h("span.pk-face-card", face, cls="pk-red" if face[1] in "♥♦" else "") for face in ("J♥", "Q♠", "K♦")],
    components={"Play": "CardBoard"},
    columns=(Column("suit", ("series", "suit or series")),),
    variant={"returned_cards": "barred"},
    order=3,
)
