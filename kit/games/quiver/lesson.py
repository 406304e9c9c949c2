"""Quiver's questions: what a die adds, what a push buys, and what a wound costs."""

from fractions import Fraction

from kit.core import Dice, Odds, Player, TypedDice, in_dice, percent
from kit.games import quiver
from kit.games.quiver.chances.seated import pool_odds, pool_of
from kit.teaching.questions import Situation
from kit.teaching.questions.model import SAME, Case, Figures, Picture, Puzzle, Question, Working, ways

GAME = quiver.Game()
SEAT = "Wren"
START = GAME.start((Player(SEAT, key=SEAT),))
FACES = range(1, 7)


class Pool(Case, frozen=True):
    """A pool rolled by a character with no sheet, and with `push` pushed if it fails."""

    move: quiver.Action | quiver.Reaction
    push: bool = False
    game: quiver.Game = GAME

    @property
    def dice(self) -> int:
        return pool_of(self.game, START, SEAT, self.move).dice

    @property
    def chance(self) -> Fraction:
        return self.odds()["success"]

    def play(self, dice: Dice) -> str:
        step = self.game.play(START, SEAT, self.move, dice)
        while self.push and step.state.rolls[SEAT].open:
            step = self.game.play(step.state, SEAT, quiver.Push(), dice)
        return str(step.outcome)

    def odds(self) -> Odds[str, Fraction]:
        return pool_odds(self.game, START, SEAT, self.move, self.push)

    def tone(self, face: int) -> str:
        return "good" if face in self.game.winning_faces() else ""

    def by_hand(self) -> str:
        return "Roll a push only after a failure." if self.push else ""

    def why(self, event: str) -> Working:
        if self.dice < 1:
            return []
        rolled = self.dice * (1 + self.game.pushes * self.push)
        return [
            f"A die misses {MISS} of the time, and the roll fails only if all of {in_dice(rolled)} miss"
            f"{', counting those of the push' if self.push else ''}: {_misses(rolled)} = {self.odds()['failure']}. "
            "All the rest succeed."
        ]


THREE = Pool("Three dice", quiver.Action(equipment=True))
PUSHED = Pool("Three dice and a push", THREE.move, push=True)
SIX = Pool("Six dice, no push", quiver.Reaction())
UNHURT = Pool("Unhurt", quiver.Reaction())
TIRED = Pool("One Fatigue", quiver.Reaction(burden=quiver.Burden(conditions=1)))
WOUNDED = Pool("One wound", quiver.Reaction(burden=quiver.Burden(conditions=1, wounded=True)))
TWO = Pool("Two dice", quiver.Action())
MISS = quiver.odds(1)["failure"]


def _misses(dice: int) -> str:
    return " × ".join([str(MISS)] * dice)


def _three() -> Working:
    def cell(first: int, second: int) -> tuple[str, bool]:
        wins = TWO.play(TypedDice([first, second])) == "success"
        return "✓" if wins else "", wins

    pair = Picture.of("First die down the side, second along the top", FACES, FACES, cell)
    return [
        f"It is tempting to add: {1 - MISS} for each die makes {THREE.dice * (1 - MISS)}. But by that reasoning six "
        "dice could never fail, and they can.",
        "To see what goes wrong, look at every way that just two dice can land. A tick means a 6 is showing.",
        [pair],
        f"There are {pair.count} ticks, not {2 * len(FACES)}. Adding counts the corner twice, and a second 6 is no "
        "better than one.",
        f"So count the failures instead. A die misses {MISS} of the time, and the roll fails only if every die misses: "
        f"{_misses(THREE.dice)} = {THREE.odds()['failure']}. All the rest succeed: {ways(THREE.odds(), 'success')}.",
    ]


def _push() -> Working:
    return [
        "Imagine rolling the push's dice at the very start, and hiding them under a cup. If the first roll shows a 6, "
        "you never look. If it does not, you lift the cup.",
        "Either way, you succeed exactly when there is a 6 somewhere on the table. That is the same as rolling all the "
        f"dice together: {percent(SIX.chance)} both ways.",
        Figures(
            ("Pool", "No push", "With a push"),
            tuple(
                (in_dice(dice), *(percent(quiver.odds(dice, push)["success"]) for push in (False, True)))
                for dice in (1, THREE.dice, SIX.dice)
            ),
        ),
        f"A push doubles the pool, but not the chance, which goes from {percent(THREE.chance)} to "
        f"{percent(PUSHED.chance)}. And you pay for the extra dice only when you need them.",
    ]


