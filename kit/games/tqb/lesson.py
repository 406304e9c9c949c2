"""Reward or punish's questions: where the danger lies, and how much one ruling decides."""

from fractions import Fraction

from kit.core import Dice, Odds, explore, in_dice, percent
from kit.games import tqb
from kit.games.tqb.rules.state import LOSES, WINS
from kit.teaching.questions import Situation
from kit.teaching.questions.model import Case, Figures, Puzzle, Question, Working, ways

GAME, OTHER_READING, CANCELLING = tqb.Game(), tqb.Game(one_and_six="defeat"), tqb.Game(one_and_six="cancel")
BOTH, NOT_BOTH = "both faces", "not both"
NO_ONE, NEITHER = 1 - tqb.odds(1)["victory"], tqb.odds(1)["guided"]


class Roll(Case, frozen=True):
    dice: int

    def play(self, dice: Dice) -> str:
        return GAME.outcome(dice.pool(self.dice))

    def odds(self) -> Odds[str, Fraction]:
        return tqb.odds(self.dice)

    def tone(self, face: int) -> str:
        return {WINS: "good", LOSES: "bad"}.get(face, "")

    def why(self, event: str) -> Working:
        odds = tqb.odds(self.dice)
        return [
            f"A die avoids the {WINS} on {NO_ONE} of rolls. Multiplying that for each of {in_dice(self.dice)}, "
            f"{percent(1 - odds['victory'])} of rolls have no {WINS}, and the rest are victories.",
            f"A die avoids both the {WINS} and the {LOSES} on {NEITHER} of rolls, so in the same way "
            f"{percent(odds['guided'])} have neither, and are guided. The others with no {WINS} are defeats.",
        ]


class Disputed(Roll, frozen=True):
    """One roll, read under two rulings. They disagree exactly when it shows both faces."""

    def play(self, dice: Dice) -> str:
        pool = dice.pool(self.dice)
        return BOTH if GAME.outcome(pool) != OTHER_READING.outcome(pool) else NOT_BOTH

    def odds(self) -> Odds[str, Fraction]:
        found = explore(self.play)
        return Odds(
            {outcome: found.get(outcome, Fraction()) for outcome in (BOTH, NOT_BOTH)},
            title=f"A {WINS} and a {LOSES} among {in_dice(self.dice)}",
            code=f'tqb.odds({self.dice})["victory"] - tqb.odds({self.dice}{OTHER_READING.as_argument()})["victory"]',
            working="Exact: the rolls that are a victory under one ruling and a defeat under the other.",
            tones={BOTH: "warn"},
            rolls=6**self.dice,
        )

    def why(self, event: str) -> Working:
        odds = tqb.odds(self.dice)
        no_one, neither = 1 - odds["victory"], odds["guided"]
        return [
            f"With {in_dice(self.dice)}, {percent(no_one)} of rolls have no {WINS}, and as many have no {LOSES}. The "
            f"{percent(neither)} that lack both are in each group, so {percent(2 * no_one - neither)} lack one or the "
            "other. The rest show both."
        ]


POOLS = tuple(Roll(in_dice(dice), dice) for dice in (1, 2, 4, 8, 16))
ELEVEN = Disputed(in_dice(11), 11)
PUZZLED = 3


def _worst() -> Working:
    defeats = tqb.curve(tqb.Game().starting_dice)["defeat"]
    worst = defeats.index(max(defeats)) + 1
    rolls = ((case.label, 1 - case.odds()["victory"], case.odds()["guided"], case.odds()["defeat"]) for case in POOLS)
    return [
        f"A defeat needs a {LOSES}, and it needs there to be no {WINS}. Each die that you add helps with the first "
        "and hinders the second.",
        f"A die avoids the {WINS} on {NO_ONE} of rolls, so two dice both avoid it on {NO_ONE} × {NO_ONE}, and so on. "
        f"Some of those rolls have no {LOSES} either, and are guided. Take them away, and the defeats are left "
        "(give or take some rounding).",
        Figures(
            ("Roll", f"No {WINS}", "Guided", "Defeat"),
            tuple((label, *map(percent, chances)) for label, *chances in rolls),
        ),
        f"A small roll seldom finds a {LOSES}, and a big roll nearly always finds a {WINS}. The danger peaks in "
        f"between, at {in_dice(worst)}: {ways(tqb.odds(worst), 'defeat')}. No other number of dice is as bad.",
    ]


