import csv
import io

import pytest
from msgspec.structs import replace

from kit import IllegalMove, Table
from kit.core import BadInput, Player
from kit.core.html import join
from kit.table import Join, Leave, MakeGM, Rename, StaleMove, positions
from kit.teaching import classroom
from kit.teaching.classroom import Ask, Guess, Reveal, Roll, ShowGuesses
from kit.teaching.questions import Question, questions
from kit.ui import Board, is_shown
from kit.ui.component import agree
from kit.ui.lifetime import within
from kit.widgets import Classroom, Dashboard
from tests.finding import tap
from tests.teaching.pages import held, live_widgets, reloaded, visible

PUPILS = ["Zoë", "<b>Al</b>", "=1+1"]


def press_undo(page):
    tap(page, f"Undo move {page.table.standing}")


@pytest.fixture
def table():
    table = Table(classroom.Game(), ["Ms Rao", *PUPILS], seed=3)
    table.gm.play(Ask("quiver-three"))
    return table


def rows(table):
    return list(csv.reader(io.StringIO(classroom.results_csv(table))))[1:]


def test_each_step_waits_for_its_turn(table):
    zoe, al = table["Zoë"], table["<b>Al</b>"]
    for move in (Ask("tqb-both"), ShowGuesses(), Reveal()):
        assert zoe.check(move) == "Only the teacher can do that."
    assert table.gm.check(Guess(5)) == "The teacher does not guess."
    assert table.gm.check(Reveal()) == "Show the guesses first."
    assert "when the teacher shows" in zoe.check(Roll())
    for guess in (-1, 101, "half", 0.5):
        with pytest.raises(IllegalMove):
            zoe.play(Guess(guess))
    zoe.play(Guess(50))
    assert zoe.check(Guess(42)) == "Your guess is locked in already."
    with pytest.raises(IllegalMove, match="only the GM can undo"):
        zoe.undo()
    table.gm.play(ShowGuesses())
    assert "you can still roll" in al.check(Guess(42))
    assert "from 1 to 100" in al.check(Roll(101))
    al.play(Roll(2), dice=[1, 2, 3, 4, 5, 6])
    zoe.play(Roll(), dice=[6, 6, 6])
    assert table.state.total == (3, (2,))


def test_a_full_class_moves_at_once_without_refusing_itself():
    table = Table(classroom.Game(), ["Teacher"])
    for number in range(198):
        table.gm.play(Join(Player(f"P{number}", key=f"k{number}")))
    table.gm.play(Ask("tqb-worst"), seen=0)
    seen = len(table.log)
    table.gm.play(Join("Latecomer"))
    for key in table.state.pupils[:30]:
        table[key].play(Guess("4 dice"), seen=seen)
    table.gm.play(ShowGuesses(), seen=seen)
    with pytest.raises(StaleMove):
        table["P40"].play(Guess("1 die"), seen=seen)
    seen = len(table.log)
    table.gm.play(Reveal())
    for key in table.state.pupils[:30]:
        table[key].play(Roll(), seen=seen)
    assert (len(table.state.shown), table.state.total.tries) == (30, 30)
    assert len({entry.dice for entry in table.log[-30:]}) == 30
    assert "at most 200" in table.gm.check(Join("One too many"))


def test_a_guess_for_an_old_question_is_not_taken_for_the_new(table):
    seen = len(table.log)
    table.gm.play(Ask("tqb-both"))
    with pytest.raises(StaleMove):
        table["Zoë"].play(Guess(50), seen=seen)


