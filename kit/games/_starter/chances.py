"""The odds. `explore` runs a rule once for each way that its dice can land, so they never restate it."""

from fractions import Fraction

from kit.core import Odds, counted, explore, whole_number

from .rules import Game


def odds(rolls: int = 1, *, game: Game | None = None) -> Odds[str, Fraction]:
    """The chances of "success" and "bust" for a player who rolls this many more times."""
    rules = Game.given(game)
    rolls = whole_number(rolls, "The number of rolls", 1, 100)
    safe = explore(lambda dice: rules.outcome(dice.roll(rules.sides))).get("success", Fraction()) ** rolls
    return Odds(
        {"success": safe, "bust": 1 - safe},
        title=f"{counted(rolls, 'more roll')} of a d{rules.sides}",
        code=f"{Game.name}.odds({rolls}{rules.as_argument()})",
        working="Exact: every roll must be safe.",
        tones={"success": "good", "bust": "bad"},
    )
