import random
import re
from pathlib import Path

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

from kit import BadInput, Table
from kit.games import janken
from kit.table import ChangeRulings, Leave
from kit.ui.component import agree
from kit.widgets import JankenChallenge
from tests.conformance.suite import NAMES
from tests.finding import on_screen, opened
from tests.games.janken.house_rules import OwnPlay
from tests.games.janken.scenes import bid, character, counts, jane_loses, table_of, throw
from tests.games.janken.test_files import TYPED, XML


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def sent(widget):
    """Everything that the browser holds, hidden controls included, less the names that only tell widgets apart."""
    states = [repr(part.get_state()).replace(part.model_id, "") for part in parts(widget)]
    return re.sub(r"IPY_MODEL_\w+|'_anywidget_id': '[^']*'|'drafts [^']*'", "", "".join(states))


def picks(board):
    return re.findall(r'data-pick="([^"]*)"', board.html)


def buttons(widget, board="prompt"):
    """The labels of the buttons in one of its boards."""
    return [label for label, pick in widget.taps.labels.items() if pick in picks(widget.control(board))]


def press(widget, board, label):
    assert label in buttons(widget, board) and on_screen(widget, board)
    widget.control(board).pick(widget.taps.labels[label])


def tap(widget, *labels):
    for label in labels:
        press(widget, "prompt", label)
        assert not widget.message


def challenge(widget, opponent, trait):
    press(widget, "opponents", opponent)
    tap(widget, trait)


def test_the_curtain_falls_between_holders_and_hides_everything():
    widget = JankenChallenge(table_of())
    assert "Ja-" not in sent(widget) and "Jo-" not in sent(widget)
    tap(widget, "I am Jane")
    opened(widget, "Edit the sheet")
    opened(widget, "GM tools")
    assert "Ja-e" in sent(widget) and "Jo-" not in sent(widget)
    challenge(widget, "John", "Ja-a")
    assert buttons(widget) == ["I am John"]
    assert "Ja-e" not in sent(widget) and "Jo-" not in sent(widget)
    tap(widget, "I am John")
    johns_bid = widget.taps.labels["Jo-a"]
    widget.control("Hide my sheet").click()
    widget.control("prompt").pick(johns_bid)
    assert "nothing was played" in widget.message and len(widget.table.log) == 1
    tap(widget, "I am John", "Jo-a", "I am Jane", "Paper", "I am John", "Rock")
    # John moves again, but Jane will want to see the throws.
    assert widget.holder is None and "Jane won the test" in widget.control("stage").html
    tap(widget, "I am John", "Accept, lose Jo-a")
    assert widget.holder is None and "<s " in widget.control("stage").html


@pytest.mark.parametrize("screen", ["John", "Sam", "audience", "shared"])
def test_nothing_sent_to_another_screen_depends_on_a_secret(screen):
    seen = []
    for sign, jane in (("rock", character("Jane", 2)), ("paper", character("Jane", 9, {}, willpower=0))):
        table = table_of(jane, 5, "Sam", gm="Sam")
        widget = JankenChallenge({"audience": table.audience, "shared": table}.get(screen) or table[screen])
        if widget.is_gm:
            opened(widget, "GM tools")
        frames = [sent(widget)]
        bid(table)
        frames.append(sent(widget))
        table["Jane"].play(janken.Throw(sign))
        seen.append([*frames, sent(widget)])
    assert seen[0] == seen[1]
    assert "Sealed" in seen[0][-1] or screen == "Sam"


def test_nothing_hints_at_whether_an_overbid_would_hold():
    holds, fails = (sent(JankenChallenge(jane_loses(table_of(7, john))["Jane"])) for john in (3, 4))
    assert holds == fails
    assert "Overbid" in holds


def test_two_phones():
    table = table_of(7, 4)
    jane, john = JankenChallenge(table["Jane"]), JankenChallenge(table["John"])
    challenge(jane, "John", "Ja-a")
    tap(john, "Jo-b", "Paper")
    assert "If you are level" in jane.control("odds").html and "random throws" in jane.control("odds").html
    jane.control("Throw with real hands").value = True
    tap(jane, "Rock")
    assert "Jane throws rock by hand" in table.log[-1].text
    assert "Willpower is the surer" in jane.control("odds").html
    table.gm.play(ChangeRulings({"show_odds": False}))
    assert "%" not in jane.control("odds").html + jane.control("prompt").html
    tap(jane, "Overbid", "Ja-g")
    assert counts(table) == (5, 4)
    press(jane, "sheet", "Refresh Physical for 1 Willpower")
    assert counts(table) == (7, 4)


def test_a_challenge_takes_its_stakes_as_they_stand_at_the_tap():
    table = table_of(5, 5, "Sam")
    widget = JankenChallenge(table["Jane"])
    drawn_before = widget.taps.labels["Ja-a"]
    widget.control("Challenge").enter("Sam")
    widget.control("What is at stake?").enter("The keys")
    widget.control("prompt").pick(drawn_before)
    assert table.log[-1].text == "Jane challenges Sam, bidding Ja-a (Physical): “The keys”"


