"""What a seat can do in an Upkeep Turn."""

from kit.core import Move
from kit.games.upkeep.rules.state import Band


class Roll(Move, frozen=True, kw_only=True):
    """Declares the whole turn, pays, and rolls: the Goal die first, then the Temptation die.

    >>> upkeep.Roll(ante_won=True, bids=1, indulgences=1, opulent=False)
    Roll(ante_won=True, bids=1, indulgences=1, opulent=False)
    """

    ante_won: bool
    bids: int = 0
    indulgences: int = 0
    opulent: bool = False


class SheetChange(Move, frozen=True, kw_only=True):
    """The parts of a sheet. What is left out stays as it is."""

    level: int | None = None
    purse: int | None = None
    ante: int | None = None
    goal: str | None = None
    temptation: str | None = None
    goal_die: int | None = None
    temptation_die: int | None = None


class SetSheet(SheetChange, frozen=True, kw_only=True):
    """A player brings their own sheet up to date, before rolling.

    >>> upkeep.SetSheet(level=4, purse=60, goal="Old books")
    SetSheet(...)
    """


class Amend(SheetChange, frozen=True):
    """The GM changes anyone's sheet at any time, or whether a turn already rolled was opulent.

    >>> upkeep.Amend("Sefa", purse=80)
    Amend(...)
    """

    seat: str
    opulent: bool | None = None


class AdjustPurse(Move, frozen=True):
    """Income, or with a negative `amount` spending, at any time. `note` says what for.

    >>> upkeep.AdjustPurse(-12, "A mule")
    AdjustPurse(amount=-12, note='A mule', seat=None)

    Only the GM names another's `seat`.
    """

    amount: int
    note: str = ""
    seat: str | None = None


class NextTurn(Move, frozen=True):
    """Starts the party's next turn: anyone once all have rolled, or the GM sooner.

    >>> upkeep.NextTurn()
    NextTurn()
    """


class SetBands(Move, frozen=True):
    """The GM names ranges of results, in place of any named before.

    >>> upkeep.SetBands([upkeep.Band("Ruin", most=-3)])
    SetBands(bands=[Band(name='Ruin', least=None, most=-3)])
    """

    bands: tuple[Band, ...] = ()