@pytest.mark.parametrize("asked", questions(), ids=lambda asked: asked.key)
def test_no_page_holds_the_answer_before_the_reveal(asked):
    table = Table(classroom.Game(), ["Ms Rao", *PUPILS])
    for key in PUPILS:
        table.links.claim(key)
    table.gm.play(Ask(asked.key))
    pages = [Classroom(each) for each in (table, table["Zoë"], table.audience)]
    marks = ["The answer", "exactly ", "✓ right", join(asked.working()[0])]
    if not asked.choices and asked.answer not in asked.text:
        marks.append(asked.answer)
    table["Zoë"].play(Guess(asked.choices[0] if asked.choices else 7))
    table.gm.play(ShowGuesses())
    pages[1].control("Roll once").roll.click()
    assert "ls-trial" in visible(pages[1])
    everything = "".join(map(held, pages)) + "".join(str(entry) for entry in table.log)
    assert [mark for mark in marks if mark in everything] == []
    pages[0].control("Reveal the answer").click()
    assert all(asked.answer in visible(page) and marks[3] in visible(page) for page in pages)
    table.undo()
    assert not any(marks[3] in held(page) for page in pages)


def test_only_its_owner_sees_a_guess_until_all_show_without_names(table):
    for key in PUPILS:
        table.links.claim(key)
    own, *others = [Classroom(each) for each in (table["Zoë"], table["=1+1"], table, table.gm, table.audience)]
    own.guesser.slider.value = 87
    table["<b>Al</b>"].play(Guess(13))
    assert own.guesser.value == 87
    own.control("Lock in my guess").click()
    assert "87%" in visible(own)
    assert not any("87%" in held(page) or "13%" in held(page) for page in others)
    assert not any("87" in entry.text for seat in (table.gm, table.audience) for entry in seat.log)
    table.gm.play(ShowGuesses())
    for page in others:
        assert "Guesses: 13%, 87%" in visible(page) and "Zoë" not in visible(page)
    assert own.desk is None


def test_the_practice_class_plays_on_one_screen():
    page = Classroom()
    page.value = "upkeep-ahead"
    page.control("Ask the class").click()
    before = live_widgets()
    for name in ("Ada", "Bo", "Chidi"):
        assert page.playing == name and page.guesser.value is None
        page.guesser.chips.pick("A Bid")
        page.control("Lock in my guess").click()
    assert page.playing == "Teacher" and page.value == "upkeep-big"
    page.control("Show the guesses").click()
    page.control("Roll 10").click()
    assert "Rolls by Ada: 10<" in visible(page)
    press_undo(page)
    agree(page)
    assert page.message.startswith("Undone: Ada's 10 rolls.")
    page.control("Reveal the answer").click()
    assert "An Indulgence<b> ✓ right" in visible(page)
    assert live_widgets() == before


@pytest.mark.parametrize("guess", [0, 52, 100])
def test_what_is_typed_is_locked_in(table, guess):
    page = Classroom(table["Zoë"])
    page.guesser.slider.enter(guess)
    page.control("Lock in my guess").click()
    assert rows(table)[0][4] == f"{guess}%"


@pytest.mark.parametrize("typed", ["52.5", "150", "-1", "1e1", ""])
def test_a_bad_number_is_refused_and_stays_on_screen(table, typed):
    page = Classroom(table["Zoë"])
    page.guesser.slider.enter("15")
    page.guesser.slider.enter(typed)
    table["=1+1"].play(Guess(42))
    for each in (page, reloaded(page, Classroom(table["Zoë"]))):
        each.control("Lock in my guess").click()
        assert each.message.startswith("Chance in % must be a whole number from 0 to 100")
        assert each.guesser.slider.as_kept() == typed and "Zoë" not in table.state.guesses


def test_an_untouched_slider_is_asked_about_and_then_played(table):
    page = Classroom(table["Zoë"])
    page.control("Lock in my guess").click()
    assert "still at 0%" in page.message and not table.state.guesses
    table["=1+1"].play(Guess(42))
    agree(page)
    assert table.state.guesses["Zoë"] == 0


@pytest.mark.parametrize(("key", "guess"), [("quiver-three", 52), ("tqb-worst", "8 dice")])
def test_a_half_made_guess_outlasts_others_and_a_reload_but_not_its_question(table, key, guess):
    table.gm.play(Ask(key))
    page = Classroom(table["Zoë"])
    (page.guesser.slider.enter if guess == 52 else page.guesser.chips.pick)(guess)
    table["=1+1"].play(Guess(guess))
    table.gm.play(Join("Latecomer"))
    table.undo()
    asleep = reloaded(page, Classroom(table["Zoë"]))
    assert page.guesser.chosen() == asleep.guesser.chosen() == guess
    table.gm.play(ShowGuesses())
    for each in (page, reloaded(page, Classroom(table["Zoë"]))):
        assert "ended before your guess was locked in" in visible(each)
    table.followers.remove(asleep.refresh)
    table.gm.play(Ask(key))
    woken = reloaded(asleep, Classroom(table["Zoë"]))
    assert page.guesser.value is woken.guesser.value is None and "question has changed" in woken.message


