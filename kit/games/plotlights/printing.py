"""The hand-out for Plotlights."""

from kit.core import listed, neighbours, signed
from kit.core.html import Html
from kit.files.printing import facts, handout, section, table
from kit.games.plotlights.rules.state import State
from kit.table import Seat


def page(seat: Seat, view: State) -> Html:
    key, top = seat.key or "", None
    if key in view.ring:
        top = facts(
            {
                "Dealt to you": " ".join(card.face for card in view.cards if card.owner == key),
                "In front of you now": ", ".join(f"{card.face} {card.status}" for card in view.hand(key)) or "None",
                "You can give to": listed(map(view.name, neighbours(view.ring, key))),
            }
        )
    rows = ((cards, signed(seat.table.game.bonus(cards))) for cards in range(1, min(len(view.cards), 8) + 1))
    side = section("What cards are worth", table(("Cards used", "On the d20"), rows))
    return handout(seat, view, top, side)