def _wound() -> Working:
    return [
        "A wound is itself a condition, so the first one is counted twice: once as a condition, and once for being "
        "wounded at all. It costs two dice, where a Fatigue costs one.",
        Figures(
            ("Wren", "Reaction pool", "Succeeds"),
            tuple((case.label, in_dice(case.dice), percent(case.chance)) for case in (UNHURT, TIRED, WOUNDED)),
        ),
        f"All {in_dice(WOUNDED.dice)} miss on {_misses(WOUNDED.dice)} of rolls. The rest succeed: "
        f"{ways(WOUNDED.odds(), 'success')}. A second scar would be just one more condition.",
    ]


QUESTIONS = (
    Question(
        key="quiver-three",
        title="Three dice",
        text=f"Wren rolls {in_dice(THREE.dice)}, and succeeds if any of them shows a 6. How often is that?",
        cases=(THREE,),
        event="success",
        working=_three,
    ),
    Question(
        key="quiver-push",
        title="A push, or more dice?",
        text=f"Wren can roll {in_dice(PUSHED.dice)} and, if none shows a 6, push to roll them all again. Or Wren can "
        f"roll {in_dice(SIX.dice)} at once, with no push. Which succeeds more often?",
        cases=(PUSHED, SIX),
        event="success",
        choices=(PUSHED.label, SIX.label, SAME),
        working=_push,
    ),
    Question(
        key="quiver-wound",
        title="The first wound",
        text=f"Unhurt, Wren rolls {in_dice(UNHURT.dice)} for a Reaction, and succeeds {percent(UNHURT.chance)} of the "
        "time. Each condition takes a die away, and being wounded takes a die away. How often does Wren succeed "
        "after a first wound, if it is only a scar?",
        cases=(UNHURT, TIRED, WOUNDED),
        event="success",
        working=_wound,
    ),
)

_ZERO, _ZERO_PUSHED = quiver.odds(0), quiver.odds(0, push=True)
_EACH = quiver.odds(1, push=True)["success"]

PUZZLE = Puzzle(
    text="With no dice left in the pool, Wren rolls two and needs both to show a 6. If that fails Wren will push, "
    "keeping any 6 and rerolling the rest. What is the chance of success?",
    answer=_ZERO_PUSHED["success"],
    hint="Follow one die. It has two tries at a 6: how often does it get there? Then the other must do the same.",
    solution=f"A die misses both of its tries on {_misses(2)} = {1 - _EACH} of rolls, so it ends on a 6 in {_EACH}. "
    f"Both dice must: {_EACH} × {_EACH} is {ways(_ZERO_PUSHED, 'success')}.",
    slips={
        _ZERO["success"]: "That is the first roll alone. The push gives another try.",
        _EACH: "That is one die's chance, and both must get there.",
        1 - _ZERO["failure"] ** 2: "That rerolls both dice, but a push can keep a 6.",
    },
)


def _pool(move: quiver.Action | quiver.Reaction, push: bool) -> Pool:
    dice = Pool("", move).dice
    return Pool((in_dice(dice) if dice > 0 else "No dice left") + (" and a push" if push else ""), move, push)


def situations() -> tuple[Situation, ...]:
    """What a teacher can ask about from the classroom's form."""
    from kit.lab.settings import YES_NO, Setting, between  # Here, so that a lesson does not load the lab.

    pushing, hindered = Setting("push", "Pushes a failure", False, YES_NO), Setting("banes", "Banes", 0, between(0, 3))

    return (
        Situation(
            "pool",
            "A pool of dice",
            (Setting("dice", "Dice", 4, between(0, SIX.dice)), pushing),
            lambda dice, push: _pool(quiver.Reaction(banes=SIX.dice - dice), push),
        ),
        Situation(
            "action",
            "An Action",
            (
                Setting("background", "A background helps", True, YES_NO),
                Setting("equipment", "Equipment helps", False, YES_NO),
                Setting("assistance", "A friend helps", False, YES_NO),
                hindered,
                pushing,
            ),
            lambda push, **sources: _pool(quiver.Action(**sources), push),
        ),
        Situation(
            "reaction",
            "A Reaction",
            (
                Setting("fatigue", "Fatigue", 1, between(0, 4)),
                Setting("wounds", "Wounds", 0, between(0, 3)),
                hindered,
                pushing,
            ),
            lambda fatigue, wounds, banes, push: _pool(
                quiver.Reaction(banes=banes, burden=quiver.Burden(conditions=fatigue + wounds, wounded=wounds > 0)),
                push,
            ),
        ),
    )
