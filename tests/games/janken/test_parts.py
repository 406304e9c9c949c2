"""The component as a part of someone's notebook: bare, from plain numbers, observed, and on paper."""

import re

import pytest

from kit import BadInput, Table
from kit.files import log_csv
from kit.games import janken
from kit.widgets import JankenChallenge
from tests.finding import on_screen
from tests.games.janken.house_rules import OwnPlay
from tests.games.janken.scenes import bid, character, counts, jane_loses, table_of, throw
from tests.games.janken.test_widget import press, tap


def still(widget):
    return widget._repr_mimebundle_()["text/html"].rpartition("</style>")[2]


@pytest.mark.parametrize(("mine", "theirs"), [(7, 6), (3, 3), (1, 200)])
def test_plain_numbers_are_ready_to_throw_and_show_their_odds(mine, theirs):
    widget = JankenChallenge(mine=mine, theirs=theirs, bare=True)
    assert widget.chances == janken.odds(mine, theirs)
    assert widget.chances.code in still(widget).replace("&#x27;", "'")
    tap(widget, "Rock")
    assert widget.last_move.outcome in ("win", "draw", "lose")


def test_plain_numbers_are_checked_and_take_rules():
    for given in ({"mine": 0}, {"theirs": 201}, {"mine": "7"}, {"theirs": True}):
        with pytest.raises(BadInput, match="from 1 to 200"):
            JankenChallenge(**given)
    with pytest.raises(BadInput, match="mine= sets up a practice table"):
        JankenChallenge(table_of(), mine=3)
    assert JankenChallenge(theirs=4).chances == janken.odds(4, 4)
    for game in (janken.Game(show_odds=False), OwnPlay()):
        assert JankenChallenge(mine=7, game=game).chances is None


def test_a_rewritten_sheet_is_secret_again():
    widget = JankenChallenge(mine=7, theirs=6)
    widget.table["Player"].play(janken.Relent())
    widget.table.gm.play(janken.WriteSheet(character("Computer", 13), "Computer"))
    widget.table["Player"].play(janken.Challenge("Computer", "physical", "Quick"))
    assert "If you are behind" in widget.control("odds").html
    assert "pk-bar" not in still(widget)


def test_a_bare_shared_screen_plays_a_whole_challenge_and_refreshes():
    widget = JankenChallenge(table_of(), bare=True)
    tap(widget, "I am Jane")
    assert not any(on_screen(widget, part) for part in ("Edit the sheet", "GM tools", "What is at stake?"))
    press(widget, "opponents", "John")
    tap(widget, "Ja-a", "I am John", "Jo-a", "I am Jane")
    assert widget.chances == janken.odds(5, 1, 1, 1)
    tap(widget, "Rock")
    assert widget.chances is None
    tap(widget, "I am John", "Paper", "I am Jane")
    assert widget.chances == janken.odds(5, 1, 0, 1)
    assert "Assumes random" not in widget.control("odds").html.rpartition("</details>")[2]
    tap(widget, "Accept, lose Ja-a", "I am Jane")
    assert counts(widget.table) == (4, 5)
    press(widget, "sheet", "Refresh Physical for 1 Willpower")
    assert counts(widget.table) == (5, 5)


def test_a_bare_curtain_names_everyone_in_a_large_cast():
    widget = JankenChallenge(Table(janken.Game(), [f"P{number}" for number in range(20)]), bare=True)
    tap(widget, "I am P19")
    assert widget.holder == "P19"


def test_onlookers_get_odds_only_once_the_counts_are_shown():
    table = jane_loses(table_of(4, 5))
    assert JankenChallenge(table.audience).chances is None
    table = bid(table_of(4, 5))
    throw(table, "rock", "rock")
    assert JankenChallenge(table.audience).chances == janken.odds(4, 5)
    assert "One more throw, for Jane" in still(JankenChallenge(table["John"]))


def untimed(text):
    return re.sub(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d", "", text)


def timeless(entry):
    return entry and {**entry.record(), "time": ""}


@pytest.mark.parametrize("gm", [None, "John", "Sam"])
def test_events_records_and_paper_are_the_same_whatever_anothers_throw_and_sheet(gm):
    seen = []
    for sign, jane in (("rock", character("Jane", 2)), ("paper", character("Jane", 9, {"Occult": 3}, willpower=0))):
        table = table_of(5, 5, "Sam", gm=gm)
        others, told = [table["John"], table["Sam"], table.gm, table.audience], []
        widgets = [JankenChallenge(each, bare=bare) for each in (*others, table) for bare in (False, True)]
        own = JankenChallenge(table["Jane"])
        for seat in others:
            seat.on_move(lambda entry, told=told: told.append(timeless(entry)))
        for widget in widgets:
            widget.observe(lambda change, told=told: told.append(timeless(change.new)), "last_move")
        table["Jane"].play(janken.WriteSheet(jane))
        bid(table)["Jane"].play(janken.Throw(sign))
        assert own.last_move.fields["sign"] == sign and sign in log_csv(table["Jane"])
        assert len(told) == 4 * (len(others) + len(widgets))
        seen.append(
            (
                told,
                [untimed(repr(seat.log.records()) + log_csv(seat)) for seat in others],
                [widget.chances and (dict(widget.chances), widget.chances.code) for widget in widgets],
                [still(widget) for widget in (*widgets, own)],
                [each._repr_html_() for each in (table, *others, table["Jane"]) if hasattr(each, "_repr_html_")],
            )
        )
    assert seen[0] == seen[1]


def test_the_still_form_hides_even_the_sheet_that_is_on_show():
    table = bid(table_of())
    shared = JankenChallenge(table)
    tap(shared, "I am Jane")
    for widget in (shared, JankenChallenge(table["Jane"]), JankenChallenge(table["Jane"], bare=True)):
        assert "Ja-a" in still(widget)
        assert not any(secret in still(widget) for secret in ("Ja-e", "Physical 5", "5 traits", "Brawl"))
