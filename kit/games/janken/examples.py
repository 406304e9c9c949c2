"""The source's four worked examples, and a table to practise on."""

from itertools import cycle, islice

from msgspec.structs import replace

from kit.core import Beat, Example, Player
from kit.games.janken.chances import trait_count
from kit.games.janken.rules import Game
from kit.games.janken.rules.moves import AbilityRetest, Accept, Bid, Cancel, Challenge, Overbid, Throw
from kit.games.janken.rules.sheets import Character
from kit.table import Table

# The names, the traits bid, the Physical counts, Brawl and Dodge are the source's. The rest of each sheet, the
# wording of the stakes and the throws of the third example are the kit's own.
CAST = (
    Character(
        "Jane",
        physical=("Brutal", "Quick", "Quick", "Tenacious", "Enduring", "Enduring", "Wiry"),
        mental=("Alert", "Clever"),
        social=("Commanding", "Intimidating", "Intimidating"),
        abilities={"Dodge": 2, "Brawl": 1},
        willpower=3,
    ),
    Character(
        "John",
        physical=("Stalwart", "Wiry", "Brawny", "Brawny", "Rugged", "Steady", "Tough"),
        mental=("Cunning", "Observant", "Wily"),
        social=("Charming", "Persuasive"),
        abilities={"Brawl": 1, "Subterfuge": 2},
        willpower=2,
    ),
    Character(
        "Bob",
        physical=("Ferocious", "Nimble", "Tireless"),
        mental=("Calm", "Determined", "Patient", "Shrewd", "Vigilant"),
        social=("Earnest", "Friendly", "Friendly", "Witty"),
        abilities={"Empathy": 2},
        willpower=1,
    ),
)

COMPUTER = Player("Computer", details={"computer": 1})
"""A seat that answers challenges by itself. Any seat with these details does, under any name."""

_STORY = {
    "A throw decides": (
        Beat("Jane", Challenge("John", "physical", "Brutal", "I pin you to the wall")),
        Beat("John", Bid("Stalwart")),
        Beat("Jane", Throw("scissors")),
        Beat("John", Throw("paper")),
        Beat("John", Accept()),
    ),
    "A tie goes to the higher count": (
        Beat("John", Challenge("Jane", "physical", "Wiry", "I twist out of your grip")),
        Beat("Jane", Bid("Brutal")),
        Beat("John", Throw("rock")),
        Beat("Jane", Throw("rock")),
        Beat("John", Accept()),
    ),
    "A retest, cancelled": (
        Beat("John", Challenge("Jane", "physical", "Brawny", "I swing at you")),
        Beat("Jane", Bid("Quick")),
        Beat("John", Throw("rock")),
        Beat("Jane", Throw("paper")),
        Beat("John", AbilityRetest("Brawl")),
        Beat("Jane", Cancel("Dodge")),
    ),
    "An overbid": (
        Beat("Bob", Challenge("Jane", "physical", "Ferocious", "I drag you away from John")),
        Beat("Jane", Bid("Tenacious")),
        Beat("Bob", Throw("paper")),
        Beat("Jane", Throw("rock")),
        Beat("Jane", Overbid()),
        Beat("Jane", Bid("Enduring")),
        Beat("Bob", Throw("scissors")),
        Beat("Jane", Throw("paper")),
    ),
}

# They are one scene, so each starts where the last left off.
EXAMPLES = tuple(
    Example(
        title,
        Game(),
        tuple(character.as_player() for character in CAST),
        beats,
        setup=tuple(beat for earlier in list(_STORY.values())[:at] for beat in earlier),
    )
    for at, (title, beats) in enumerate(_STORY.items())
)


def sample(game: Game | None = None, *, mine: int | None = None, theirs: int | None = None) -> Table:
    """A practice table, with the examples' three characters and a computer opponent.

    >>> table = janken.sample(mine=7, theirs=6)

    `game` is the rules to play by. Given `mine` or `theirs`, it instead seats Player and Computer with that many traits
    of each category, and no Abilities or Willpower, ready to throw. A count that is left out equals the other.
    """
    if mine is None and theirs is None:
        return Table(Game.given(game), [*EXAMPLES[0].players, COMPUTER], title="Practice table")
    given = [trait_count(count, name) for name, count in (("mine", mine), ("theirs", theirs)) if count is not None]
    me, them = _plain("Player", given[0]), _plain(COMPUTER.name, given[-1])
    computer = replace(them, details=them.details | COMPUTER.details)
    table = Table(Game.given(game), [me, computer], title="Practice table")
    table[me.name].play(Challenge(computer.name, "physical", "Quick"))
    return table


def _plain(name: str, count: int) -> Player:
    """A character with so many traits of each category, and nothing to buy a retest with."""
    words = ("Quick", "Tough"), ("Alert", "Wily"), ("Charming", "Witty")
    physical, mental, social = (tuple(islice(cycle(pair), count)) for pair in words)
    return Character(name, physical, mental, social).as_player()
