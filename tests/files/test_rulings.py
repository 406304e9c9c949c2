from importlib import import_module
from typing import ClassVar

import pytest

from kit import catalogue
from kit.files import FileError, preview_rulings, read_rulings, rulings_text, save
from kit.games import tqb
from tests.files.saving import ENCODINGS

HOUSE = tqb.Game(starting_dice=12, one_and_six="cancel", rescue=True, punish_limit=3)


class Kinder(tqb.Game, frozen=True, kw_only=True):
    name: ClassVar[str] = "kinder"
    motto: str = ""


@pytest.mark.parametrize("name", [found.name for found in catalogue.own()])
def test_every_named_value_of_every_ruling_comes_back(name):
    plain = import_module(f"kit.games.{name}").Game()
    changes = [{ruling.name: value} for ruling in plain.rulings().values() for value in ruling.choices]
    for game in (plain, *(plain.changed(**change) for change in changes)):
        assert preview_rulings(rulings_text(game)) == (game, ())


def test_a_file_goes_from_a_designer_to_a_gm(tmp_path):
    assert read_rulings(save(tmp_path / "house.txt", rulings_text(HOUSE)), tqb.Game) == HOUSE
    for encoding in ENCODINGS:
        assert read_rulings(rulings_text(HOUSE).replace("\n", "\r\n").encode(encoding)) == HOUSE


def test_a_file_typed_by_hand():
    text = 'Game: TQB\n\n  Starting dice = 12.0  # fewer\nONE-AND-SIX="Cancel"\nrescue: On\npunish_limit = “3”'
    assert preview_rulings(text) == (HOUSE, ("Not in the file, and so at the default: show_odds.",))


@pytest.mark.parametrize("motto", ["", "Be kind # always", '"quoted"', "two\nlines", " spaced ", "[x]"])
def test_rules_of_your_own_with_any_text(motto):
    text = rulings_text(Kinder(motto=motto))
    assert read_rulings(text, Kinder).motto == motto
    with pytest.raises(FileError, match="the kit has no game “kinder”"):
        read_rulings(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("game = tqb\nrescu = yes", "Line 2: Reward or punish has no ruling “rescu”; did you mean “rescue”?"),
        ("game = tqb\n\nstarting_dice = 0", "Line 3: The ruling starting_dice cannot be “0”"),
        ("rescue = yes\nRescue = no", "Line 2 sets “Rescue” again, after line 1"),
        ("game = tqb\npunish_limit =", "Line 2 gives no value for “punish_limit”"),
        ("Name,Dice\nMina,3", "Line 1, “Name,Dice”, is not a ruling"),
        ("game = chess\nrescue = no", "Line 1: these rulings are for “chess”, not “Reward or punish”"),
        ("# nothing\n", "There are no rulings"),
    ],
)
def test_a_wrong_file_names_the_line(text, cause):
    with pytest.raises(FileError) as refusal:
        read_rulings(text, tqb.Game())
    assert cause in str(refusal.value)