def test_both_throws_by_hand_on_one_screen():
    table = bid(table_of())
    widget = JankenChallenge(table)
    widget.control("Throw with real hands").value = True
    tap(widget, "Jane threw scissors")
    press(widget, "prompt", "Enter the throws")
    assert (widget.message, len(table.log)) == ("Choose what each player threw.", 2)
    tap(widget, "John threw paper", "Enter the throws")
    assert table.log[-1].text.startswith("Jane throws scissors by hand and John throws paper by hand")


def test_against_the_computer_the_curtain_stays_up():
    widget = JankenChallenge()
    widget.control("Hide my sheet").click()
    tap(widget, "I am Bob")
    widget.control("Challenge").value, widget.value = "Computer", "mental"
    tap(widget, "Calm", "Win outright")
    assert "Both spend Willpower" in widget.control("stage").html
    tap(widget, "Rock")
    assert widget.holder == "Bob"
    assert widget.table.state.latest("Bob").tests == 1


def test_the_gm_acting_for_a_phone_is_logged():
    table = table_of(5, 5, "Sam", gm="Sam")
    widget = JankenChallenge(table["Sam"])
    widget.playing = "Jane"
    assert "opens the seat of Jane" in table["Jane"].log[-1].text
    opened(widget, "GM tools")
    widget.control("Amend this sheet").label = "Strike out Ja-c (Physical)"
    widget.control("Amend").click()
    assert table.state.sheets["Jane"].lost == {"physical": ("Ja-c",)}


def test_editing_and_bringing_a_sheet():
    table = table_of()
    widget = JankenChallenge(table["Jane"])
    opened(widget, "Edit the sheet")
    widget.control("Social").value = "Sly x2 Regal"
    widget.control("Save the sheet").click()
    assert "is not clear" in widget.message and not table.log
    widget.control("Social").value = "<b>Sly</b> x2, Regal"
    widget.control("Save the sheet").click()
    assert table.state.sheets["Jane"].traits("social") == ("<b>Sly</b>", "<b>Sly</b>", "Regal")
    assert "<b>Sly" not in widget.control("sheet").html
    opened(widget, "Edit the sheet")
    widget.control("a whole sheet").offer(TYPED)
    widget.control("a whole sheet").confirm.click()
    assert (widget.message, len(table.log)) == ("This replaces the traits, Abilities and Willpower of Jane.", 1)
    agree(widget)
    assert table.state.sheets["Jane"].abilities == {"Melee": 2, "Lore": 1}
    assert not on_screen(widget, "GM tools")


def test_picking_from_a_large_file_seats_those_characters_or_nobody():
    table = table_of()
    widget = JankenChallenge(table)
    opened(widget, "GM tools")
    picker = widget.control("characters")
    names = ["JANE", *(f"Extra {number}" for number in range(250))]
    picker.offer("".join(TYPED.replace("Zoë", name) for name in names))
    picker.confirm.click()
    assert widget.message == "Tick a character first, or correct one."
    picker.shown.pick("all")
    picker.confirm.click()
    agree(widget)
    assert (widget.message, len(table.log)) == ("Janken seats at most 200.", 0)
    picker.shown.pick("none")
    picker.shown.pick("tick 0")
    picker.shown.edit("search", "extra 24")
    picker.shown.pick("all")
    picker.confirm.click()
    agree(widget)
    assert table.state.keys == ["Jane", "John", "Extra 24", *(f"Extra {number}" for number in range(240, 250))]
    assert table.state.sheets["Jane"].willpower == table.state.sheets["Extra 24"].willpower == 3
    picker.offer(XML)
    picker.confirm.click()
    assert table.state.sheets["Doorstop"].traits("physical") == ("Heavy", "Heavy")


def test_value_links_and_refuses_nonsense():
    one, two = JankenChallenge(), JankenChallenge(value="mental")
    ipywidgets.link((two, "value"), (one, "value"))
    assert one.control("With traits that are").value == "mental"
    one.control("With traits that are").value = "social"
    assert two.value == "social"
    with pytest.raises(BadInput, match="did you mean “physical”"):
        JankenChallenge().value = "phisical"


@pytest.mark.parametrize("seed", range(4))
def test_tapping_whatever_is_offered_never_sticks_or_makes_widgets(seed):
    rng = random.Random(seed)
    game = janken.Game(retests=("once", "each")[seed % 2], retest_draws=seed > 1)
    table = Table(game, [*NAMES[:4], janken.COMPUTER], gm=NAMES[0] if seed % 2 else None, seed=seed)
    widget, tv = JankenChallenge(table), JankenChallenge(table.audience)
    live = set(_instances)
    for _ in range(200):
        widget.value = rng.choice(["physical", "mental", "social"])
        widget.control("Challenge").index = rng.randint(1, 4) if widget.control("Challenge").options else None
        widget.control("Throw with real hands").value ^= rng.random() < 0.1
        if offered := picks(widget.control("prompt")):
            widget.control("prompt").pick(rng.choice(offered))
        else:
            assert "trait left" in widget.control("prompt").html
            table.gm.play(janken.NewSession())
        assert (
            "<b>Al</b>"
            not in widget.control("prompt").html
            + widget.control("stage").html
            + widget.control("sheet").html
            + tv.control("stage").html
        )
    assert table.state.challenges > 8
    assert set(_instances) <= live


