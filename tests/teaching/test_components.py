import asyncio
from fractions import Fraction

import ipywidgets
import pytest

import kit.teaching.widgets
from kit.core import BadInput, Odds, explore
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.table import replay
from kit.teaching.questions import Case, Puzzle, Question, questions
from kit.teaching.widgets.answer_check import ANSWER
from kit.ui.component import agree
from kit.ui.lifetime import discard
from kit.widgets import AnswerCheck, Convergence, ExampleStepper, Explanation, Later, Prediction, WhatIf
from tests.finding import on_screen
from tests.teaching.pages import held, live_widgets, reloaded, visible

CHART = "The chance of each outcome"
EXAMPLES = [each for game in (quiver, tqb, plotlights, upkeep, janken) for each in game.EXAMPLES]


@pytest.mark.parametrize("name", kit.teaching.widgets.__all__)
def test_each_works_with_no_arguments_and_frees_its_widgets(name):
    kind = getattr(kit.widgets, name)
    discard(kind())
    before = live_widgets()
    widget = kind()
    assert "<p" in visible(widget) or name == "Explanation"
    discard(widget)
    assert live_widgets() == before
    with pytest.raises(BadInput, match="no keyword “colour”"):
        kind(colour="red")


@pytest.mark.parametrize(
    "make",
    [
        lambda: Prediction("nothing"),
        lambda: Prediction(value=101),
        lambda: Prediction(after=Convergence()),
        lambda: Convergence(seed=-1),
        lambda: Convergence().roll(0),
        lambda: Convergence(value=10**7),
        lambda: ExampleStepper(tqb.EXAMPLES),
        lambda: ExampleStepper(value=99),
        lambda: ExampleStepper(seat="Nobody"),
        lambda: AnswerCheck("chess"),
        lambda: AnswerCheck(Puzzle(text="?", answer=2)),
        lambda: WhatIf(tqb.odds),
        lambda: WhatIf(tqb.odds, {"Dice": []}),
        lambda: WhatIf(value={"Dice": 0}),
        lambda: WhatIf(lambda dice: 0.5, {"Dice": range(3)}),
        lambda: Later("a widget"),
        lambda: Later(list),
    ],
)
def test_bad_input_gets_a_sentence(make):
    with pytest.raises(BadInput, match=r"[.?]$"):
        make()


def test_a_guess_must_be_made_and_then_stays():
    guess = Prediction()
    guess.control("Lock in my guess").click()
    assert guess.message == "The slider is still at 0%. Is that your guess?" and not guess.done
    guess.guesser.slider.value = 50
    assert guess.value == 50
    guess.control("Lock in my guess").click()
    guess.guesser.slider.value = 42
    guess.value = 42
    guess.control("Lock in my guess").click()
    assert (guess.done, guess.guess, guess.value) == (True, 50, 50)
    explanation = Explanation(guess)
    assert "42.1%" not in held(explanation)
    explanation.control("Show the answer, and why").click()
    assert "about 8 points too high" in visible(explanation)


def test_a_lesson_locks_in_what_is_showing():
    guess, untouched = Prediction(), Prediction()
    for typed in ("52", "52.5"):
        guess.guesser.slider.enter(typed)
    guess.control("Lock in my guess").click()
    assert "not “52.5”" in guess.message and not guess.done
    with pytest.raises(BadInput, match="whole number"):
        guess.lock()
    guess.guesser.slider.enter("0")
    guess.control("Lock in my guess").click()
    untouched.control("Lock in my guess").click()
    agree(untouched)
    assert guess.guess == untouched.guess == untouched.value == 0


def test_each_part_takes_back_its_own_draft_once_it_is_open():
    first, guess, choice = Prediction(), Prediction("tqb-both"), Prediction("tqb-worst")
    guess.guesser.slider.enter("52")
    choice.guesser.chips.pick("8 dice")
    assert len({each._kept_drafts.bookmark.name for each in (first, guess, choice)}) == 3
    waiting = Prediction("tqb-both", after=first)
    assert waiting._kept_drafts.bookmark not in waiting.children
    first.lock()
    assert reloaded(guess, waiting).value == 52
    assert reloaded(choice, Prediction("tqb-worst")).value == "8 dice"


def test_a_mark_goes_when_its_answer_is_typed_over():
    check = AnswerCheck("tqb")
    check.control(ANSWER).enter("1/2")
    check.control("Check").click()
    assert "too high" in visible(check)
    check.control(ANSWER).enter("1/20")
    assert "too high" not in visible(check)


@pytest.mark.parametrize("typed", ["2.7", "99", ""])
def test_what_if_shows_no_figures_for_a_bad_number(typed):
    sandbox = WhatIf(quiver.odds, {"Dice": range(13), "Push": {"No": False, "Yes": True}}, value={"Dice": 3})
    dice, push = sandbox.control("Dice"), sandbox.control("Push")
    for control, entry in ((dice, typed), (push, True)):
        control.enter(entry)
        assert "Dice must be a whole number from 0 to 12" in visible(sandbox) and dice.as_kept() == typed
        assert "%" not in visible(sandbox) and not on_screen(sandbox, CHART)
    dice.enter("3")
    assert "66.5%" in visible(sandbox) and on_screen(sandbox, CHART)


class Handful(Case, frozen=True):
    dice: int

    def play(self, dice):
        return "pair" if len(set(dice.pool(self.dice).shown)) < self.dice else "no pair"

    def odds(self):
        return Odds(explore(self.play))


