"""What every game is made of: seats, moves, dice, rulings and exact odds. No I/O and no widgets."""

from kit.core.checks import MOST_DICE, MOST_NAME, MOST_TEXT, one_of, plain_text, whole_number
from kit.core.dice import Dice, Pool, RandomDice, Roll, TypedDice
from kit.core.errors import BadInput, IllegalMove, NotFound, TooLarge
from kit.core.example import Beat, Example
from kit.core.explorer import explore, unread
from kit.core.game import Game, Line, Move, Step
from kit.core.odds import Odds, percent
from kit.core.rulings import Asks, Ruling
from kit.core.seats import HOST, Player, State, clockwise_from, neighbours
from kit.core.words import counted, in_dice, listed, signed

__all__ = [
    "HOST",
    "MOST_DICE",
    "MOST_NAME",
    "MOST_TEXT",
    "Asks",
    "BadInput",
    "Beat",
    "Dice",
    "Example",
    "Game",
    "IllegalMove",
    "Line",
    "Move",
    "NotFound",
    "Odds",
    "Player",
    "Pool",
    "RandomDice",
    "Roll",
    "Ruling",
    "State",
    "Step",
    "TooLarge",
    "TypedDice",
    "clockwise_from",
    "counted",
    "explore",
    "in_dice",
    "listed",
    "neighbours",
    "one_of",
    "percent",
    "plain_text",
    "signed",
    "unread",
    "whole_number",
]