def test_on_one_screen_nothing_typed_passes_to_the_next_pupil(table):
    page = Classroom(table)
    page.guesser.slider.enter("52")
    assert "52" not in page._kept_drafts.packed()
    page.control("Lock in my guess").click()
    assert page.guesser.slider.as_kept() == "0"
    page.guesser.slider.enter("7.5")
    page.playing = "=1+1"
    assert page.guesser.slider.as_kept() == "0"


@pytest.mark.parametrize(
    ("moves", "loss"), [([], "not see its guesses or its answer"), ([ShowGuesses()], "not see its answer")]
)
def test_asking_in_mid_question_names_the_loss(table, moves, loss):
    page = Classroom(table.gm)
    page.control("Question").enter("upkeep-ahead")
    for move in moves:
        table.gm.play(move)
    page.control("Ask the class").click()
    assert loss in page.message and table.state.number == 1
    table["Zoë"].play(Roll() if moves else Guess(5))
    agree(page)
    assert (table.state.key, page.value) == ("upkeep-ahead", "upkeep-big")
    table.gm.play(ShowGuesses())
    table.gm.play(Reveal())
    page.control("Ask the class").click()
    assert table.state.key == "upkeep-big"


def test_undo_says_whose_guess_it_takes_back_and_never_what_it_was(table):
    teacher, pupil, tv = (Classroom(each) for each in (table.gm, table["=1+1"], table.audience))
    table["Zoë"].play(Guess(87))
    press_undo(teacher)
    assert teacher.message == "This takes back Zoë's guess."
    pupil.guesser.slider.enter(13)
    pupil.control("Lock in my guess").click()
    agree(teacher)
    assert teacher.message == "Move 3 may depend on move 2, so undo that first." and len(table.state.guesses) == 2
    press_undo(teacher)
    assert teacher.message == "This takes back =1+1's guess."
    agree(teacher)
    assert teacher.message == "Undone: =1+1's guess." and table.state.guesses == {"Zoë": 87}
    assert "taken your guess back" in pupil.message and pupil.guesser.value is None
    assert "=1+1" not in held(tv)


def test_the_cues_follow_each_pupil_and_then_the_teacher(table):
    def cues():
        return [Classroom.cue_for(seat) for seat in (table.gm, table["Zoë"], table["=1+1"], table.audience)]

    for move, step, cue, done in (
        (Guess(5), ShowGuesses(), "Guess now", "All have guessed"),
        (Roll(), Reveal(), "Roll now", "All have rolled"),
    ):
        assert cues() == ["", cue, cue, ""]
        table["Zoë"].play(move)
        assert cues() == ["", "", cue, ""]
        for name in PUPILS[1:]:
            table[name].play(move)
        assert cues() == [done, "", "", ""]
        table.gm.play(step)
    assert cues() == [""] * 4


def test_only_the_reveal_is_a_moment(table):
    table["Zoë"].play(Guess(87))
    table.gm.play(ShowGuesses())
    table["Zoë"].play(Roll())
    table.gm.play(Reveal())
    for seat in (table.gm, table["Zoë"], table.audience):
        *earlier, last = (Classroom.moment_of(entry, table.game) for entry in seat.log)
        assert earlier == [None] * 4 and last[:2] == ("reveal", "Answer: 42.1%")
    assert Classroom.moment_of(replace(table.log[-1], outcome=None), table.game).headline == "The answer is out"


