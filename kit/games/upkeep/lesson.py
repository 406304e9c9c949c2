"""Upkeep's questions: a Bid and an Indulgence move the average alike, and the odds differently."""

from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from kit.core import Dice, Odds, Player, TypedDice, percent, signed
from kit.games import upkeep
from kit.games.upkeep.chances import SIDES
from kit.teaching.questions import Situation
from kit.teaching.questions.model import SAME, Case, Figures, Picture, Puzzle, Question, Working, ways

GAME = upkeep.Game()
SEAT = "Brannoc"
# Winning the Ante steps this Goal up, so that the spending starts from equal dice.
START = GAME.start((Player(SEAT, details={"level": 10, "purse": 10_000, "ante": 25, "goal_die": 4}, key=SEAT),))
AHEAD, TIE, BIG = SIDES[0].name, SIDES[1].name, 4
TRIUMPH = upkeep.Band(f"{signed(BIG)} or better", least=BIG)


@cache
def _dice(bids: int, indulgences: int) -> tuple[int, int]:
    return GAME.after_bids(*GAME.after_ante(START.sheets[SEAT], True), bids, indulgences)


class Turn(Case, frozen=True):
    """A turn with this much spent. `big` counts a triumph, rather than which side is ahead."""

    bids: int = 0
    indulgences: int = 0
    big: bool = False
    target: int | None = None
    """A result to reach, in place of a triumph."""
    between = "minus"

    @property
    def dice(self) -> tuple[int, int]:
        return _dice(self.bids, self.indulgences)

    @property
    def against(self) -> str:
        return "a d{} against a d{}".format(*self.dice)

    @property
    def bands(self) -> tuple[upkeep.Band, ...]:
        if self.target is not None:
            return upkeep.Band("Reaches the target", least=self.target), upkeep.Band(
                "Falls short", most=self.target - 1
            )
        return (TRIUMPH, upkeep.Band("Falls short", most=BIG - 1)) if self.big else SIDES

    @property
    def mean(self) -> Fraction:
        return sum((result * chance for result, chance in upkeep.odds(*self.dice).items()), Fraction())

    def result(self, dice: Dice) -> int:
        move = upkeep.Roll(ante_won=True, bids=self.bids, indulgences=self.indulgences)
        return GAME.play(START, SEAT, move, dice).state.results[SEAT].difference

    def play(self, dice: Dice) -> str:
        result = self.result(dice)
        return next(band.name for band in self.bands if band.holds(result))

    def odds(self) -> Odds[str, Fraction]:
        return upkeep.band_odds(*self.dice, None if self.bands is SIDES else self.bands)

    def by_hand(self) -> str:
        return "The Goal die comes first, then the Temptation."

    def why(self, event: str) -> Working:
        return [
            "Here is every result, with the Goal die along the top and the Temptation down the side. All are equally "
            "likely, so count the marked ones.",
            [replace(self.picture(event), caption=self.label)],
        ]

    def picture(self, event: str = "") -> Picture:
        counted = next((band for band in self.bands if band.name == event), self.bands[0])

        def cell(temptation: int, goal: int) -> tuple[str, bool]:
            result = self.result(TypedDice([goal, temptation]))
            return signed(result), counted.holds(result)

        goal, temptation = (range(1, sides + 1) for sides in self.dice)
        return Picture.of(f"{self.label}: {self.against}", temptation, goal, cell)


PLAIN, BID, INDULGENCE = Turn("Nothing spent"), Turn("A Bid", bids=1), Turn("An Indulgence", indulgences=1)
BIG_BID, BIG_INDULGENCE = Turn(BID.label, bids=1, big=True), Turn(INDULGENCE.label, indulgences=1, big=True)
ONE_OF_EACH = Turn("One of each", bids=1, indulgences=1)
SCENE = f"{SEAT} is about to roll a d{PLAIN.dice[0]} for the Goal and a d{PLAIN.dice[1]} for the Temptation."
OFFER = (
    f"For the same price, a Bid makes the Goal a d{BID.dice[0]}, or an Indulgence makes the Temptation a "
    f"d{INDULGENCE.dice[1]}."
)


