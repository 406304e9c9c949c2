"""The state of a janken table. The secrets are the sheets, sealed throws, difficulties and private challenges."""

from typing import Literal

from msgspec import Struct

from kit import core
from kit.games.janken.rules.sheets import Category, Sheet

Sign = Literal["rock", "paper", "scissors"]
SIGNS: tuple[Sign, ...] = ("rock", "paper", "scissors")
Outcome = Literal["win", "draw", "lose"]
Retest = Literal["ability", "willpower", "overbid"]
RETESTS: tuple[Retest, ...] = ("ability", "willpower", "overbid")
Phase = Literal["bid", "throw", "extra", "match", "retest", "cancel", "rebid", "forfeit", "over"]
Ending = Literal["thrown", "relented", "outright", "mistaken overbid", "called off"]

OBSTACLE = " obstacle"
"""The defender in a static challenge. No seat's key starts with a space."""


class Bonus(Struct, frozen=True):
    traits: int
    reason: str


class Flaw(Struct, frozen=True):
    """A negative trait that one side named, and whether the other has it."""

    name: str
    right: bool


class Contest(Struct, frozen=True, omit_defaults=True):
    """One challenge, from the first bid to its result."""

    number: int
    """Its place among the `challenges`. A private one has 0 in any view but the GM's."""
    challenger: str
    defender: str
    category: Category
    bids: dict[str, str]
    phase: Phase
    asked: tuple[str, ...]
    """Whose move it is. At a throw, everyone yet to throw."""
    action: str = ""
    may_spend: tuple[str, ...] = ()
    """Who may yet spend Willpower to win outright, in order."""
    sealed: dict[str, Sign | Literal["hidden"]] = {}
    by_hand: tuple[str, ...] = ()
    """Whose sealed throw was made by hand and then entered."""
    tests: int = 0
    """How many pairs of throws have been revealed."""
    throws: dict[str, Sign] = {}
    """The latest pair revealed."""
    counts: dict[str, int] = {}
    """The trait counts, once a tie or an overbid has shown them."""
    winner: str | None = None
    """Who won the latest test, and at the end the challenge. None for a draw."""
    retests: dict[str, tuple[Retest, ...]] = {}
    """The retests that each side has used up."""
    accepted: tuple[str, ...] = ()
    """Who has let the latest test stand."""
    ability: str = ""
    """The Ability of a retest that may yet be cancelled."""
    lost: dict[str, tuple[str, ...]] = {}
    """The traits that this challenge has cost each side."""
    ending: Ending | None = None
    private: bool = False
    """Whether it is known only to its sides and the GM."""
    difficulty: int = 0
    """The obstacle's count in a static challenge. Only the GM's view has it."""
    bonuses: dict[str, Bonus] = {}
    flaws: dict[str, Flaw] = {}
    """By the side that named each."""
    extra: dict[str, tuple[str, ...]] = {}
    """The traits that flaws have added to each side's bid."""
    safe: tuple[str, ...] = ()
    """Whose bid is not at risk, because the other side had no more to bid."""

    @property
    def is_static(self) -> bool:
        return self.defender == OBSTACLE

    @property
    def players(self) -> tuple[str, ...]:
        """The sides that have a seat."""
        return (self.challenger,) if self.is_static else self.sides

    def bonus(self, seat: str) -> int:
        return self.bonuses[seat].traits if seat in self.bonuses else 0

    def staked(self, seat: str) -> tuple[str, ...]:
        """Every trait that a side has bid."""
        return (self.bids[seat], *self.extra.get(seat, ())) if seat in self.bids else ()

    def at_risk(self, seat: str) -> tuple[str, ...]:
        """What a side loses unless it wins."""
        return () if seat in self.safe else self.staked(seat)

    @property
    def sides(self) -> tuple[str, str]:
        return self.challenger, self.defender

    def other(self, seat: str) -> str:
        return self.defender if seat == self.challenger else self.challenger

    def outcome(self, seat: str) -> Outcome:
        """How the latest test went for `seat`, and at the end the challenge."""
        return "draw" if self.winner is None else "win" if self.winner == seat else "lose"


class State(core.State, frozen=True, kw_only=True):
    """Where a game of janken stands: the `sheets`, and the challenges in `contests`.

    >>> janken.sample()["Jane"].view.sheets["Jane"].count("physical")
    7

    A table's `state` holds everything. A seat's `view` holds only its own sheet and its own sealed throw, and
    of private challenges only its own. The GM's holds every challenge.
    """

    sheets: dict[str, Sheet]
    """Every seat's sheet. A view holds only its own seat's."""
    contests: tuple[Contest, ...] = ()
    """Those under way, and the finished ones that are still somebody's latest. The last to have moved is last."""
    challenges: int = 0
    """How many have been made. Only the GM's view counts those that are private."""
    uncounted: int = 0
    """How many had been made when challenges last ceased to be private."""
    sessions: int = 0
    """How many new sessions the GM has begun."""

    @property
    def under_way(self) -> list[Contest]:
        return [contest for contest in self.contests if contest.phase != "over"]

    def latest(self, seat: str | None) -> Contest | None:
        """The seat's challenge under way, or else their last."""
        return next((contest for contest in reversed(self.contests) if seat in contest.players), None)

    def contest(self, seat: str | None) -> Contest | None:
        """The challenge that the seat is in now."""
        contest = self.latest(seat)
        return contest if contest and contest.phase != "over" else None

    def is_computer(self, key: str) -> bool:
        return key == OBSTACLE or any(seat.key == key and seat.is_computer for seat in self.seats)

    def name(self, key: str) -> str:
        return "Obstacle" if key == OBSTACLE else super().name(key)

    def told(self, contest: Contest) -> tuple[str, ...] | None:
        """Who may read of a challenge in the log, as a line's `to`."""
        return self.with_gm(*contest.players) if contest.private else None

    def with_gm(self, *keys: str) -> tuple[str, ...]:
        """These seats, the GM, and the GM's role, whoever has it later."""
        return tuple(dict.fromkeys((*keys, self.gm, core.HOST)))
