"""Ways for bots to play. The first is the usual one, and the lab shows each docstring."""

from kit.core import Move
from kit.lab import Bot

from .rules import Hold, Roll


def steady(bot: Bot) -> Move:
    """Rolls until 20 points are at risk."""
    return Hold() if bot.view.at_risk >= 20 else Roll()


POLICIES = {"steady": steady}