def _both() -> Working:
    odds = tqb.odds(ELEVEN.dice)
    no_one, neither = 1 - odds["victory"], odds["guided"]
    readings = {f"The {WINS} wins": GAME, f"The {LOSES} wins": OTHER_READING, "They cancel in pairs": CANCELLING}
    return [
        f"With so many dice, a missing face is the rare thing. Only {percent(no_one)} of rolls have no {WINS}, and as "
        f"many have no {LOSES}. Just {percent(neither)} lack both, and those are in each group, so "
        f"{percent(2 * no_one - neither)} lack one or the other.",
        f"That leaves {percent(ELEVEN.odds()[BOTH])} with both faces: about three rolls in four. The author never says "
        "what such a roll means, yet that choice decides the game.",
        Figures(
            ("If both show", "Victory", "Defeat", "Guided"),
            tuple((name, *map(percent, tqb.odds(ELEVEN.dice, game=game).values())) for name, game in readings.items()),
        ),
        f"The kit lets the {WINS} win, as the author's example suggests. Your table can rule otherwise: just agree "
        "before anyone rolls.",
    ]


def _rolls(share: Fraction) -> str:
    faces = int(share * 6)
    return f"{' × '.join([str(faces)] * PUZZLED)} = {faces**PUZZLED}"


QUESTIONS = (
    Question(
        key="tqb-worst",
        title="The most dangerous roll",
        text=f"Any {WINS} is a victory. With no {WINS}, any {LOSES} is a defeat. You choose how many dice to roll. "
        "Which of these is likeliest to end in defeat?",
        cases=POOLS,
        event="defeat",
        choices=tuple(case.label for case in POOLS),
        working=_worst,
    ),
    Question(
        key="tqb-both",
        title="Both faces at once",
        text=f"Alex rolls {in_dice(ELEVEN.dice)}. How often do they show both a {WINS} and a {LOSES}?",
        cases=(ELEVEN,),
        event=BOTH,
        working=_both,
    ),
)

PUZZLE = Puzzle(
    text=f"Punished down to {in_dice(PUZZLED)}, you roll them all. A {WINS} wins, whatever else shows. What is the "
    "chance of a defeat?",
    answer=tqb.odds(PUZZLED)["defeat"],
    hint=f"Find how often no die shows a {WINS}. Then take away how often no die shows a {WINS} or a {LOSES}.",
    solution=f"{_rolls(NO_ONE)} rolls have no {WINS}. Of those, {_rolls(NEITHER)} have no {LOSES} either. The rest are "
    f"defeats: {ways(tqb.odds(PUZZLED), 'defeat')}.",
    slips={
        NO_ONE**PUZZLED: f"That is every roll with no {WINS}. Some of those have no {LOSES} either.",
        1 - NO_ONE**PUZZLED: f"That is every roll with a {LOSES}. Some of those are saved by a {WINS}.",
        NEITHER**PUZZLED: "That is the chance of a guided event.",
    },
)


def situations() -> tuple[Situation, ...]:
    """What a teacher can ask about from the classroom's form."""
    from kit.lab.settings import Setting, between  # Here, so that a lesson does not load the lab.

    size = (Setting("dice", "Dice", 5, between(1, 20)),)

    return (
        Situation("roll", "A roll", size, lambda dice: Roll(in_dice(dice), dice)),
        Situation("both", f"A {WINS} and a {LOSES} in one roll", size, lambda dice: Disputed(in_dice(dice), dice)),
    )
