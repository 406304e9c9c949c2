"""Plotlights' questions: what one neighbour's card is worth, and what two are."""

from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from kit.core import Beat, Dice, Example, Odds, TypedDice, counted, percent, signed
from kit.games import plotlights
from kit.games.plotlights import Call, EndTurn, Give, Roll, StartCombat
from kit.games.plotlights.rules.game import SIDES
from kit.games.plotlights.rules.turns import read_terms
from kit.table import replay
from kit.teaching.questions import Situation
from kit.teaching.questions.model import Case, Figures, Picture, Puzzle, Question, Working, ways

GAME = plotlights.Game()
ROLLER, TARGET, MODIFIER = "Ines", 15, 3
_CALL = Beat(ROLLER, Call(roll="attack", target=TARGET, modifier=MODIFIER))
_EARLIER = ("Omar", "Tam", "Lu")

# The game's own example answers both questions, so the lesson opens with one that answers neither.
LIFE_OF_A_CARD: Example = replace(
    plotlights.EXAMPLES[0],
    title="The life of a card",
    setup=(Beat("Dana", StartCombat((*_EARLIER, ROLLER))), *(Beat(seat, EndTurn()) for seat in _EARLIER)),
    beats=(_CALL, Beat(ROLLER, Roll(2), (14,)), Beat(ROLLER, EndTurn()), Beat(ROLLER, Give("Omar", ("K♥",)))),
)


@cache
def _about_to_roll(givers: tuple[str, ...]) -> plotlights.State:
    gifts = (Beat(giver, Give(ROLLER)) for giver in givers)
    state: plotlights.State = replay(replace(LIFE_OF_A_CARD, beats=(_CALL, *gifts))).state
    return state


class Attack(Case, frozen=True):
    """An attack with every card in hand, after each of `givers` has passed one."""

    givers: tuple[str, ...] = ()

    @property
    def cards(self) -> int:
        return len(GAME.usable(_about_to_roll(self.givers), ROLLER))

    @property
    def chance(self) -> Fraction:
        return self.odds()["success"]

    def play(self, dice: Dice) -> str:
        return str(GAME.play(_about_to_roll(self.givers), ROLLER, Roll(self.cards), dice).outcome)

    def odds(self) -> Odds[str, Fraction]:
        return plotlights.odds(TARGET, MODIFIER, self.cards)

    def picture(self) -> Picture:
        return _faces(self, self.cards, "success")


class Called(Case, frozen=True):
    """A roll on any terms, by a player who has the cards for it."""

    roll: str
    target: int
    modifier: int
    cards: int

    def play(self, dice: Dice) -> str:
        return GAME.outcome(dice.roll(SIDES), read_terms(self.roll, self.target, self.modifier), self.cards)

    def odds(self) -> Odds[str, Fraction]:
        return plotlights.odds(self.target, self.modifier, self.cards, self.roll)

    def why(self, event: str) -> Working:
        return [
            f"The total is the die, {signed(self.modifier)}, and {signed(GAME.bonus(self.cards))} for the cards. It "
            f"must reach {self.target}. Here is every face, with a tick on each that ends in {event}.",
            [_faces(self, self.cards, event)],
        ]


def _faces(case: Case, cards: int, event: str) -> Picture:
    def cell(row: int, column: int) -> tuple[str, bool]:
        face = row + column
        counts = case.play(TypedDice(face)) == event
        return f"{face}{'✓' if counts else ''}", counts

    caption = f"{counted(cards, 'card')}, for +{GAME.bonus(cards)}"
    return replace(Picture.of(caption, range(0, SIDES, 5), range(1, 6), cell), headed=False)


ALONE = Attack("No help")
ONE_GIFT = Attack("Lu gives a card", ("Lu",))
TWO_GIFTS = Attack("Lu and Omar each give a card", ("Lu", "Omar"))
SCENE = (
    f"{ROLLER} attacks with a d20 at +{MODIFIER}, and needs a total of {TARGET}. Using the "
    f"{counted(ALONE.cards, 'card')} in hand, {ROLLER} hits {percent(ALONE.chance)} of the time."
)


