"""Tables that leave, arrive or are damaged."""

import pytest

from kit import BadInput, SaveError, Table, lab
from kit.core import explore
from kit.files import log_json, log_markdown
from kit.games import tqb
from kit.table import ChangeRulings, Join, Leave, Note, StartEvening
from kit.table.shelf import Shelf
from kit.widgets import Dashboard, Home, RewardSequencer
from tests.saves.test_migration import sql


@pytest.fixture
def table():
    table = Shelf().start(tqb.Game(), ["Alex", "Betty", "Cy"], gm="Betty", title="Friday")
    for text in "abc":
        table.gm.play(Note(text))
    return table


def test_a_download_has_no_link_and_an_added_table_gets_new_ones(table):
    shelf = Shelf()
    secrets = [table.links.secret("join"), table.links.claim("Betty"), table.links.claim("Alex")]
    assert not any(secret.encode() in shelf.file_of(table.path.stem) for secret in secrets)
    assert table.links.taken == {"Alex", "Betty"}
    shelf.add(table.path.read_bytes(), "copy")
    added = Table.open(shelf.path("copy"))
    assert (added.links.taken, [shelf.admit(f"copy.{secret}") for secret in secrets]) == (set(), [None] * 3)
    assert list(added.log) == list(table.log) and added.links.secret("join") not in secrets


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log SET entry = json_set(entry, '$.time', '29/12/2026')",
        "UPDATE log SET entry = json_set(entry, '$.time', '0001-01-01T00:00:00+14:00')",
        "UPDATE log SET previous = 2 WHERE number = 2",
        "UPDATE log SET previous = 3 WHERE number = 1",
        "UPDATE log SET standing = 9 WHERE number = 3",
        "UPDATE log SET number = 1000000000000 WHERE number = 3",
        "DELETE FROM log WHERE number = 2",
        "UPDATE log SET move = '[]'",
        "UPDATE positions SET position = '[]'",
        "DROP TABLE about",
    ],
)
def test_a_damaged_table_is_listed_by_name_and_nothing_else_suffers(table, damage):
    shelf = Shelf()
    shelf.start(tqb.Game(), ["Dee", "Eli"], gm=None, title="Sound")
    sql(table.path, damage)
    assert {each.name: "damaged" in each.problem for each in shelf.listing()} == {
        "tqb-friday": True,
        "tqb-sound": False,
    }
    assert "tqb-friday" in Home().saved.control("list").html
    with pytest.raises(SaveError, match="damaged"):
        shelf.look_at(table.path.read_bytes(), "friday.table")
    with pytest.raises(SaveError, match="damaged"):
        log_markdown(Table.open(table.path))


def test_an_earlier_evenings_recap_has_its_own_players_and_rulings(table):
    table["Alex"].play(tqb.Announce()), table["Betty"].play(tqb.Punish(20))
    for move in Leave("Cy"), Join("Dee"), StartEvening(), ChangeRulings({"rescue": True}):
        table.gm.play(move)
    table["Betty"].play(tqb.Announce())
    first, second = (log_markdown(table, evening=number).partition("\n##")[0] for number in (1, 2))
    assert "with Alex, Betty (GM) and Cy." in first.replace("\\", "") and "House rulings" not in first
    assert "with Alex, Betty (GM) and Dee." in second.replace("\\", "") and "House rulings" in second
    assert '"rescue": false' in log_json(table, evening=1)


async def later(entry):
    pass


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda table: table.on_move(later), "not an async def"),
        (lambda table: Dashboard(RewardSequencer, "friday.table"), "Table.open"),
        (lambda table: lab.company(table, None), "a list of names"),
        (lambda table: explore(3), "a function of dice"),
    ],
)
def test_slips_get_a_sentence(table, slip, message):
    with pytest.raises(BadInput, match=message):
        slip(table)
