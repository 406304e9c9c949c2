"""What a seat can do in janken."""

from typing import Literal

from kit.core import Move
from kit.games.janken.rules.sheets import Category, Character
from kit.games.janken.rules.state import Sign


class Challenge(Move, frozen=True):
    """Starts a challenge by bidding a trait. `action` says what is at stake, unless it is said aloud.

    >>> janken.Challenge("John", "physical", "Quick", "I grab the keys")
    Challenge(...)

    Under the ruling `bonus_traits`, `bonus` is a number of them and `reason` is what gives them.
    """

    opponent: str
    category: Category
    trait: str
    action: str = ""
    bonus: int = 0
    reason: str = ""


class StaticChallenge(Move, frozen=True):
    """The GM sets a `seat` a challenge with no opponent. The `difficulty` stands in for an opponent's count of traits.

    >>> janken.StaticChallenge("Jane", "mental", 6, "Pick the lock")
    StaticChallenge(seat='Jane', category='mental', difficulty=6, action='Pick the lock')
    """

    seat: str
    category: Category
    difficulty: int
    action: str = ""


class Bid(Move, frozen=True):
    """The defender's trait, the player's in a static challenge, or one more after a flaw or an overbid that held.

    >>> janken.Bid("Tough")
    Bid(trait='Tough', bonus=0, reason='')

    A side's first bid may have a `bonus` and its `reason`, as a `Challenge` may.
    """

    trait: str
    bonus: int = 0
    reason: str = ""


class NameFlaw(Move, frozen=True):
    """Before throwing, names a negative trait. If the opponent has it they bid one more trait, and if not you do.

    >>> janken.NameFlaw("Clumsy")
    NameFlaw(flaw='Clumsy')
    """

    flaw: str


class Relent(Move, frozen=True):
    """Gives up the challenge before the throw, and loses no trait.

    >>> janken.Relent()
    Relent()
    """


class Throw(Move, frozen=True):
    """Seals a throw, passing up Willpower's outright win. `by_hand` enters one that was made with a real hand.

    >>> janken.Throw("rock")
    Throw(sign='rock', by_hand=False)
    """

    sign: Sign
    by_hand: bool = False


class WinOutright(Move, frozen=True):
    """Spends Willpower before the throw: to win without one, or to match the challenger's and force one.

    >>> janken.WinOutright()
    WinOutright()
    """


class AbilityRetest(Move, frozen=True):
    """The loser spends a level of an Ability to throw again. The opponent may cancel.

    >>> janken.AbilityRetest("Brawl")
    AbilityRetest(ability='Brawl')
    """

    ability: str


class WillpowerRetest(Move, frozen=True):
    """The loser spends Willpower to throw again. It cannot be cancelled.

    >>> janken.WillpowerRetest()
    WillpowerRetest()
    """


class Overbid(Move, frozen=True):
    """The loser gives up the bid, and claims still to hold at least double the opponent's traits.

    >>> janken.Overbid()
    Overbid()
    """


class Cancel(Move, frozen=True):
    """Spends a level of an Ability to stop the opponent's Ability retest.

    >>> janken.Cancel("Dodge")
    Cancel(ability='Dodge')
    """

    ability: str


class Accept(Move, frozen=True):
    """Lets it stand: a lost test, the opponent's Ability retest, or their outright win.

    >>> janken.Accept()
    Accept()
    """


class Forfeit(Move, frozen=True):
    """Chooses the extra trait that a mistaken overbid costs.

    >>> janken.Forfeit("Wiry")
    Forfeit(trait='Wiry')
    """

    trait: str


class Refresh(Move, frozen=True):
    """Between challenges, spends Willpower to regain every lost trait of one category.

    >>> janken.Refresh("physical")
    Refresh(category='physical')
    """

    category: Category


class WriteSheet(Move, frozen=True):
    """Between challenges, writes your own character, or as the GM any seat's. What was lost stays lost.

    >>> janken.WriteSheet(janken.Character(physical=("Quick", "Tough"), willpower=2))
    WriteSheet(...)
    """

    character: Character
    seat: str | None = None


class Amend(Move, frozen=True):
    """The GM mends a mistake: gives back a trait, an Ability's level or Willpower, or with `strike` takes it.

    >>> janken.Amend("Jane", "physical", "Quick", strike=True)
    Amend(seat='Jane', what='physical', name='Quick', strike=True)
    """

    seat: str
    what: Literal["physical", "mental", "social", "ability", "willpower"]
    name: str = ""
    strike: bool = False


class CallOff(Move, frozen=True):
    """The GM ends a seat's challenge with no result.

    >>> janken.CallOff("Jane")
    CallOff(seat='Jane')
    """

    seat: str


class NewSession(Move, frozen=True):
    """The GM restores every trait, Ability and point of Willpower.

    >>> janken.NewSession()
    NewSession()
    """
