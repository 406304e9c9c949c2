"""What the lab can be asked about this game."""

from kit.games import tqb
from kit.games.tqb import bots
from kit.lab import Exact, Setting
from kit.lab.settings import between

QUESTIONS = (
    Exact(
        key="tqb.roll",
        title="What does a roll give?",
        game=tqb.Game,
        settings=(Setting("dice", "Dice rolled", 5, between(1, 1000), "1 to 30"),),
        axes=("dice",),
        odds=tqb.odds,
    ),
    bots.SESSION,
)
