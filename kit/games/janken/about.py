"""How the kit lists and serves this game."""

from kit.catalogue import About
from kit.core.html import h

ABOUT = About(
    "Stake a trait on rock, paper, scissors, then retest or overbid. The live-action challenges of Mind's Eye Theatre.",
    emblem=[h("b", hand) for hand in ("✊", "✋", "✌️")],
    components={"Play": "JankenChallenge"},
    variant={"retests": "each"},
    order=5,
    proposed={"private": True},
)
