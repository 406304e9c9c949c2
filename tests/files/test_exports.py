import csv
import io
import json
from html import unescape
from typing import ClassVar

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from kit import BadInput, Table
from kit.core import Line
from kit.files import (
    csv_text,
    file_name,
    html_page,
    html_table,
    log_csv,
    log_json,
    log_markdown,
    markdown_text,
    save_log,
)
from kit.games import tqb
from kit.table import Leave

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


class Whispers(tqb.Game, frozen=True, kw_only=True):
    """Only the actor reads what they announce."""

    name: ClassVar[str] = "whispers"

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return replace(step, lines=(Line(move.action, to=(seat,)),)) if isinstance(move, tqb.Announce) else step


def played(game=None):
    table = Table(game or tqb.Game(rescue=True), ["=1+1", "<b>Al</b>", "Zoë"], gm="Zoë", title="*Friday*")
    table["=1+1"].play(tqb.Announce("I pick the lock"))
    table["<b>Al</b>"].play(tqb.Punish(9))
    table.undo()
    table["<b>Al</b>"].play(tqb.Reward(5))
    table["Zoë"].play(tqb.Pass())
    table.gm.acting_for("=1+1").play(tqb.Roll(3), dice=[1, 4, 6])
    return table


def test_csv_has_a_row_for_each_move():
    table = played()
    rows = list(csv.DictReader(io.StringIO(log_csv(table))))
    assert [row["Move"] for row in rows] == list("123456")
    assert [row["Undone"] for row in rows] == ["no", "yes", "no", "no", "no", "no"]
    assert rows[1]["What happened"] == table.log[1].text
    wanted = {"Seat": "'=1+1", "Dice": "3d6: 1 4 6", "Real dice": "yes", "Outcome": "victory", "Played by": "Zoë"}
    assert wanted.items() <= rows[-1].items()
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_json_keeps_text_exactly():
    saved = json.loads(log_json(played()))
    assert (saved["game"], saved["title"], saved["rulings"]["rescue"]) == ("tqb", "*Friday*", True)
    assert [seat["name"] for seat in saved["seats"]] == ["=1+1", "<b>Al</b>", "Zoë"]
    assert saved["log"][2]["undoes"] == 2
    assert saved["log"][-1]["dice"][0]["faces"] == [1, 4, 6]


def test_the_recap_tells_the_moves_that_stand():
    table = played()
    shown = MARKDOWN.render(log_markdown(table))
    assert "<h1>*Friday*</h1>" in shown and "<b>" not in shown
    assert "rescue an actor" in shown
    assert [entry.text in unescape(shown) for entry in table.log] == [True, False, False, True, True, True]


def test_an_export_holds_only_what_its_reader_may_see():
    table = played(Whispers())
    for form in (log_csv, log_json):
        told = ["pick the lock" in form(who) for who in (table, *table, table.audience)]
        assert told == [True, True, False, False, False]
    assert not any("pick the lock" in log_markdown(who) for who in (table, *table))


def test_a_seat_that_has_left_takes_nothing_away():
    table = Table(tqb.Game(), ["Mina", "Otto", "Kay"])
    seat = table["Kay"]
    table.gm.play(Leave("Kay"))
    for form in (log_csv, log_json, log_markdown):
        with pytest.raises(BadInput, match="no longer at the table"):
            form(seat)


def test_saving_picks_the_form_by_the_name(tmp_path):
    table = played()
    assert save_log(table, tmp_path / "log.CSV").read_bytes() == b"\xef\xbb\xbf" + log_csv(table).encode()
    assert save_log(table, tmp_path / "log.md").read_text("utf-8") == log_markdown(table)
    with pytest.raises(BadInput, match=r"must end in \.csv, \.json or \.md"):
        save_log(table, tmp_path / "friday.table")
    with pytest.raises(BadInput, match="cannot be written"):
        save_log(table, tmp_path / "nowhere" / "log.json")


def test_no_text_is_a_formula_and_numbers_stay_numbers():
    cells = ["=1+1", "+1", "-1", "@A1", " =A1", "\t=A1", "a;=A1", "Jo-Ann", -3, 0.5, None]
    _, row = csv.reader(io.StringIO(csv_text(["a"], [cells])))
    assert row == ["'=1+1", "'+1", "'-1", "'@A1", "' =A1", "'\t'=A1", "a;'=A1", "Jo-Ann", "-3", "0.5", ""]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.text("ab1 .)(*_`~<>[]#!|\\&;:+-=$/", min_size=1, max_size=20).filter(str.strip))
def test_no_text_is_markdown(text):
    shown = MARKDOWN.render(f"- {markdown_text(text)}")
    inside = shown.removeprefix("<ul>\n<li>").removesuffix("</li>\n</ul>\n")
    assert "<" not in inside and unescape(inside) == " ".join(text.split())


def test_a_recap_calls_nobody():
    assert "@everyone" not in markdown_text("hello @everyone")


def test_no_text_is_html():
    page = html_page("</title><b>", html_table(["<i>"], [["<b>Al</b>"]], "<u>"))
    assert not any(tag in page for tag in ("<b>", "<i>", "<u>"))
    assert "&lt;b&gt;Al&lt;/b&gt;" in page and "default-src 'none'" in page and "script-src" not in page


def test_a_file_name_suits_any_system():
    assert file_name('../Zoë\'s "night": 李', "log", suffix=".csv") == "zoë-s-night-李-log.csv"
    assert file_name("???", suffix=".md") == "table.md"
