"""A game's first scene, as data: a small situation, and the steps that a coach talks one player through."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from kit.core.example import Beat
from kit.core.game import Move
from kit.core.seats import Player

Words = str | Callable[[Any], str]
"""Text, or a function from the player's view to text."""


def worded(words: Words, view: Any) -> str:
    return words if isinstance(words, str) else words(view)


class Tip(Struct, frozen=True):
    """One step of a `Scene`: the coach says one sentence, points at a control, and waits.

    >>> Tip("Roll, and hope for a 1.", tap="Roll", until=tqb.Roll, shows=("Dice",))
    Tip(...)

    `say` is the sentence, and `tap` is how the name of the control starts. Either may be a function of the view.
    `until` is the kind of move that ends the step; without it, the tap does. `shows` names any other controls that the
    step needs, for the rest are hidden. The step is passed over unless `when(view)` is true, and with `again` it is
    repeated for as long as that is. It comes on the player's turn. In a game where anyone may move, give `once`: it
    then comes once `once(view)` is true or no bot has a move, and the bots wait for it.

    For a choice that can be made in several ways, give `chosen`, a function of the game's component. The step is then
    passed over while that is true, and no tap ends it.
    """

    say: Words
    tap: Words
    until: type[Move] | tuple[type[Move], ...] | None = None
    shows: tuple[str, ...] = ()
    when: Callable[[Any], object] | None = None
    again: bool = False
    once: Callable[[Any], object] | None = None
    chosen: Callable[[Any], object] | None = None


class Scene(Struct, frozen=True, kw_only=True):
    """Two minutes of a game for a newcomer, with bots in the other seats. A game's examples.py gives it as `SCENE`.

    >>> announce = Tip("Say that you cross.", tap="Announce", until=tqb.Announce)
    >>> Scene(situation="The bridge is rotten.", players=("Wren", "Moss"), seat="Wren", tips=(announce,), ending="Go!")
    Scene(...)

    `situation` sets the goal, and `seat` is the player's. `players`, `gm` and `setup` are as for an `Example`, and
    `rulings` are changed for the scene. `tips` are its steps, and `ending` is its last word, which may be a function of
    the view. It ends after the last tip or, if it is given, as soon as `over(view)` is true. `answers(view, seat)` is
    a bot's move, or None to leave it to its usual policy. `tab` names the component, if it is not the game's first.
    """

    situation: str
    players: tuple[str | Player, ...]
    seat: str
    tips: tuple[Tip, ...]
    ending: Words
    gm: str | None = None
    setup: tuple[Beat, ...] = ()
    rulings: Mapping[str, Any] = {}
    over: Callable[[Any], object] | None = None
    answers: Callable[[Any, str], Move | None] | None = None
    tab: str = ""

    def tips_left(self, moves: Iterable[tuple[Any, Move | None]]) -> range:
        """The places of the tips still to come, given each of the player's moves after the view that they had."""
        first = 0
        for view, move in moves:
            for at, tip in enumerate(self.tips[first:], first):
                if tip.until and isinstance(move, tip.until) and (not tip.when or tip.when(view)):
                    first = at if tip.again else at + 1
                    break
        return range(first, len(self.tips))
