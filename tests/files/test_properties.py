"""Whatever they are given, the readers return or raise their own clear error."""

import io
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st

from kit import Player, Table, read_roster
from kit.files import File, FileError, read_rulings, roster_csv, rulings_text
from kit.games import tqb
from tests.files.saving import ENCODINGS, SAMPLES, as_text, as_workbook

often = settings(max_examples=150, deadline=None, derandomize=True)

WORDS = [
    *("Name", "Dice", "GM", "Goal", "Role", "Student", "Surname", "First", "Total", "Points Possible", "ID", "Purse"),
    *("Mina", "Otto (GM)", "20", "1", "2", "d8", "20d6", "1.200", "1e99", "٣", "²", "x", "-", "- ", "1. ", " and "),
    *(
        ",",
        ",",
        ";",
        "\t",
        "|",
        "\n",
        "\n",
        "\n",
        "\r",
        '"',
        '""',
        " ",
        "\u200b",
        "\u2062",
        ":",
        "```",
        "---",
        "\ud800",
    ),
    *("game", "tqb", "=", "rescue", "punish_limit", "[", "]", "#", "{", "none"),
]
soup = st.lists(st.sampled_from(WORDS), max_size=25).map("".join)
WORKBOOK = as_workbook([["Name", "Dice"], ["Mina", 3], ["Otto", 4]])
REAL = [path.read_bytes() for path in sorted(SAMPLES.glob("*.csv"))] + [rulings_text(tqb.Game()).encode(), WORKBOOK]


@st.composite
def damaged(draw, originals):
    data = bytearray(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 6))] = draw(
            st.binary(max_size=3) | st.sampled_from([b'"', b"9", b"-", b","])
        )
    return bytes(data)


@st.composite
def damaged_inside(draw):
    old, out = zipfile.ZipFile(io.BytesIO(WORKBOOK)), io.BytesIO()
    part = draw(st.sampled_from([name for name in old.namelist() if "workbook" in name or "sheet" in name]))
    with zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, draw(damaged([old.read(name)])) if name == part else old.read(name))
    return out.getvalue()


def returns_or_refuses(source):
    for reader in (read_rulings, read_roster):
        try:
            found = reader(source)
        except FileError as refusal:
            sentence = str(refusal)
            assert sentence.endswith((".", "?")) and len(sentence.encode()) < 600
        else:
            if reader is read_roster:
                assert found and all(player.name == player.name.strip() != "" for player in found)
                assert len({player.name.casefold() for player in found}) == len(found)
                assert sum(player.gm for player in found) <= 1


@settings(often, max_examples=600)
@given(soup | st.text(max_size=40))
def test_any_text(text):
    returns_or_refuses(File.pasted(text))


@often
@given(st.binary(max_size=60) | damaged(REAL))
def test_any_bytes(data):
    returns_or_refuses(data)


@often
@given(damaged_inside())
def test_any_workbook(data):
    returns_or_refuses(data)


names = st.text("abcdéñ'\"<>=;| ", min_size=1, max_size=12).map(lambda text: " ".join(f"Z{text}".split()))
# A written ";=" gains an apostrophe, since a spreadsheet could start a formula there.
parties = st.dictionaries(names.filter(lambda name: ";=" not in name), st.integers(0, 600), min_size=2, max_size=8)


@often
@given(parties, st.sampled_from(",;\t"), st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(ENCODINGS))
def test_any_party_comes_back_as_it_was_saved(party, separator, line_end, encoding):
    players = read_roster(as_text([("Name", "Dice"), *party.items()], separator, line_end).encode(encoding))
    assert players == [Player(name, details={"dice": dice}) for name, dice in party.items()]
    assert read_roster(roster_csv(players)) == players
    assert Table(tqb.Game(), players).state.pools == party
