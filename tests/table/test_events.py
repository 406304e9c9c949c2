"""What a notebook's author hears of a table, and reads from it as data."""

import csv
import io
import queue
import subprocess
import sys
from fractions import Fraction

import pytest

from kit import BadInput, Table
from kit.core import Odds, explore
from kit.files import log_csv
from kit.games import tqb, upkeep
from kit.widgets import MoveLog, RewardSequencer


@pytest.fixture
def table(tmp_path):
    return Table(tqb.Game(), ["Alex", "Betty"], gm="Betty", path=tmp_path / "friday.table")


def test_a_callback_hears_each_move_once_until_it_is_stopped(table):
    heard, changes = [], []
    stop = table.on_move(heard.append)
    table.followers.add(lambda: changes.append(len(table.log)))
    table["Alex"].play(tqb.Announce("I leap"))
    stop()
    table["Betty"].play(tqb.Pass())
    assert [(entry.name, entry.kind, entry.fields) for entry in heard] == [("Alex", "Announce", {"action": "I leap"})]
    assert changes == [1, 2]


def test_a_script_hears_another_process(table):
    heard = queue.Queue()
    stop = table["Betty"].on_move(heard.put)
    code = "import sys, kit; from kit.games import tqb; kit.Table.open(sys.argv[1])['Alex'].play(tqb.Announce('Hello'))"
    subprocess.run([sys.executable, "-c", code, table.path], check=True)
    assert "Hello" in heard.get(timeout=30).text
    stop()


def test_a_callback_that_raises_is_shown_and_the_move_stands(table, capsys):
    heard, panel = [], RewardSequencer(table)
    table.on_move(lambda entry: 1 / 0)
    table.on_move(heard.append)
    table["Alex"].play(tqb.Announce("I leap"))
    assert len(heard) == len(Table.open(table.path).log) == panel.last_move.number == 1
    assert "ZeroDivisionError" in panel.message and "ZeroDivisionError" in "".join(capsys.readouterr())


def test_records_and_the_csv_hold_values(table):
    table["Alex"].play(tqb.Announce("I leap")), table["Betty"].play(tqb.Pass())
    table["Alex"].play(tqb.Roll(3), dice=[1, 4, 6])
    wanted = {"number": 3, "name": "Alex", "move": "Roll", "move_dice": 3, "faces": [1, 4, 6], "outcome": "victory"}
    assert table.log.records()[-1].items() >= wanted.items()
    row = list(csv.DictReader(io.StringIO(log_csv(table))))[-1]
    assert [row[name] for name in ("move", "move_dice", "faces", "outcome")] == ["Roll", "3", "1 4 6", "victory"]


def test_odds_from_explore_have_a_mean_and_sign_only_differences():
    total = Odds(explore(lambda dice: dice.roll(6) + dice.roll(6)))
    assert (total.mean, total.label(7)) == (7, "7")
    assert (upkeep.odds(8, 6).mean, upkeep.odds(8, 6).label(3)) == (Fraction(1), "+3")
    with pytest.raises(BadInput, match="no mean"):
        _ = tqb.odds(3).mean


def test_still_forms_have_no_script_and_keep_text_as_text(table):
    table["Alex"].play(tqb.Announce("<script>I leap</script>"))
    for html in (table._repr_html_(), MoveLog(table)._repr_mimebundle_()["text/html"]):
        assert "&lt;script&gt;I leap" in html and "<script" not in html and "Whole log" not in html


def test_mypy_knows_a_tables_state(tmp_path):
    (script := tmp_path / "typed.py").write_text("""from kit import Table
from kit.games import tqb
reveal_type(Table(tqb.Game(), ["A", "B"])["A"].view.pools)
""")
    told = subprocess.run([sys.executable, "-m", "mypy", script], capture_output=True, text=True).stdout
    assert "dict[str, int]" in told.replace("builtins.", "")
