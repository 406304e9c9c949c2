"""The rulings, and the judgements that a house rule might change."""

from collections import Counter
from typing import Annotated, Literal

from kit.core import Asks, Game
from kit.games.janken.rules.state import RETESTS, Outcome, Retest, Sign, State

MOST_RETESTS = 20
BEATS: dict[Sign, Sign] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Rulings(Game[State], frozen=True, kw_only=True):
    retests: Annotated[
        Literal["once", "each"],
        Asks(
            "May a player retest once in a challenge, or once each by Ability, Willpower and overbid?",
            "The text allows one retest to a bid, by any one of the three.",
        ),
    ] = "once"
    retest_draws: Annotated[
        bool, Asks("Can a draw be retested?", "The text gives retests to a loser, and a draw has none.")
    ] = False
    private: Annotated[
        bool,
        Asks(
            "Is a challenge known only to its two sides and the GM?",
            "The kit's own, for players in different rooms. At one table, everyone sees a challenge.",
        ),
    ] = False
    bonus_traits: Annotated[
        bool,
        Asks(
            "May a side declare bonus traits with its bid?", "Common practice for weapons and powers, not in the text."
        ),
    ] = False
    negative_traits: Annotated[
        bool, Asks("May a side name the other's negative trait?", "Common practice, not in the text.")
    ] = False

    def judge(self, my_sign: Sign, their_sign: Sign, mine: int, theirs: int) -> Outcome:
        """How one pair of throws goes for me, given both trait counts."""
        if my_sign != their_sign:
            return "win" if BEATS[my_sign] == their_sign else "lose"
        return "win" if mine > theirs else "lose" if mine < theirs else "draw"

    def overbid_holds(self, mine: int, theirs: int) -> bool:
        """Whether an overbid earns its retest. `mine` is counted after the bid is lost."""
        return mine >= 2 * theirs

    def may_retest(self, outcome: Outcome) -> bool:
        """Whether a test that went this way for a player is theirs to retest."""
        return outcome == "lose" or (outcome == "draw" and self.retest_draws)

    def retests_left(self, used: tuple[Retest, ...]) -> tuple[Retest, ...]:
        """The kinds of retest open to a player who has used these in this challenge."""
        if used and self.retests == "once":
            return ()
        return tuple(kind for kind in RETESTS if kind not in used)


def earns_retest(game: Rulings, left: int, theirs: int, bonus: int = 0) -> bool:
    """Whether an overbid holds. Whatever a house rule says, its retest needs a trait left to bid, not a bonus."""
    return left > 0 and game.overbid_holds(left + bonus, theirs)


def count_retests(game: Rulings, used: tuple[Retest, ...], purse: Counter[Retest]) -> int:
    """How many more retests a side can take, if it can pay for so many of each kind."""
    taken: tuple[Retest, ...] = ()
    while len(taken) < MOST_RETESTS and (
        open_to := [kind for kind in game.retests_left(used + taken) if taken.count(kind) < purse[kind]]
    ):
        taken += (open_to[0],)
    return len(taken)