def _one_gift() -> Working:
    return [
        f"Each card is worth half a point, and the bonus rounds down. So {ALONE.cards} cards give "
        f"+{GAME.bonus(ALONE.cards)}, and {ONE_GIFT.cards} cards give +{GAME.bonus(ONE_GIFT.cards)} too.",
        "Here are all the faces of the d20, with a tick on each one that hits.",
        [ALONE.picture(), ONE_GIFT.picture()],
        f"Nothing has changed: {ways(ONE_GIFT.odds(), 'success')}. To a player with an even hand, one card is worth "
        "nothing on this roll.",
    ]


def _two_gifts() -> Working:
    gain = TWO_GIFTS.chance - ALONE.chance
    return [
        f"Together the gifts make {TWO_GIFTS.cards} cards, and that is +{GAME.bonus(TWO_GIFTS.cards)}. One more face "
        "of the d20 now hits.",
        [ALONE.picture(), TWO_GIFTS.picture()],
        f"Each face turns up {percent(gain)} of the time, so the chance rises to {ways(TWO_GIFTS.odds(), 'success')}.",
        Figures(
            ("Cards", "Bonus", "Hits"),
            tuple(
                (str(cards), f"+{GAME.bonus(cards)}", percent(plotlights.odds(TARGET, MODIFIER, cards)["success"]))
                for cards in range(7)
            ),
        ),
        "The chance climbs like a staircase. Neither neighbour's card does anything alone, and together they are "
        "worth a point. Since every gift must be odd, the rule keeps making players look across the table.",
    ]


QUESTIONS = (
    Question(
        key="plotlights-one",
        title="A card from a friend",
        text=f"{SCENE} Now Lu passes over one more card, and {ROLLER} uses that too. How often does the attack hit?",
        cases=(ALONE, ONE_GIFT),
        event="success",
        working=_one_gift,
    ),
    Question(
        key="plotlights-two",
        title="A card from each side",
        text=f"{SCENE} This time Lu and Omar each pass over one card, and {ROLLER} uses them all. How often does the "
        "attack hit?",
        cases=(ALONE, TWO_GIFTS),
        event="success",
        working=_two_gifts,
    ),
)

_NEEDED, _ADDED, _HELD = 17, 2, 5
_SAVES = [plotlights.odds(_NEEDED, _ADDED, cards, "save") for cards in (0, _HELD, _HELD + 1, 2 * _HELD)]
_SAVED = _SAVES[1]["success"]

PUZZLE = Puzzle(
    text=f"Omar makes a save: a d20 at +{_ADDED}, needing a total of {_NEEDED}. Omar uses {_HELD} cards. What is the "
    "chance of success?",
    answer=_SAVED,
    hint="Find the bonus from the cards, then the lowest face that is enough. Count that face and all above it.",
    solution=f"The cards give +{GAME.bonus(_HELD)}, so the die must show {SIDES + 1 - _SAVED * SIDES} or more. Those "
    f"faces are {ways(_SAVES[1], 'success')}.",
    slips={
        _SAVES[0]["success"]: "That leaves out the cards.",
        _SAVED - Fraction(1, SIDES): "One face is missing. A total that meets the target succeeds.",
        _SAVES[2]["success"]: "That rounds the cards' bonus up, and it rounds down.",
        _SAVES[3]["success"]: "That counts a point for each card, and each is worth only half.",
    },
)


def situations() -> tuple[Situation, ...]:
    """What a teacher can ask about from the classroom's form."""
    from kit.lab.settings import Setting, between  # Here, so that a lesson does not load the lab.

    def situation(roll: str, title: str) -> Situation:
        def make(target: int, modifier: int, cards: int) -> Called:
            label = f"{title} at {signed(modifier)} against {target}, with {counted(cards, 'card')}"
            return Called(label, roll, target, modifier, cards)

        settings = (
            Setting("target", "Target", TARGET, between(1, 30)),
            Setting("modifier", "Modifier", MODIFIER, between(-5, 15)),
            Setting("cards", "Cards used", 4, between(0, 12)),
        )
        return Situation(roll, title, settings, make)

    return (situation("attack", "An attack"), situation("save", "A save"), situation("check", "A check"))