def test_a_classmates_move_sends_a_pupil_only_the_count_and_the_total(table, monkeypatch):
    page = Classroom(table["Zoë"])

    def redrawn(seat, move):
        before = {each: each.html for each in within(page) if isinstance(each, Board)}
        seat.play(move)
        return {each for each, html in before.items() if each.html != html} - {page._heading}

    assert redrawn(table["=1+1"], Guess(5)) == set()
    table.gm.play(ShowGuesses())
    page.control("Roll once").roll.click()
    assert redrawn(table["=1+1"], Roll()) == {page.control("totals")}
    table.gm.play(Reveal())
    monkeypatch.setattr(Question, "chances", property(lambda _: pytest.fail("The odds were worked out again.")))
    assert redrawn(table["=1+1"], Roll()) == {page.control("totals")}


def test_controls_that_are_out_of_sight_send_nothing_at_a_classmates_move(table):
    table.gm.play(ShowGuesses())
    page, changed = Classroom(table["Zoë"]), set()
    table.gm.play(Ask("tqb-worst"))
    for each in within(page._body):
        each.observe(lambda change: changed.add(change.owner), each.keys)
    table["=1+1"].play(Guess("4 dice"))
    assert changed == set()


@pytest.mark.parametrize(
    ("guesses", "said"),
    [
        ([7], "1 guess of 7%."),
        ([7, 7], "2 guesses of 7%."),
        ([9, 2, 7], "from 2% to 9%. The middle is 7%."),
        ([52, 31], "The middle is 41.5%."),
    ],
)
def test_the_guesses_are_summed_up(table, guesses, said):
    for name, guess in zip(PUPILS, guesses, strict=False):
        table[name].play(Guess(guess))
    table.gm.play(ShowGuesses())
    assert said in visible(Classroom(table.audience))


def main_buttons(page):
    shown = within(page, shown_only=True)
    return [each.description for each in shown if "pk-primary" in getattr(each, "_dom_classes", ())]


def test_a_screen_that_pupils_share_with_the_teacher_has_one_main_button():
    page = Classroom()
    assert main_buttons(page) == ["Ask the class"]
    page.control("Ask the class").click()
    for _ in range(3):
        assert main_buttons(page) == ["Lock in my guess"]
        page.guesser.slider.enter(40)
        page.control("Lock in my guess").click()
    assert main_buttons(page) == ["Show the guesses"]
    page.control("Show the guesses").click()
    assert main_buttons(page) == ["Roll once"]
    page.control("Roll once").roll.click()
    assert main_buttons(page) == ["Reveal the answer"]
    page.control("Roll once").real.click()
    assert main_buttons(page) == ["Use these dice"]
    page.control("Roll once").real.click()
    page.control("Reveal the answer").click()
    page.playing = "Bo"
    assert main_buttons(page) == ["Ask the class"]


def test_the_next_question_is_offered_in_mid_question_only_on_request(table):
    page = Classroom(table.gm)
    for main in ("Ask the class", "Show the guesses", "Ask the class"):
        page.control("Ask another").click()
        assert main_buttons(page) == [main]
    page.control("Ask the class").click()
    agree(page)
    assert table.state.number == 2 and page.control("Question") not in within(page, shown_only=True)


def test_the_results(table):
    table["Zoë"].play(Guess(50))
    table["=1+1"].play(Guess(42))
    table.gm.play(ShowGuesses())
    table["Zoë"].play(Roll(2), dice=[6, 1, 1, 2, 2, 2])
    assert {row[5] for row in rows(table)} == {""}
    table.gm.play(Reveal())
    table.gm.play(Ask("upkeep-ahead"))
    table.gm.play(Leave("<b>Al</b>"))
    table.gm.play(Rename("Zoë", "Zoë K"))
    table["Zoë K"].play(Guess("An Indulgence"))
    table.gm.play(ShowGuesses())
    table.gm.play(Roll(), dice=[8, 1, 1, 4])
    table.gm.play(Reveal())
    table.gm.play(Ask("tqb-both"))
    table.undo()
    first, second = ["1", "Quiver", "Three dice"], ["2", "Upkeep", "Bid or Indulge?"]
    assert rows(table) == [
        [*first, "Zoë K", "50%", "42.1%", "no", "7.9", "2", "1"],
        [*first, "<b>Al</b>", "", "42.1%", "", "", "0", ""],
        [*first, "'=1+1", "42%", "42.1%", "yes", "-0.1", "0", ""],
        [*second, "Ms Rao", "", "An Indulgence", "", "", "1", "1 (A Bid), 0 (An Indulgence)"],
        [*second, "Zoë K", "An Indulgence", "An Indulgence", "yes", "", "0", ""],
        [*second, "'=1+1", "", "An Indulgence", "", "", "0", ""],
    ]


