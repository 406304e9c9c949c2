"""The source's four worked examples, a first scene, and a table to practise on."""

from itertools import cycle, islice

from msgspec.structs import replace

from kit.core import Beat, Example, Player, Scene, Tip, listed
from kit.games.janken.chances import trait_count
from kit.games.janken.rules import Game
from kit.games.janken.rules.moves import AbilityRetest, Accept, Bid, Cancel, Challenge, Overbid, Throw, WillpowerRetest
from kit.games.janken.rules.sheets import Character
from kit.games.janken.rules.state import State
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

PRACTICE = "Practice table"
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

_YOU = Character(
    "Isolde",
    physical=("Quick", "Graceful", "Nimble", "Wiry"),
    mental=("Alert", "Wily"),
    social=("Alluring", "Witty"),
    abilities={"Larceny": 1},
    willpower=1,
)
# The computer plays him with nothing to spend, so the only retest is the player's.
_RIVAL = Character("Lord Vane", ("Steady", "Tough", "Brawny"), ("Cunning", "Patient"), ("Commanding", "Elegant"))


def _computer(player: Player) -> Player:
    return replace(player, details=player.details | COMPUTER.details)


def _may_retest(view: State) -> bool:
    contest = view.contest(_YOU.name)
    return contest is not None and contest.phase == "retest"


def _is_over(view: State) -> bool:
    return bool(view.contests) and not view.under_way


def _ending(view: State) -> str:
    contest = view.contests[-1]
    mine, theirs = (contest.throws.get(key) for key in contest.sides)
    how = f"You threw {mine} against {theirs}"
    if mine and mine == theirs:
        counts = " to his ".join(str(contest.counts[key]) for key in contest.sides)
        how = f"You both threw {mine}, so traits decide: your {counts}"
    yours, his = (listed(contest.lost.get(key, ())) or "nothing" for key in contest.sides)
    result = {
        "win": f"The letter is yours, and he loses {his}.",
        "lose": f"He keeps the letter, and you lose {yours}.",
        "draw": f"The letter tears in two: you lose {yours}, and he loses {his}.",
    }[contest.outcome(_YOU.name)]
    return f"{how}. {result}" if mine else result


SCENE = Scene(
    situation="Midnight at the masked ball. Lord Vane has your secret letter, and you must snatch it back.",
    players=(_YOU.as_player(), _computer(_RIVAL.as_player())),
    seat=_YOU.name,
    tips=(
        Tip("Tap Lord Vane to challenge him.", tap=_RIVAL.name),
        Tip(
            "Tap Quick, or another of your traits, to bid it: if he wins, you lose it.",
            tap="Quick",
            until=Challenge,
            shows=_YOU.physical,
        ),
        Tip(
            "He has bid too, so tap Rock, Paper or Scissors to throw for the letter.",
            tap="Rock",
            until=Throw,
            shows=("Paper", "Scissors"),
        ),
        Tip(
            "It is not over yet: tap Retest with Willpower to buy another throw.",
            tap="Retest with Willpower",
            until=(WillpowerRetest, Accept),
            shows=("Accept",),
            when=_may_retest,
        ),
        # Some rulings offer a further retest.
        Tip(
            lambda view: (
                "Your Willpower is spent, so tap Accept." if _may_retest(view) else "Last chance: tap your new throw."
            ),
            tap=lambda view: "Accept" if _may_retest(view) else "Paper",
            until=(Throw, Accept),
            shows=("Rock", "Scissors"),
            when=lambda view: view.under_way,
            again=True,
        ),
    ),
    over=_is_over,
    ending=_ending,
)


def is_practice(table: Table) -> bool:
    """Whether this is the table of `sample` or of the scene, where no sheet is anybody's secret."""
    return table.path is None and table.title == PRACTICE


def sample(game: Game | None = None, *, mine: int | None = None, theirs: int | None = None) -> Table:
    """A practice table, with the examples' three characters and a computer opponent.

    >>> table = janken.sample(mine=7, theirs=6)

    `game` is the rules to play by. Given `mine` or `theirs`, it instead seats Player and Computer with that many traits
    of each category, and no Abilities or Willpower, ready to throw. A count that is left out equals the other.
    """
    if mine is None and theirs is None:
        return Table(Game.given(game), [*EXAMPLES[0].players, COMPUTER], title=PRACTICE)
    given = [trait_count(count, name) for name, count in (("mine", mine), ("theirs", theirs)) if count is not None]
    me, computer = _plain("Player", given[0]), _computer(_plain(COMPUTER.name, given[-1]))
    table = Table(Game.given(game), [me, computer], title=PRACTICE)
    table[me.name].play(Challenge(computer.name, "physical", "Quick"))
    return table


def _plain(name: str, count: int) -> Player:
    """A character with so many traits of each category, and nothing to buy a retest with."""
    words = ("Quick", "Tough"), ("Alert", "Wily"), ("Charming", "Witty")
    physical, mental, social = (tuple(islice(cycle(pair), count)) for pair in words)
    return Character(name, physical, mental, social).as_player()
