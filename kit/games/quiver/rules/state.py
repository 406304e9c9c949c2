"""The state of a game of Quiver. Its only secret is adversaries' health, if the GM hides it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kit import core
from kit.core.words import quoted, suggest
from kit.games.quiver.rules.moves import Use
from kit.games.quiver.rules.samples import Lists, sample_lists
from kit.games.quiver.rules.sheet import Burden, Character

RollKind = Literal["action", "reaction", "spell", "initiative", "maneuver"]


class PoolRoll(Struct, frozen=True, omit_defaults=True):
    """A seat's latest pool roll. It is `open` while it has failed and may still be pushed."""

    kind: RollKind
    dice: int
    faces: tuple[int, ...]
    success: bool
    open: bool = False
    pushes: int = 0
    intent: str = ""
    fetch: int | None = None
    use: Use | None = None

    @property
    def holds_up_fight(self) -> bool:
        return self.open and self.kind in ("initiative", "maneuver")


class Foe(Struct, frozen=True, omit_defaults=True):
    """An adversary in a fight."""

    name: str
    die: int
    armor: int
    health: int
    full_health: int
    acted: bool = False


class Fight(Struct, frozen=True, omit_defaults=True):
    party: tuple[str, ...]
    adversaries: tuple[Foe, ...]
    phase: Literal["initiative", "players", "adversaries"] = "initiative"
    round: int = 1
    rolling: tuple[str, ...] = ()
    """The seats whose initiative is not settled."""
    ready: tuple[str, ...] = ()
    """The seats yet to finish a turn this round."""
    turn: str | None = None
    """None until someone opens the round."""
    acted: bool = False
    maneuvered: bool = False
    drawn: str | None = None
    """The seat whose Maneuver has drawn an attack that is not yet made."""

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.adversaries if foe.health]


class Camp(Struct, frozen=True, omit_defaults=True):
    place: str = ""
    activities: dict[str, str] = {}
    rested: tuple[str, ...] = ()

    @property
    def watched(self) -> bool:
        return "watch" in self.activities.values()


class Tie(Struct, frozen=True, omit_defaults=True):
    """A bond, chosen `by` one seat with another."""

    by: str
    to: str
    sentence: str
    how: str = ""


class State(core.State, frozen=True, kw_only=True, omit_defaults=True):
    """Everything about a game of Quiver at one moment.

    >>> state = quiver.sample().state
    >>> state.characters["Alex"].guard
    6

    `characters` and `rolls` hold each seat's sheet and latest pool, by the seat's key. `fight` and `camp` are None
    unless one is under way, and `last_fight` says how the last ended. `bonds` and `group` describe the party, and
    `lists` is what the table picks from. While `health_hidden`, any view but the GM's lists no adversaries, and gives
    those in a fight a health of 1 until they are out.
    """

    characters: dict[str, Character] = {}
    burdens: dict[str, Burden] = {}
    """For the seats that roll with no sheet."""
    rolls: dict[str, PoolRoll] = {}
    bonds: tuple[Tie, ...] = ()
    group: str = ""
    fight: Fight | None = None
    last_fight: Literal["won", "lost", "ended"] | None = None
    camp: Camp | None = None
    harvested: tuple[str, ...] = ()
    own_lists: Lists = Lists()
    replaced: tuple[str, ...] = ()
    """The lists from which the kit's samples are left out."""
    removed: dict[str, tuple[str, ...]] = {}
    """The names of single samples that are left out, by their list."""
    health_hidden: bool = False

    @property
    def lists(self) -> Lists:
        """What the table picks from: its own entries, then the kit's samples."""
        return self.own_lists.over(sample_lists().without(self.removed), self.replaced)

    @property
    def able(self) -> list[str]:
        """The seats whose characters are on their feet, in seating order."""
        return [key for key in self.keys if key in self.characters and self.characters[key].status == "up"]

    @property
    def living(self) -> list[str]:
        return [key for key in self.keys if key in self.characters and self.characters[key].status != "dead"]

    def without_health(self) -> "State":
        """As the players know it while the GM hides health."""
        fight = self.fight
        if fight:
            foes = tuple(replace(foe, health=min(1, foe.health), full_health=1) for foe in fight.adversaries)
            fight = replace(fight, adversaries=foes)
        # The samples go too: a fight's adversary may be one of them.
        replaced = tuple(sorted({*self.replaced, "adversaries"}))
        return replace(self, fight=fight, own_lists=replace(self.own_lists, adversaries=()), replaced=replaced)

    def called(self, key: str) -> str:
        """The name of a seat's character, or with no sheet its own."""
        return self.characters[key].name if key in self.characters else self.name(key)

    def whose(self, who: str) -> str:
        """The key of a seat that a move names, by its own name or its character's."""
        if any(who in (seat.key, seat.name) for seat in self.seats):
            return self.find(who)
        for key, character in self.characters.items():
            if character.name == who:
                return key
        names = (*(seat.name for seat in self.seats), *(character.name for character in self.characters.values()))
        raise core.IllegalMove(f"Nobody here is called {quoted(who)}{suggest(who, names)}")

    def burden(self, key: str) -> Burden:
        return self.characters[key].burden if key in self.characters else self.burdens.get(key, Burden())

    def bonds_of(self, key: str) -> list[Tie]:
        return [bond for bond in self.bonds if key in (bond.by, bond.to)]
