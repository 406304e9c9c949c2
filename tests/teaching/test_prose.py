"""A number in a lesson is either computed into its sentence, or is in a phrase below beside what makes it true."""

import ast
import json
import re
from fractions import Fraction as F
from pathlib import Path

import pytest

from kit.core import TypedDice
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.games.plotlights import lesson as cards
from kit.games.quiver import lesson as pools
from kit.teaching.questions import LESSONS, question
from kit.teaching.widgets.convergence import BATCHES

ROOT = Path(__file__).parents[2]
NUMBER = re.compile(
    r"\d+|\b(two|three|four|five|six(es)?|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand"
    r"|half|third|quarter|twice|doubles?|treble)\b",
    re.IGNORECASE,
)
TQB, PLOT, JANKEN = tqb.Game(), plotlights.Game(), janken.Game()
MISS, SOME = F(5, 6), range(1, 9)
ONE_DIE = tqb.odds(1)
SIX_WINS = quiver.Game().winning_faces() == (6,)
FACES = plotlights.odds(10).counted("fumble")


def tqb_reads(*faces, game=TQB):
    return game.outcome(TypedDice(faces).pool(len(faces)))


CLAIMS = {
    "everywhere": {
        "Roll once, then 100 times, then 10,000": list(BATCHES.values()) == [1, 100, 10_000],
    },
    "quiver": {
        r"(shows?|ends on|is|means|at|keep|keeping) (a|any) 6|a second 6|hunting for sixes": SIX_WINS,
        "Three dice": pools.THREE.dice == pools.PUSHED.dice == 3,
        "Six dice, no push": pools.SIX.dice == 6 and not pools.SIX.push,
        "(just )?[Tt]wo dice( can land|$)": pools.TWO.dice == 2,
        "six dice could never fail, and they can": 6 * quiver.odds(1)["success"] == 1 > quiver.odds(6)["success"],
        "counts the corner twice": 2 * quiver.odds(1)["success"] - quiver.odds(2)["success"] == F(1, 36),
        "A push doubles the pool": all(quiver.odds(n, push=True) == quiver.odds(2 * n) for n in range(1, 13)),
        "counted twice|It costs two dice, where a Fatigue costs one": (
            (pools.UNHURT.dice - pools.WOUNDED.dice, pools.UNHURT.dice - pools.TIRED.dice) == (2, 1)
        ),
        "rolls two and needs both": quiver.odds(0)["success"] == quiver.odds(1)["success"] ** 2,
        re.escape(r"1 - \left(\frac{5}{6}\right)^n"): all(quiver.odds(n)["success"] == 1 - MISS**n for n in SOME),
        re.escape(r"1 - \left(\frac{5}{6}\right)^{2n}"): all(
            quiver.odds(n, push=True)["success"] == 1 - MISS ** (2 * n) for n in SOME
        ),
        "It has two tries": quiver.Game().pushes == 1,
    },
    "tqb": {
        r"Any 1 is a \*\*victory": tqb_reads(1, 3) == "victory",
        r"any 6 is a \*\*defeat": tqb_reads(6, 3) == "defeat",
        r"a 1 \*and\* a 6\? The kit has been calling that a victory": tqb_reads(1, 6) == "victory",
        r"show a \$1\$|no \$6\$ either": (tqb_reads(1), tqb_reads(6)) == ("victory", "defeat"),
        re.escape(r"1 - \left(\frac{5}{6}\right)^n"): all(tqb.odds(n)["victory"] == 1 - MISS**n for n in SOME),
        re.escape(r"\left(\frac{5}{6}\right)^n - \left(\frac{4}{6}\right)^n"): all(
            tqb.odds(n)["defeat"] == MISS**n - F(4, 6) ** n for n in SOME
        ),
        "If the 6 wins": tqb_reads(1, 6, game=tqb.Game(one_and_six="defeat")) == "defeat",
        "two dice both avoid it": 1 - tqb.odds(2)["victory"] == (1 - ONE_DIE["victory"]) ** 2,
        "about three rolls in four": abs(question("tqb-both").chances[0] - F(3, 4)) < F(1, 100),
    },
    "plotlights": {
        re.escape(r"below $\frac{1}{20}$ or above $\frac{19}{20}$. $$P(\text{hit}) = \frac{21 - t + m + \lfloor c/2 ")
        + re.escape(r"\rfloor}{20}"): all(
            plotlights.odds(t, 3, c)["success"] == F(min(19, max(1, 21 - t + 3 + c // 2)), 20)
            for t in range(2, 30)
            for c in range(5)
        ),
        r"\bd20\b( \(a die with twenty faces\))?": FACES == "1 of 20",
        "Everyone starts with two": len(plotlights.sample().state.hand("Lu", "ready")) == 2,
        "half a point|worth only half": [PLOT.bonus(count) for count in range(7)] == [0, 0, 1, 1, 2, 2, 3],
        "A natural 1 is always": plotlights.odds(2, 30, 10)["fumble"] == F(1, 20),
    },
    "upkeep": {
        re.escape(r"\frac{\min(g,\ t + k) - \max(0,\ k)}{g \, t}"): all(
            chance == F(min(g, t + k) - max(0, k), g * t)
            for g, t in ((4, 8), (6, 6), (12, 4))
            for k, chance in upkeep.odds(g, t).items()
        ),
        "a d6 is the ordinary kind": upkeep.Game().starting_die == 6,
        "does not give each of them half": upkeep.band_odds(6, 6)["Goal ahead"] < F(1, 2),
        "The two sides split the rest": upkeep.band_odds(6, 6)["Goal ahead"]
        == upkeep.band_odds(6, 6)["Temptation ahead"],
        "the two are just as good": len({case.mean for case in question("upkeep-ahead").cases}) == 1,
    },
    "janken": {
        re.escape(r"1 - \left(\frac{1}{3}\right)^{r + 1}"): all(
            janken.odds(8, 7, r)["win"] == 1 - F(1, 3) ** (r + 1) for r in range(4)
        ),
        "at least double": JANKEN.overbid_holds(6, 3) and not JANKEN.overbid_holds(5, 3),
        "ways that two hands can fall": janken.odds(7, 7).counted("win") == "1 of 3",
        "That doubles the chance": janken.odds(8, 7)["win"] == 2 * janken.odds(7, 7)["win"],
    },
}
# Not figures about a game.
OTHER = r"About a quarter of an hour|\(The Forge, 2004\)|Kickassistan, 2013\)|d20forge\.com"


def written(lesson):
    """The lesson's Markdown, and each string of its questions with the computed parts left out."""
    notebook = json.loads((ROOT / "notebooks" / f"lesson-{lesson}.ipynb").read_text(encoding="utf-8"))
    texts = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    tree = ast.parse((ROOT / f"kit/games/{lesson}/lesson.py").read_text(encoding="utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    keys = {node.value for node in ast.walk(tree) if isinstance(node, ast.keyword) and node.arg == "key"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings | keys:
            texts.append(node.value)
    return [" ".join(text.split()) for text in texts]


def unchecked(texts, lesson):
    phrases = "|".join([OTHER, *CLAIMS["everywhere"], *CLAIMS[lesson]])
    rests = (re.sub(phrases, "", text) for text in texts)
    return [rest[max(0, found.start() - 30) : found.end() + 30] for rest in rests for found in NUMBER.finditer(rest)]


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_number_is_computed_or_claimed(lesson):
    assert unchecked(written(lesson), lesson) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_claim_is_made_and_true(lesson):
    for phrase, true in (CLAIMS["everywhere"] | CLAIMS[lesson]).items():
        assert any(re.search(phrase, text) for text in written(lesson)), phrase
        assert true, phrase


def test_a_typed_figure_would_be_caught():
    assert len(unchecked(["If any shows a 6 you win, 50% of the time, or twice that."], "quiver")) == 2


def test_claims_made_without_a_number():
    defeats = tqb.curve(120)["defeat"]
    assert [dice for dice, chance in enumerate(defeats, 1) if chance == max(defeats)] == [4]
    assert janken.odds(200, 7)["win"] == janken.odds(8, 7)["win"]
    assert janken.odds(6, 7, 1)["win"] > F(1, 2) > janken.odds(6, 7)["win"]
    assert janken.overbid_odds(7, {3: 3, 4: 1})["win"] == F(1, 2)
    assert cards.Attack("", ("Omar",)).chance == cards.ONE_GIFT.chance == cards.ALONE.chance
    assert PLOT.bonus(cards.TWO_GIFTS.cards) == PLOT.bonus(cards.ALONE.cards) + 1
    assert [case.mean for case in question("upkeep-ahead").cases] == [1, 1]
