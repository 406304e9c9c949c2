"""The state of a game of reward and punish. Nothing in it is secret."""

from typing import Literal

from kit import core

WINS, LOSES = 1, 6
Outcome = Literal["victory", "defeat", "guided"]


class State(core.State, frozen=True, kw_only=True):
    """Where a game of reward and punish stands. Nothing in it is secret.

    >>> tqb.sample().state.pools["Alex"]
    20

    `pools` and `motifs` are by seat. `actor` is whose action it is, and `phase` is "announce", "circuit", "roll" or
    "share". `faces` and `result` tell how the latest action went.
    """

    pools: dict[str, int]
    actor: str
    phase: Literal["announce", "circuit", "roll", "share"] = "announce"
    action: str = ""
    deciding: tuple[str, ...] = ()
    """The seats yet to reward, punish or pass, in order."""
    verdicts: dict[str, int] = {}
    """What each seat gave the actor for this action: negative for a punishment, 0 for a pass."""
    spent: int = 0
    """Dice rolled and not yet shared."""
    faces: tuple[int, ...] = ()
    result: Outcome | Literal["failed"] | None = None
    """How the latest action went. It stays until the next is announced."""
    motifs: dict[str, str] = {}
    game_motifs: str = ""
    acted: str = ""
    """Whose action the latest was. `actor` moves on as soon as it is over."""

    @property
    def total(self) -> int:
        """Every die at the table."""
        return sum(self.pools.values()) + self.spent
