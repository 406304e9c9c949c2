"""What a seat can do in reward and punish."""

from typing import Annotated

from kit.core import Asks, Move, SeatKey


class Announce(Move, frozen=True):
    """The actor says what their character does. Said aloud, it can be left blank.

    >>> tqb.Announce("I bar the door")
    Announce(action='I bar the door')
    """

    action: str = ""


class Reward(Move, frozen=True):
    """Gives the actor dice from your own pool.

    >>> tqb.Reward(2)
    Reward(dice=2)
    """

    dice: int


class Punish(Move, frozen=True):
    """Takes dice from the actor's pool into your own.

    >>> tqb.Punish(3)
    Punish(dice=3)
    """

    dice: int


class Pass(Move, frozen=True):
    """Neither rewards nor punishes.

    >>> tqb.Pass()
    Pass()
    """


class Roll(Move, frozen=True):
    """The actor spends this many dice on the roll.

    >>> tqb.Roll(5)
    Roll(dice=5)
    """

    dice: int


class Share(Move, frozen=True):
    """The actor or the GM names the harmed, who share the spent dice.

    >>> tqb.Share(["Betty", "Edward"])
    Share(harmed=['Betty', 'Edward'])
    """

    harmed: tuple[str, ...] = ()


class HandTurn(Move, frozen=True):
    """The GM gives the turn to any seat, between actions.

    >>> tqb.HandTurn("Betty")
    HandTurn(to='Betty')
    """

    to: Annotated[SeatKey, Asks("Next to act")]


class SetMotifs(Move, frozen=True):
    """Writes the motifs of a seat's character, or with no seat the game's.

    >>> tqb.SetMotifs("Never takes the stairs", "Alex")
    SetMotifs(motifs='Never takes the stairs', seat='Alex')
    """

    motifs: str
    seat: str | None = None


class Amend(Move, frozen=True):
    """The GM mends an old mistake by moving dice from one pool to another.

    >>> tqb.Amend(giver="Alex", taker="Betty", dice=2)
    Amend(giver='Alex', taker='Betty', dice=2)
    """

    giver: Annotated[SeatKey, Asks("From")]
    taker: Annotated[SeatKey, Asks("To")]
    dice: Annotated[int, Asks("Dice to move")] = 1
