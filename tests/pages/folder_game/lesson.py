"""Questions for a lesson or a class. Each key is the game's name, a hyphen and a word."""

from fractions import Fraction

from kit.core import Dice, Odds, counted, percent
from kit.teaching.questions import Case, Question, Situation

from .chances import odds, opening
from .rules import Game, Roll


class Run(Case, frozen=True):
    rolls: int

    def play(self, dice: Dice) -> str:
        game = Game()
        state = first = opening(game)
        for _ in range(self.rolls):
            step = game.play(state, first.turn, Roll(), dice)
            if (state := step.state).turn != first.turn:
                break
        return str(step.outcome)

    def odds(self) -> Odds[str, Fraction]:
        return odds(self.rolls)


QUESTIONS = (
    Question(
        key=f"{Game.name}-four",
        title="Four rolls",
        text="You mean to roll four times. How often do you go bust?",
        cases=(Run("Four rolls", 4),),
        event="bust",
        working=lambda: [
            f"One roll is safe {1 - odds(1)['bust']} of the time, and all four {percent(1 - odds(4)['bust'])}."
        ],
    ),
)


def situations() -> tuple[Situation, ...]:
    """What a teacher can ask about from the classroom's form."""
    from kit.lab import Setting  # Here, so that a lesson does not load the lab.

    return (
        Situation(
            "run",
            "A run of rolls",
            (Setting("rolls", "Rolls", 3, range(1, 11)),),
            lambda rolls: Run(counted(rolls, "roll"), rolls),
        ),
    )