def test_a_lesson_goes_on_without_odds_that_are_too_large_to_count():
    sandbox = WhatIf(lambda dice: Handful("", dice).odds(), {"Dice": range(2, 13)}, value={"Dice": 12})
    assert "too many rolls" in visible(sandbox) and not on_screen(sandbox, CHART)
    sandbox.control("Dice").enter(2)
    assert "16.7%" in visible(sandbox) and on_screen(sandbox, CHART)
    asked = Question(key="pair", title="", text="?", cases=(Handful("Twelve", 12),), event="pair", working=list)
    guess = Prediction(asked, value=90)
    rolling, explanation = Convergence(guess), Explanation(guess)
    guess.control("Lock in my guess").click()
    rolling.roll(10)
    explanation.control("Show the answer, and why").click()
    assert rolling.shares == [1] and "too many rolls" in visible(rolling) and "too many rolls" in visible(explanation)


def test_a_choice_is_one_of_those_offered():
    guess, other = Prediction("tqb-worst"), Prediction("tqb-worst")
    guess.guesser.chips.pick("5 dice")
    assert "cannot be “5 dice”" in guess.message and guess.value is None
    guess.guesser.chips.pick("8 dice")
    assert (guess.value, other.value) == ("8 dice", None)


def test_a_value_links_to_an_ordinary_control():
    guess, slider = Prediction(), ipywidgets.IntSlider(30)
    ipywidgets.link((slider, "value"), (guess, "value"))
    assert guess.guesser.slider.value == 30
    guess.guesser.slider.value = 60
    assert slider.value == 60


@pytest.mark.parametrize("asked", questions(), ids=lambda asked: asked.key)
def test_rolls_settle_on_the_exact_bars(asked):
    chart = Convergence(asked, seed=1)
    chart.control("Roll once").click()
    assert chart.rolls == 1 and set(chart.shares) <= {0, 1}
    chart.roll(1999)
    rolled, exact = (trace["y"] for trace in chart.control("bars").data)
    assert rolled != exact and rolled == pytest.approx(exact, abs=0.04)
    assert float(asked.chances[-1]) in exact
    assert [trace["y"][-1] for trace in chart.control("running").data] == [float(share) for share in chart.shares]
    chart.control("Start again").click()
    assert (chart.value, chart.rolls) == (0, 0)


def test_on_a_page_a_batch_arrives_in_slices():
    async def watch():
        chart, seen = Convergence("tqb-both"), set()
        chart.control("Roll 10,000").click()
        chart.control("Roll 100").click()
        while chart.rolls < 10_100:
            seen.add(chart.rolls)
            await asyncio.sleep(0.01)
        return chart, seen

    chart, seen = asyncio.run(watch())
    assert len(seen) > 5 and sum(chart.counts[0].values()) == 10_100


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_an_example_steps_both_ways_without_piling_up(example):
    stepper = ExampleStepper(example)
    before, last = live_widgets(), len(example.beats)
    for button, steps in (
        (stepper.control("Next step"), range(1, last + 1)),
        (stepper.control("Back"), range(last - 1, -1, -1)),
    ):
        for step in steps:
            button.click()
            table = replay(example, step)
            assert (stepper.value, stepper.panel.table.state) == (step, table.state)
            assert ("The rule" in stepper.control("narration").html) == bool(
                step and any(n.rule for n in table.log[-1].lines)
            )
    assert live_widgets() == before
    stepper.control("Back").click()
    assert stepper.message == "This is the start of the example."


def test_an_example_keeps_its_step_through_a_reload():
    assert reloaded(ExampleStepper(value=2), ExampleStepper()).panel.table.state == replay(tqb.EXAMPLES[0], 2).state


def test_a_reader_who_plays_on_the_example_is_put_back_on_script():
    stepper = ExampleStepper(seat="Betty", value=1)
    stepper.panel.control("Punish").click()
    stepper.control("Next step").click()
    assert stepper.panel.table.state == replay(tqb.EXAMPLES[0], 2).state


def test_a_puzzle_marks_and_explains():
    check = AnswerCheck("tqb")
    sandbox = WhatIf(after=check)
    for typed, said in (("1/2", "too high"), ("10%", "too low"), ("91/216", "saved by a 1"), ("28.5%", "Very close")):
        check.control(ANSWER).value = typed
        check.control("Check").click()
        assert said in visible(check) and "61" not in visible(check)
    check.value = "28.2"
    check.control("Check").click()
    assert "add the % sign" in check.message and "Very close" not in visible(check)
    assert not (check.solved or sandbox.is_open)
    check.value = "28,2 %"
    check.control("Check").click()
    assert check.solved and sandbox.is_open and "61 of 216" in visible(check)


def test_a_puzzle_of_your_own_can_be_given_up_on():
    check = AnswerCheck(Puzzle(text="<b>Heads?</b>", answer=0.1))
    assert check.puzzle.answer == Fraction(1, 10) and "<b>Heads" not in visible(check)
    check.control("Show the solution").click()
    assert check.done and not check.solved and "1/10, or 10.0%" in visible(check)


def test_what_if_follows_its_controls_both_ways():
    sandbox = WhatIf(quiver.odds, {"Dice": range(13), "Push": {"No": False, "Yes": True}}, value={"Dice": 3})
    assert "42.1%" in visible(sandbox)
    sandbox.control("Push").value = True
    assert sandbox.value == {"Dice": 3, "Push": True} and "66.5%" in visible(sandbox)
