"""What a seat can do in reward and punish."""

from kit.core import Move


class Announce(Move, frozen=True):
    """The actor says what their character does. Said aloud, it can be left blank."""

    action: str = ""


class Reward(Move, frozen=True):
    """Gives the actor dice from your own pool."""

    dice: int


class Punish(Move, frozen=True):
    """Takes dice from the actor's pool into your own."""

    dice: int


class Pass(Move, frozen=True):
    """Neither rewards nor punishes."""


class Roll(Move, frozen=True):
    """The actor spends this many dice on the roll."""

    dice: int


class Share(Move, frozen=True):
    """The actor or the GM names the harmed, who share the spent dice."""

    harmed: tuple[str, ...] = ()


class HandTurn(Move, frozen=True):
    """The GM gives the turn to any seat, between actions."""

    to: str


class SetMotifs(Move, frozen=True):
    """Writes the motifs of a seat's character, or with no seat the game's."""

    motifs: str
    seat: str | None = None


class Amend(Move, frozen=True):
    """The GM mends an old mistake by moving dice from one pool to another."""

    giver: str
    taker: str
    dice: int
