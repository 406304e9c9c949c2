"""What every game is made of: seats, moves, dice, rulings and exact odds. No I/O and no widgets."""

from kit.core.any_odds import odds_of
from kit.core.checks import MOST_DICE, MOST_NAME, MOST_TEXT, one_of, plain_text, whole_number
from kit.core.dice import Dice, Hand, Pool, RandomDice, Roll, TypedDice
from kit.core.errors import BadInput, IllegalMove, NotFound, TooLarge
from kit.core.example import Beat, Example
from kit.core.explorer import explore, unread
from kit.core.game import Game, Line, Move, Step
from kit.core.odds import Odds, percent
from kit.core.rulings import Asks, Ruling, SeatKey
from kit.core.scene import Scene, Tip
from kit.core.seats import HOST, Player, State, clockwise_from, neighbours
from kit.core.words import counted, in_dice, listed, signed
from kit.exports import exports

__all__ = exports()