def test_the_manual_runs_and_lists_every_ruling():
    manual = (Path(__file__).parents[3] / "docs/games/janken.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert all(ruling.question in manual for ruling in janken.Game.rulings().values())


def reloaded(widget, source):
    again = JankenChallenge(source)
    again._kept_drafts.restore(widget._kept_drafts.packed())
    return again


def half_written(widget):
    widget.control("Challenge").enter("John")
    widget.control("What is at stake?").enter("The keys")
    opened(widget, "Edit the sheet")
    widget.control("Social").enter("Sly, Reg")


def drafted(widget):
    sheet = widget.control("Edit the sheet").is_open and widget.control("Social").value
    return widget.control("Challenge").value, widget.control("What is at stake?").value, sheet


@pytest.mark.parametrize("shared", [False, True])
def test_neither_the_opponent_nor_the_stakes_outlive_a_challenge(shared):
    table = table_of(5, 5, "Sam")
    widget = JankenChallenge(table if shared else table["Jane"])
    tap(widget, *["I am Jane"] * shared)
    half_written(widget)
    tap(widget, "Ja-a")
    table["John"].play(janken.Relent())
    tap(widget, *["I am Jane"] * shared)
    assert drafted(widget) == ("", "", "Sly, Reg")
    press(widget, "prompt", "Ja-a")
    assert (widget.message, table.state.challenges) == ("Choose whom to challenge first.", 1)


def test_a_phones_drafts_survive_being_challenged_and_a_reload():
    table = table_of(5, 5, "Sam")
    widget = JankenChallenge(table["Jane"])
    half_written(widget)
    table["Sam"].play(janken.Challenge("Jane", "physical", "Quick"))
    again = reloaded(widget, table["Jane"])
    table["Jane"].play(janken.Relent())
    table.gm.play(janken.WriteSheet(character("Jane", 1), "Jane"))
    assert drafted(widget) == drafted(again) == ("John", "The keys", "Sly, Reg")
    assert widget.control("Physical").value == "Ja-a"
    table.gm.play(Leave("John"))
    assert "“John” can no longer be chosen" in widget.message


def test_drafts_wait_behind_the_curtain_and_a_reload_keeps_no_sheet():
    table = table_of(5, 5, "Sam")
    widget = JankenChallenge(table)
    tap(widget, "I am Jane")
    half_written(widget)
    opened(widget, "GM tools")
    widget.control("Amend this sheet").enter(widget.control("Amend this sheet").options[1][1])
    assert not re.search("Sly|Ja-", widget._kept_drafts.packed())
    again = reloaded(widget, table)
    widget.control("Hide my sheet").click()
    for screen, sheet in ((widget, "Sly, Reg"), (again, False)):
        assert screen.holder is None
        tap(screen, "I am Sam")
        assert drafted(screen) == ("", "", False) and "Sly" not in sent(screen)
        screen.control("Hide my sheet").click()
        tap(screen, "I am Jane")
        assert drafted(screen) == ("John", "The keys", sheet)


@pytest.mark.parametrize(
    ("tool", "loss"), [("New session: restore every sheet", "calls off 1 challenge"), ("Call off", "Jane and John")]
)
def test_the_gm_is_told_what_would_be_lost(tool, loss):
    table = bid(table_of())
    widget = JankenChallenge(table)
    opened(widget, "GM tools")
    widget.control(tool).click()
    assert loss in widget.message and table.state.under_way
    agree(widget)
    assert not table.state.under_way


def test_play_goes_on_without_odds():
    table = bid(table_of(game=OwnPlay))
    widget = JankenChallenge(table["Jane"])
    assert "cannot count its odds" in widget.control("odds").html
    throw(table, "scissors", "rock")
    tap(widget, "Retest with Willpower")


def test_a_device_that_is_passed_on_keeps_nothing_in_any_widget():
    before = set(_instances)
    widget = JankenChallenge(table_of(5, 5, "Sam", bonus_traits=True))
    tap(widget, "I am Jane")
    for fold in ("Edit the sheet", "GM tools", "Set a static challenge"):
        opened(widget, fold)
    for label in ("Social", "What is at stake?", "From what?", "To do what?"):
        widget.control(label).enter("Unmistakable")
    widget.control("Difficulty").enter(177)
    for importer in ("a whole sheet", "characters"):
        widget.control(importer).offer("Name: Mara\nPhysical: Unmistakable")
    widget.control("GM tools").is_open = False

    def secrets():
        states = (_instances[key].get_state() for key in set(_instances) - before)
        return set(re.findall("Unmistakable|Ja-|'177'", repr(list(states))))

    assert len(secrets()) == 3
    widget.control("Hide my sheet").click()
    assert not secrets()
    tap(widget, "I am Sam")
    for fold in ("Edit the sheet", "GM tools", "Set a static challenge"):
        opened(widget, fold)
    assert not secrets()