@pytest.mark.parametrize("reveal_first", [True, False])
def test_a_guess_that_was_shown_outlasts_its_pupil_but_not_their_name(tmp_path, reveal_first):
    table = Table(classroom.Game(), ["Ms Rao", "Zoë", "Early"], path=tmp_path / "class.table")
    table.gm.play(Ask("quiver-three"))
    table.gm.play(Join("Latecomer"))
    for name, guess in (("Zoë", 50), ("Early", 9), ("Latecomer", 52)):
        table[name].play(Guess(guess))
    table.gm.play(Leave("Early"))
    table.gm.play(ShowGuesses())
    table["Latecomer"].play(Roll(), dice=[6, 1, 1])
    for move in [Reveal(), Leave("Latecomer")][:: 1 if reveal_first else -1]:
        table.gm.play(move)
    assert (table.audience.view.shown, table.state.total) == ((50, 52), (1, (1,)))
    kept = ["52%", "42.1%", "no", "9.9", "1", "1"]
    assert [row[3:] for row in rows(table)][1:] == [["Latecomer", *kept]]
    classroom.erase_names(table)
    assert [row[3:] for row in rows(table)][1:] == [["Pupil 3", *kept]]
    assert b"Latecomer" not in table.path.read_bytes()


def test_a_pupil_made_teacher_keeps_a_guess_that_was_shown(table):
    table["Zoë"].play(Guess(50))
    table.gm.play(ShowGuesses())
    table.gm.play(MakeGM("Zoë"))
    assert ["Zoë", "50%"] in [row[3:5] for row in rows(table)]


def test_the_results_read_the_whole_class_only_where_a_question_ends(table, monkeypatch):
    table.gm.play(ShowGuesses())
    for _ in range(250):
        table["Zoë"].play(Roll(), dice=[6, 1, 1])
    table.undo()
    table.gm.play(Rename("Zoë", "Zoë K"))
    table.gm.play(Leave("Zoë K"))
    table.gm.play(Ask("tqb-both"))
    _, reads, read = table.state, [], positions.read
    monkeypatch.setattr(positions, "read", lambda *position: reads.append(position) or read(*position))
    assert ["1", "Quiver", "Three dice", "Zoë K", "", "", "", "", "249", "249"] in rows(table)
    assert 0 < len(reads) <= 3


def test_results_and_erasing_are_the_teachers(table):
    for act in (classroom.results_csv, classroom.erase_names):
        for seat in (table["Zoë"], table.audience):
            with pytest.raises(BadInput, match="Only the teacher"):
                act(seat)


def test_erasing_asks_first(table):
    page = Classroom(table)
    page.control("Erase the names").click()
    assert "cannot be undone" in page.message and "Zoë" in held(page)
    agree(page)
    assert page.message == "The names are erased."
    press_undo(page)
    assert page.message == "Undo cannot bring the names back."
    assert "Zoë" not in held(page) + page.control("Download the results").file().data.decode()
    assert [row[3] for row in rows(table)] == ["Pupil 1", "Pupil 2", "Pupil 3"]


def test_every_tab_of_a_pupils_dashboard_opens_and_keeps_the_secrets(table):
    table["=1+1"].play(Guess(87))
    table.gm.play(ShowGuesses())
    table["Zoë"].play(Roll())
    page = Dashboard(Classroom, table["Zoë"])
    for _, tab in page.tabs.names.options[1:]:
        page.tabs.value = tab
        opened = page.tabs.built[tab]
        assert is_shown(opened) and not page.message
        assert "42.1%" not in held(opened) and "87%" not in held(opened)
