"""What a seat can do in Plotlights. A roll is an "attack", a "save", a "check" or a "confirm" of a critical."""

from kit.core import Move


class Call(Move, frozen=True):
    """Announces a roll, so that neighbours can give cards for it, or corrects one already announced.

    >>> plotlights.Call("Omar", "save", target=12, modifier=1)
    Call(seat='Omar', roll='save', target=12, modifier=1, others=(), edge=None, secret=False)

    A player calls their own roll and the GM anyone's. What is left out stays as it was last time. `others` make the
    same kind of roll against the same target, each with their own modifier.

    `target="none"` asks for a total and no verdict. With `secret=True`, only the GM learns the target that this move
    names. `edge` is "advantage", "disadvantage" or "none", and lasts for one roll.
    """

    seat: str | None = None
    roll: str | None = None
    target: int | str | None = None
    modifier: int | None = None
    others: tuple[str, ...] = ()
    edge: str | None = None
    secret: bool = False


class CallOff(Move, frozen=True):
    """Drops a roll that is not on its player's turn. Its gifts go back.

    >>> plotlights.CallOff("Omar")
    CallOff(seat='Omar')
    """

    seat: str | None = None


class Give(Move, frozen=True):
    """Passes cards to a neighbour who is about to roll: by face, or a number of them, passable ones first.

    >>> plotlights.Give("Ines", 1)
    Give(to='Ines', cards=1)
    """

    to: str
    cards: int | tuple[str, ...] = 1


class Roll(Move, frozen=True):
    """Rolls the d20 with this many cards. What is left out is as called, or as it was last time.

    >>> plotlights.Roll(cards=2, roll="attack", target=15, modifier=3)
    Roll(cards=2, roll='attack', target=15, modifier=3, edge=None)

    `target` and `edge` are as in a `Call`.
    """

    cards: int = 0
    roll: str | None = None
    target: int | str | None = None
    modifier: int | None = None
    edge: str | None = None


class Spend(Move, frozen=True):
    """Uses this many cards on a d20 that the table rolls for itself. The log has the bonus.

    >>> plotlights.Spend(2)
    Spend(cards=2, roll=None)
    """

    cards: int = 2
    roll: str | None = None


class AskForCards(Move, frozen=True):
    """Has the table wait for your neighbours to give, or keep, their cards. You may still roll at any time.

    >>> plotlights.AskForCards()
    AskForCards()
    """


class KeepCards(Move, frozen=True):
    """Tells `asker`, a neighbour who asked for cards, not to wait for yours.

    >>> plotlights.KeepCards("Ines")
    KeepCards(asker='Ines')
    """

    asker: str


class WaitForGM(Move, frozen=True):
    """Finishes your turn, and leaves it to the GM to move on.

    >>> plotlights.WaitForGM()
    WaitForGM()
    """


class StartCombat(Move, frozen=True):
    """The GM starts round 1. `order` names every player, and `FOES` if wanted; left out, it is the seating.

    >>> plotlights.StartCombat(("Ines", "Omar", plotlights.FOES))
    StartCombat(order=('Ines', 'Omar', '*'))
    """

    order: tuple[str, ...] = ()


class ChangeOrder(Move, frozen=True):
    """The GM changes the initiative order in the middle of a combat. The turn stays, and nobody gains or loses one.

    >>> plotlights.ChangeOrder(("Omar", "Ines"))
    ChangeOrder(order=('Omar', 'Ines'))
    """

    order: tuple[str, ...]


class EndTurn(Move, frozen=True):
    """The player whose turn it is, or the GM, ends it. The last turn ends the round.

    >>> plotlights.EndTurn()
    EndTurn()
    """


class EndCombat(Move, frozen=True):
    """The GM ends the combat.

    >>> plotlights.EndCombat()
    EndCombat()
    """


class Pick(Move, frozen=True):
    """Chooses the suit or series of your own two cards, such as "hearts" or "Kings".

    >>> plotlights.Pick("hearts")
    Pick(suit='hearts')
    """

    suit: str


class Collect(Move, frozen=True):
    """The GM takes in every card until the next deal.

    >>> plotlights.Collect()
    Collect()
    """


class Redeal(Move, frozen=True):
    """The GM gives everyone their own two cards again, face up.

    >>> plotlights.Redeal()
    Redeal()
    """


class Suspend(Move, frozen=True):
    """The GM stops all giving and using of cards. They stay where they are.

    >>> plotlights.Suspend()
    Suspend()
    """


class Resume(Move, frozen=True):
    """The GM lifts a suspension.

    >>> plotlights.Resume()
    Resume()
    """


class Amend(Move, frozen=True):
    """The GM mends an old mistake by putting a card in front of a player: "ready", "spent" or "passable".

    >>> plotlights.Amend("KH", "Ines", "spent")
    Amend(card='KH', holder='Ines', status='spent')
    """

    card: str
    holder: str
    status: str = "ready"
