"""Janken's questions: what a trait is worth, what a retest is worth, and when to overbid."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from kit.core import Dice, Move, Odds, Roll, listed, percent
from kit.core.dice import NoDice
from kit.games import janken
from kit.games.janken.rules.state import SIGNS, Sign
from kit.table import Table
from kit.teaching.questions import Situation
from kit.teaching.questions.model import SAME, Case, Figures, Picture, Puzzle, Question, Working, ways

GAME = janken.Game()
ME, THEM, TRAIT = "Jane", "John", "Quick"
HELD = 7
Throws = tuple[Sign, Sign]
BY_HAND = f"Throw real hands, {ME}'s first: {listed(f'{face} is {sign}' for face, sign in enumerate(SIGNS, 1))}."


def _played(state: janken.State, *moves: tuple[str, Move]) -> janken.State:
    for seat, move in moves:
        state = GAME.play(state, seat, move, NoDice()).state
    return state


@cache
def _after(mine: int, theirs: int, retest: Move | None, tests: tuple[Throws, ...]) -> janken.State:
    """A challenge after these pairs of throws, played on to the next pair or to its end.

    Only the throws are left to chance, so the rules are asked about each run of them just once.
    """
    if not tests:
        sides = {ME: mine, THEM: theirs}
        cast = [janken.Character(name, (TRAIT,) * count, willpower=1).as_player() for name, count in sides.items()]
        return _played(
            Table(GAME, cast).state, (ME, janken.Challenge(THEM, "physical", TRAIT)), (THEM, janken.Bid(TRAIT))
        )
    state = _after(mine, theirs, retest, tests[:-1])
    state = _played(state, (ME, janken.Throw(tests[-1][0])), (THEM, janken.Throw(tests[-1][1])))
    while (contest := state.contest(ME)) and contest.phase != "throw":
        (asked,) = contest.asked
        answers = {"rebid": janken.Bid(TRAIT), "forfeit": janken.Forfeit(TRAIT)}
        move = answers.get(contest.phase, retest if retest and asked == ME else janken.Accept())
        state = _played(state, (asked, move))
    return state


def _finish(dice: Dice, mine: int, theirs: int, retest: Move | None, tests: tuple[Throws, ...] = ()) -> str:
    while (state := _after(mine, theirs, retest, tests)).contest(ME):
        tests += ((SIGNS[dice.roll(len(SIGNS), ME) - 1], SIGNS[dice.roll(len(SIGNS), THEM) - 1]),)
    contest = state.contests[-1]
    return "mistaken" if contest.ending == "mistaken overbid" else contest.outcome(ME)


def _thrown(rolls: Iterable[Roll]) -> str:
    signs = [SIGNS[roll.shown[0] - 1] for roll in rolls]
    return ", then ".join(f"{mine} against {theirs}" for mine, theirs in zip(signs[::2], signs[1::2], strict=True))


class Contest(Case, frozen=True):
    """A challenge with random throws. With `retest`, the challenger spends Willpower on a lost test."""

    mine: int
    theirs: int
    retest: bool = False

    @property
    def chance(self) -> Fraction:
        return self.odds()["win"]

    def play(self, dice: Dice) -> str:
        return _finish(dice, self.mine, self.theirs, janken.WillpowerRetest() if self.retest else None)

    def odds(self) -> Odds[str, Fraction]:
        return janken.odds(self.mine, self.theirs, int(self.retest))

    def told(self, rolls: Iterable[Roll]) -> str:
        return _thrown(rolls).capitalize()

    def by_hand(self) -> str:
        return BY_HAND

    def why(self, event: str) -> Working:
        lost = Contest("", self.mine, self.theirs).odds()["lose"]
        again = f"{ME} loses {lost} of first throws, and a retest plays those again, with the same chances."
        return [
            f"Here is every way that the hands can fall, with {ME}'s throw down the side.",
            [self.picture(event)],
            *([again] if self.retest else []),
        ]

    def picture(self, event: str = "win") -> Picture:
        def cell(mine: Sign, theirs: Sign) -> tuple[str, bool]:
            outcome = GAME.judge(mine, theirs, self.mine, self.theirs)
            return outcome, outcome == event

        return Picture.of(f"{self.mine} traits against {self.theirs}", SIGNS, SIGNS, cell)


class Overbid(Case, frozen=True):
    """An overbid after a lost throw, against an opponent who is equally likely to hold each count in `belief`."""

    belief: tuple[int, ...]

    def play(self, dice: Dice) -> str:
        theirs = self.belief[dice.roll(len(self.belief), "the count") - 1]
        return _finish(dice, HELD, theirs, janken.Overbid(), (("rock", "paper"),))

    def odds(self) -> Odds[str, Fraction]:
        return janken.overbid_odds(HELD, self.belief)

    def by_hand(self) -> str:
        return (
            f"The first die picks {THEM}'s count from {listed(self.belief, 'or')}, by its place in that list. {BY_HAND}"
        )

    def told(self, rolls: Iterable[Roll]) -> str:
        count, *throws = rolls
        return f"{THEM} has {self.belief[count.shown[0] - 1]} traits: {_thrown(throws) or 'no retest'}"


LEVEL, AHEAD = Contest("Level", HELD, HELD), Contest("One more trait", HELD + 1, HELD)
RETEST = Contest("A retest", HELD, HELD, retest=True)
BEHIND, BEHIND_RETEST = Contest("Behind", HELD - 1, HELD), Contest("Behind, with a retest", HELD - 1, HELD, True)
GAMBLE = Overbid("Overbidding", (2, 3, 4, 5))
SCENE = f"{ME} and {THEM} have {HELD} traits each, and throw at random."


def _trait() -> Working:
    return [
        f"There are only {LEVEL.picture().size} ways that two hands can fall. {ME}'s throw is down the side, and "
        f"{THEM}'s along the top.",
        [LEVEL.picture(), AHEAD.picture()],
        f"The ties on the diagonal are {percent(LEVEL.odds()['draw'])} of all throws, and one extra trait takes every "
        f"one of them. That doubles the chance, from {percent(LEVEL.chance)} to {percent(AHEAD.chance)}.",
        f"Further traits add nothing to it: {2 * HELD} against {HELD} also wins "
        f"{percent(janken.odds(2 * HELD, HELD)['win'])}. What matters is being ahead, not by how much.",
    ]


def _retest() -> Working:
    lost = LEVEL.odds()["lose"]
    return [
        f"A retest helps only after a loss, since a draw cannot be retested. {ME} loses {lost} of first throws, and "
        f"wins {LEVEL.chance} of those the next time. That adds {lost} × {LEVEL.chance} = "
        f"{RETEST.chance - LEVEL.chance}.",
        Figures(
            (ME, "Win", "Draw", "Lose"),
            tuple((case.label, *map(percent, case.odds().values())) for case in (LEVEL, RETEST, AHEAD)),
        ),
        f"So the retest adds {RETEST.chance - LEVEL.chance} to the chance of winning, and the trait adds "
        f"{AHEAD.chance - LEVEL.chance}. The retest is better at something else: it cuts the losses to "
        f"{percent(RETEST.odds()['lose'])}.",
    ]


def _overbid() -> Working:
    odds = GAMBLE.odds()
    enough = max(count for count in GAMBLE.belief if GAME.overbid_holds(HELD - 1, count))
    retest = janken.odds(HELD - 1, enough)["win"]
    even = 1 / (2 * retest)
    beliefs = {sure: {enough: sure, enough + 1: 1 - sure} for sure in (1 - odds["mistaken"], even, Fraction(1))}
    return [
        f"The bid is lost first, so {ME} compares with {HELD - 1}, not {HELD}. That is at least double only if {THEM} "
        f"has {enough} or fewer, which is {1 - odds['mistaken']} of the time.",
        f"If the claim holds, {ME} is well ahead, and wins {retest} of retests. Both must go right: "
        f"{1 - odds['mistaken']} × {retest} = {odds['win']}. Otherwise it costs an extra trait.",
        Figures(
            ("Sure that it holds", "Wins", "Loses an extra trait"),
            tuple(
                (percent(sure), percent(win := janken.overbid_odds(HELD, belief)["win"]), percent(1 - win))
                for sure, belief in beliefs.items()
            ),
        ),
        f"If winning matters about as much as a trait, an overbid is a good bet only when you are more than "
        f"{percent(even)} sure. So remember the counts that a tie shows you.",
    ]


QUESTIONS = (
    Question(
        key="janken-trait",
        title="One extra trait",
        text=f"{SCENE} {ME} wins {percent(LEVEL.chance)} of the time. Now {ME} gains a trait, and has {AHEAD.mine} "
        f"against {AHEAD.theirs}. A tie goes to whoever has more. How often does {ME} win?",
        cases=(LEVEL, AHEAD),
        event="win",
        working=_trait,
    ),
    Question(
        key="janken-retest",
        title="A trait or a retest?",
        text=f"{SCENE} {ME} can have either one more trait, or a retest: a fresh throw after a lost one. Which wins "
        "more often?",
        cases=(LEVEL, RETEST, AHEAD),
        event="win",
        choices=(RETEST.label, AHEAD.label, SAME),
        working=_retest,
    ),
    Question(
        key="janken-overbid",
        title="The overbid",
        text=f"{ME} has {HELD} traits, loses a throw, and overbids. That gives up the trait bid, and earns a retest if "
        f"{ME} still has at least double {THEM}'s count. {THEM} is equally likely to have "
        f"{listed(GAMBLE.belief, 'or')}. How often does {ME} go on to win?",
        cases=(GAMBLE,),
        event="win",
        working=_overbid,
    ),
)

PUZZLE = Puzzle(
    text=f"{ME} has {BEHIND.mine} traits against {THEM}'s {BEHIND.theirs}, but {ME} has a retest and {THEM} has none. "
    f"What is the chance that {ME} wins?",
    answer=BEHIND_RETEST.chance,
    hint=f"Being behind, {ME} loses the ties. How often does {ME} lose one throw, and then the next as well?",
    solution=f"{ME} loses {1 - BEHIND.chance} of throws, and so loses both {1 - BEHIND.chance} × {1 - BEHIND.chance} = "
    f"{1 - BEHIND_RETEST.chance} of the time. That leaves {ways(BEHIND_RETEST.odds(), 'win')}: a retest turns the "
    "underdog into the favourite.",
    slips={
        BEHIND.chance: "That is the first throw alone. A loss can be retested.",
        2 * BEHIND.chance: "That adds the throws up, but the retest happens only after a loss.",
    },
)


def _overbidding(fewest: int, spread: int) -> Overbid:
    belief = tuple(range(fewest, fewest + spread))
    return Overbid(f"An overbid with {HELD} traits against {listed(belief, 'or')}", belief)


def situations() -> tuple[Situation, ...]:
    """What a teacher can ask about from the classroom's form."""
    from kit.lab.settings import YES_NO, Setting, between  # Here, so that a lesson does not load the lab.

    return (
        Situation(
            "challenge",
            "A challenge",
            (
                Setting("mine", "Own traits", HELD, between(2, 20)),
                Setting("theirs", "Their traits", HELD, between(2, 20)),
                Setting("retest", "Retests a loss", False, YES_NO),
            ),
            lambda mine, theirs, retest: Contest(
                f"{mine} traits against {theirs}{', with a retest' if retest else ''}", mine, theirs, retest
            ),
        ),
        Situation(
            "overbid",
            "An overbid after a lost throw",
            (
                Setting("fewest", "Fewest traits they may have", 2, between(2, HELD)),
                Setting("spread", "Equally likely counts", 3, between(2, 6)),
            ),
            _overbidding,
        ),
    )
