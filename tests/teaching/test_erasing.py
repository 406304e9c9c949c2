import secrets

import pytest

from kit import IllegalMove, Table
from kit.core import Player
from kit.table import ChangeRulings, Join, Leave, MakeGM, Note, Rename, Reorder, Seat, SeatBots, Undo
from kit.teaching import classroom
from kit.teaching.classroom import Ask, Guess, Reveal, Roll, ShowGuesses
from kit.teaching.classroom.erasing import erase_names

SCANNED = ['Gorm "the Red"', "Zoë", "李小龙", "<b>Al</b>", "=1+1", "Leaver"]
TYPED = ["Frances", "0123456789abcdef"]
TRACES = [
    "Gorm",
    "the Red",
    "Zoë",
    "李小龙",
    "<b>Al",
    "=1+1",
    "Leaver",
    *TYPED,
    "Alias",
    "Undone",
    "Rostered",
    "Harpsichord",
]


def erase(seat):
    erase_names(seat, ("guesses", "tallies"), "Pupil")


def traces(folder):
    data = b"".join(file.read_bytes() for file in folder.iterdir() if file.is_file())
    return [trace for trace in TRACES if trace.encode() in data]


@pytest.fixture
def table(tmp_path):
    """A class in which names have reached the file by every road there is."""
    first = Player("Rostered", details={"motifs": "Harpsichord"})
    table = Table(classroom.Game(), ["Ms Rao", first], path=tmp_path / "class.table")
    for who in (*(Player(name, key=secrets.token_hex(8)) for name in SCANNED), *TYPED, "Undone"):
        table.gm.play(Join(who))
    table.undo()
    for seat in table:
        table.links.claim(seat.key)
    for question in ("quiver-three", "tqb-both"):
        table.gm.play(Ask(question))
        for at, key in enumerate(table.state.pupils):
            table[key].play(Guess(at))
        table.gm.play(ShowGuesses())
        table["Zoë"].play(Roll())
        table["Frances"].play(Roll(100))
        table.gm.play(Reveal())
    table.gm.play(Note("Zoë opens the seat of Frances."))
    table.gm.play(Leave("Leaver"))
    table.gm.play(Rename("Zoë", "Alias"))
    table.gm.play(Reorder(tuple(seat.name for seat in reversed(table.seats))))
    table.gm.play(ChangeRulings({"show_odds": False}))
    table.gm.play(SeatBots({"Rostered": "any"}))
    table.gm.play(MakeGM("=1+1"))
    table.gm.acting_for("Frances").play(Roll())
    table.gm.play(Note("By mistake."))
    table.undo()
    table.gm.play(MakeGM("Ms Rao"))
    return table


def test_no_byte_of_a_name_is_left(table, tmp_path):
    assert traces(tmp_path) == TRACES
    erase(table.gm)
    assert traces(tmp_path) == []
    assert table.gm.name == "Ms Rao"


def test_undo_never_brings_a_name_back(table, tmp_path):
    erase(table.gm)
    while table.gm.check(Undo()) is None:
        table.undo()
        assert all(seat.name == "Ms Rao" or seat.name.startswith("Pupil ") for seat in table.seats)
    assert table.state.number == 0
    assert traces(tmp_path) == []


def test_everything_else_is_kept(table):
    def story():
        return [
            (len(turn.after.seats), list(turn.after.guesses.values()), turn.after.total, turn.entry.dice, turn.game)
            for turn in table.history()
        ]

    before, place = story(), table.state.keys.index("Frances")
    erase(table.gm)
    assert story()[:-1] == before
    frances = table[table.state.keys[place]]
    assert frances.view.tallies[frances.key].tries == 101
    assert "It is “7%”." in [line.text for entry in frances.log for line in entry.lines]
    assert all(turn.move is not None for turn in Table.open(table.path).history())


def test_links_go_on_working(table):
    links = {name: table.links.secret("seat", table[name].key) for name in ("李小龙", "Frances")}
    phone = Seat(Table.open(table.path), table["李小龙"].key, link=links["李小龙"])
    assert phone.name == "李小龙"
    erase(table.gm)
    assert phone.name.startswith("Pupil ")
    assert table.links.find(links["Frances"]).seat in table.state.pupils


def test_a_page_that_has_not_looked_since_writes_no_name_back(table, tmp_path):
    phone = Table.open(table.path)["李小龙"]
    phone.play(Roll())
    assert phone.view.phase == "revealed"
    erase(table.gm)
    phone.play(Roll())
    assert traces(tmp_path) == []


def test_erasing_twice_takes_the_newcomers_too(table, tmp_path):
    erase(table.gm)
    first, told = table.seats, [entry.text for entry in table.log]
    table.gm.play(Join("Frances"))
    erase(table.gm)
    assert traces(tmp_path) == []
    assert table.seats[:-1] == first
    assert [entry.text for entry in table.log[: len(told)]] == told


def test_only_the_gm_may(table, tmp_path):
    for seat in (table["Frances"], table.audience):
        with pytest.raises(IllegalMove):
            erase(seat)
    assert traces(tmp_path) == TRACES


def test_names_that_look_like_the_tables_own_words_spoil_nothing():
    table = Table(classroom.Game(), ["Pupil 1", "guessing", "quiver-three", "a", "1"])
    table.gm.play(Ask("quiver-three"))
    table["guessing"].play(Guess(1))
    erase(table.gm)
    assert [seat.name for seat in table.seats] == [f"Pupil {number}" for number in range(1, 6)]
    assert (table.state.phase, table.state.key) == ("guessing", "quiver-three")
    assert table.state.guesses == {table["Pupil 2"].key: 1}