def _level() -> Working:
    odds = PLAIN.odds()
    return [
        "The dice are alike, so neither is favoured. But that does not give each of them half. Here is every result, "
        "with the Goal die along the top and the Temptation down the side.",
        [PLAIN.picture()],
        f"The ties down the diagonal take {ways(odds, TIE)}. The two sides split the rest, so the Goal is ahead in "
        f"{ways(odds, AHEAD)}.",
    ]


def _ahead() -> Working:
    return [
        f"On average the two are just as good. Each lifts the average result from {PLAIN.mean} to "
        f"{signed(int(BID.mean))}. Now count the results in which the Goal is ahead.",
        [BID.picture(), INDULGENCE.picture()],
        f"A Bid puts the Goal ahead in {ways(BID.odds(), AHEAD)}. An Indulgence does it in "
        f"{ways(INDULGENCE.odds(), AHEAD)}.",
        "A bigger die spreads the results out, and a smaller one bunches them up. When the average is on your side, "
        "bunching helps: fewer results stray far enough to lose.",
    ]


def _big() -> Working:
    event = TRIUMPH.name
    return [
        "The results are the same as ever, but now only the far corner counts.",
        [BIG_BID.picture(), BIG_INDULGENCE.picture()],
        Figures(
            ("Spend on", "Average", AHEAD, event),
            tuple(
                (case.label, signed(int(case.mean)), percent(case.odds()[AHEAD]), percent(big.odds()[event]))
                for case, big in ((BID, BIG_BID), (INDULGENCE, BIG_INDULGENCE))
            ),
        ),
        "When you need something well above the average, spread is your friend. So Indulge to be safe, and Bid to be "
        "great. The average alone could never have told you which.",
    ]


QUESTIONS = (
    Question(
        key="upkeep-level",
        title="A fair fight",
        text=f"{SCENE} How often does the Goal die show the higher number?",
        cases=(PLAIN,),
        event=AHEAD,
        working=_level,
    ),
    Question(
        key="upkeep-ahead",
        title="Bid or Indulge?",
        text=f"{SCENE} {OFFER} Which puts the Goal ahead more often?",
        cases=(BID, INDULGENCE),
        event=AHEAD,
        choices=(BID.label, INDULGENCE.label, SAME),
        working=_ahead,
    ),
    Question(
        key="upkeep-big",
        title="Aiming high",
        text=f"{SCENE} {OFFER} This time the Goal must win by {BIG} or more. Which manages that more often?",
        cases=(BIG_BID, BIG_INDULGENCE),
        event=TRIUMPH.name,
        choices=(BID.label, INDULGENCE.label, SAME),
        working=_big,
    ),
)

_BOTH = ONE_OF_EACH.odds()

PUZZLE = Puzzle(
    text=f"{SEAT} pays for a Bid and an Indulgence, and rolls {ONE_OF_EACH.against}. What is the chance that the "
    "Goal is ahead?",
    answer=_BOTH[AHEAD],
    hint="Take each face of the Temptation die in turn, and count the faces of the Goal die that beat it.",
    solution="Taking the Temptation's faces in turn, the Goal faces that beat them number "
    f"{' + '.join(str(sum(wins for _, wins in row)) for row in ONE_OF_EACH.picture().rows.values())}. That is "
    f"{ways(_BOTH, AHEAD)}.",
    slips={_BOTH[AHEAD] + _BOTH[TIE]: "That counts the ties too, and in a tie the Goal is not ahead."},
)


def _turn(bids: int, indulgences: int, target: int | None = None) -> Turn:
    against = Turn("", bids, indulgences).against.capitalize()
    return Turn(against if target is None else f"{against}, needing {signed(target)}", bids, indulgences, target=target)


def situations() -> tuple[Situation, ...]:
    """What a teacher can ask about from the classroom's form."""
    from kit.lab.settings import Setting, between  # Here, so that a lesson does not load the lab.

    most_bids, most_indulgences = GAME.room(*PLAIN.dice)
    spending = (
        Setting("bids", "Bids", 1, between(0, min(most_bids, 3))),
        Setting("indulgences", "Indulgences", 0, between(0, most_indulgences)),
    )

    return (
        Situation("turn", "Which die is ahead", spending, _turn),
        Situation(
            "target", "Reaching a result", (*spending, Setting("target", "Result needed", 2, between(-4, 8))), _turn
        ),
    )
