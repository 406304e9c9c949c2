"""The state of a game of Plotlights."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kit import core

Kind = Literal["attack", "save", "check", "confirm"]
Status = Literal["ready", "spent", "passable"]
Outcome = Literal["success", "failure", "fumble"]
Edge = Literal["advantage", "disadvantage", "none"]

FOES = core.HOST
"""The place of the GM's creatures in an initiative order."""


class Card(Struct, frozen=True, omit_defaults=True):
    """A card such as "K♥". It is dealt to `owner`, and `holder` is blank while the GM has collected it."""

    face: str
    owner: str
    holder: str
    status: Status = "ready"
    barred: tuple[str, ...] = ()
    """Who has spent it and may not use it again. Empty unless `returned_cards` is "barred"."""


class Terms(Struct, frozen=True, omit_defaults=True):
    """What a d20 is rolled for."""

    roll: Kind
    target: int | None
    """None if there is none, or if it is a secret from whoever has this view."""
    modifier: int
    edge: Edge = "none"
    secret: bool = False

    @property
    def public(self) -> "Terms":
        """As a player may know them."""
        return replace(self, target=None) if self.secret else self


class OpenRoll(Struct, frozen=True, omit_defaults=True):
    """A roll that is about to be made, and so can be given cards."""

    number: int
    terms: Terms
    on_turn: bool = False
    """It belongs to an initiative turn, so its gifts may be kept."""
    gifts: dict[str, tuple[Card, ...]] = {}
    """Each giver's cards as they were before the gift, in case the roll is called off."""
    asked: bool = False
    kept: tuple[str, ...] = ()
    """The neighbours who were asked for cards, and said no."""

    @property
    def given(self) -> list[str]:
        """The faces given for this roll."""
        return [card.face for cards in self.gifts.values() for card in cards]


class Result(Struct, frozen=True, omit_defaults=True):
    """A roll that has been made."""

    seat: str
    terms: Terms
    face: int
    cards: int
    total: int
    outcome: Outcome | None
    """None for a roll with no target, unless it is a fumble."""
    dropped: int | None = None
    """The d20 that did not count, with advantage or disadvantage."""


class Spent(Struct, frozen=True):
    """Cards used on a d20 that the kit never saw."""

    seat: str
    roll: Kind
    cards: int


class State(core.State, frozen=True, kw_only=True):
    """Where a game of Plotlights stands. Its only secrets are targets that the GM has hidden.

    >>> [card.face for card in plotlights.sample().state.hand("Ines", "ready")]
    ['J♥', 'K♥']

    `ring` lists the players, and `hand` gives one's cards. `order`, `round` and `turn` describe the combat. `rolls` are
    those about to be made, and `last` is the latest result, or None if the latest d20 was the table's own: see
    `spent`.
    """

    cards: tuple[Card, ...]
    picks: dict[str, str] = {}
    """The suit ("♥") or series ("K") of each player who chose one."""
    suspended: bool = False
    order: tuple[str, ...] = ()
    """The initiative order: empty outside combat."""
    round: int = 0
    turn: str | None = None
    rolls: dict[str, OpenRoll] = {}
    """The rolls about to be made, by who makes them, oldest first."""
    called: int = 0
    """How many rolls have been opened, which tells one from the next."""
    targets: dict[str, int | None] = {}
    modifiers: dict[str, dict[str, int]] = {}
    """With `targets`, the numbers last used for each kind of roll, so that nobody types them twice."""
    last: Result | None = None
    acted: tuple[str, ...] | None = None
    """Who has ended a turn in a round whose order has changed. In any other round, the order itself tells."""
    secret_targets: tuple[str, ...] = ()
    """The kinds of roll whose entry in `targets` is the GM's secret."""
    spent: Spent | None = None
    waits_for_gm: bool = False
    """The player who has the turn is done, and has left it to the GM to move on."""

    @property
    def ring(self) -> list[str]:
        """The players, clockwise. The GM is not among them."""
        return [seat.key for seat in self.seats if not seat.gm]

    @property
    def collected(self) -> bool:
        return not self.cards[0].holder

    @property
    def finished(self) -> tuple[str, ...]:
        """Who has ended their turn in this round."""
        if self.acted is not None:
            return self.acted
        return self.order[: self.order.index(self.turn)] if self.turn else ()

    @property
    def yet_to_act(self) -> tuple[str, ...]:
        """Who has a turn to come in this round, in order."""
        return tuple(key for key in self.order if key not in (self.turn, *self.finished))

    def without_secrets(self) -> "State":
        """As a player may know it."""
        last = self.last
        if not (self.secret_targets or any(each and each.terms.secret for each in (last, *self.rolls.values()))):
            return self
        return replace(
            self,
            rolls={key: replace(roll, terms=roll.terms.public) for key, roll in self.rolls.items()},
            targets=self.targets | dict.fromkeys(self.secret_targets),
            last=last and replace(last, terms=last.terms.public),
        )

    def hand(self, key: str, status: Status | None = None) -> list[Card]:
        """The cards in front of a player, or only those of one status."""
        return [card for card in self.cards if card.holder == key and status in (None, card.status)]

    def turn_name(self, key: str) -> str:
        """A place in the initiative order, as it is shown."""
        return "the foes" if key == FOES else self.name(key)
