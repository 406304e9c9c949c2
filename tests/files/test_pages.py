"""The importer, the downloads and the printed sheets, without a browser."""

import json
import re
from html import unescape

import pytest

from kit import BadInput, Player, Table
from kit.core import percent
from kit.files import File, read_rulings, rulings_text
from kit.files.printing import printable
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.pages.roster_import import roster_importer
from kit.pages.setup import SetUp
from kit.pages.takeaway import TakeAway
from kit.table import Join, MakeGM
from kit.table.shelf import Shelf
from kit.ui import Component
from kit.widgets import MoveLog, Report
from tests.files.saving import SAMPLES
from tests.finding import opened

NAMES = ["<b>Al</b>", "=1+1", "Zoë"]


def words(page):
    return " ".join(unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", page)).split())


def importing(game):
    taken = []
    return roster_importer(Component(), lambda: game, taken.append), taken


def test_nothing_changes_until_the_preview_is_confirmed_and_then_only_once():
    importer, taken = importing(tqb.Game())
    importer.offer(File((SAMPLES / "party-excel.csv").read_bytes(), "party.csv"))
    shown = words(importer.shown.html)
    assert "Mina Dice: 18 Correct René Dice: 20 Correct Otto GM · Dice: 22" in shown and "4 seats to import" in shown
    assert "Sunday table Left out, above the header." in shown and not taken
    importer.confirm.click()
    importer.confirm.click()
    assert [[player.name for player in players] for players in taken] == [["Mina", "René", "Otto", 'Hild "the Bold"']]


def test_a_refused_or_cancelled_file_leaves_nothing_to_confirm():
    importer, taken = importing(tqb.Game())
    importer.offer("Mina\nOtto")
    importer.offer("Name,Dice\nMina,<b>lots</b>")
    assert "Row 2, Dice" in importer.shown.html and "<b>lots" not in importer.shown.html
    importer.confirm.click()
    importer.offer("Mina\nOtto")
    importer.cancel.click()
    importer.confirm.click()
    assert not taken


def test_a_pasted_path_opens_no_file():
    importer, _ = importing(tqb.Game())
    importer.offer(str(SAMPLES / "party.csv"))
    assert "Mina" not in importer.shown.html


@pytest.mark.parametrize(
    ("game", "kept"),
    [(tqb, {"dice", "motifs"}), (plotlights, {"suit"}), (upkeep, {"level", "goal"}), (quiver, set()), (janken, set())],
)
def test_the_preview_says_which_columns_this_game_does_not_use(game, kept):
    importer, _ = importing(game.Game())
    importer.offer("Name,Dice,Motifs,Suit,Level,Goal\nMina,20,Ropes,hearts,2,Glory")
    assert set(importer.reading.value[0].details) == kept
    for key in {"dice", "motifs", "suit", "level", "goal"}:
        assert (f"“{key.capitalize()}”" in importer.shown.html) == (key not in kept)


def test_what_the_rules_would_refuse_is_refused_in_the_preview():
    importer, _ = importing(upkeep.Game())
    importer.offer("Name,Goal die\nMina,d7")
    assert "The Goal die of Mina cannot be a d7" in importer.shown.html and importer.reading is None


def test_a_class_too_large_for_the_game_can_be_trimmed_afterwards():
    importer, _ = importing(tqb.Game())
    importer.offer("\n".join(f"Pupil {number}" for number in range(45)))
    assert len(importer.reading.value) == 45 and "seats at most 40" in importer.reading.notes[0]


def test_a_rulings_preview_shows_only_what_would_change():
    form = SetUp(tqb.Game(rescue=True), Shelf(), print)
    opened(form, "Rulings"), opened(form, "Load a rulings file")
    importer = form.control("rulings file")
    importer.offer(rulings_text(tqb.Game(rescue=True, punish_limit=3)))
    assert "1 ruling would change" in words(importer.shown.html) and "take? none 3" in words(importer.shown.html)
    importer.offer(rulings_text(quiver.Game()))
    assert "these rulings are for “Quiver”" in importer.refusal


@pytest.mark.parametrize("game", [tqb, plotlights, quiver, upkeep, janken])
def test_every_game_has_every_file_and_names_stay_text(game):
    page = TakeAway(Table(game.Game(), NAMES, gm="Zoë", title="<i>Friday</i>"))
    sheets = page.control("sheets.html").file()
    assert sheets.name == "i-friday-i-sheets.html"
    assert b"<b>Al" not in sheets.data and b"<i>" not in sheets.data
    assert sheets.data.count(b"<article") == 3 and all(name in words(sheets.data.decode()) for name in NAMES)
    assert read_rulings(page.control("rulings.txt").file()) == game.Game()
    assert json.loads(page.control("log.json").file().data)["game"] == game.Game.name
    assert page.control("log.csv").file().data.startswith(b"\xef\xbb\xbfMove,")


def test_a_hand_out_has_the_seats_figures_and_the_tables_odds():
    game = tqb.Game(one_and_six="cancel")
    table = Table(game, [Player("Mina", details={"dice": 7, "motifs": "Ropes"}), "Otto"], gm="Otto")
    shown = words(printable(table["Mina"]))
    assert "Your dice 7 Dice at the table 27 Your motifs Ropes" in shown
    assert " 11 " + percent(tqb.odds(11, game=game)["victory"]) in shown
    assert "%" not in words(printable(Table(game.changed(show_odds=False), ["Mina", "Otto"])))


def test_a_quiver_sheet_has_everything_carried():
    table = quiver.sample()
    for key, character in table.state.characters.items():
        shown = words(printable(table[key]))
        wanted = [character.name, *character.backgrounds, *(thing.label for thing in character.things)]
        wanted += [bond.sentence for bond in table.state.bonds_of(key)]
        assert [each for each in wanted if each not in shown] == []
    assert table.state.characters


def secret_table():
    cast = [janken.Character(name, physical=(f"{name}ish",)).as_player() for name in ("Mina", "Otto", "Kay")]
    return Table(janken.Game(), cast, gm="Kay")


def traits(download):
    return re.findall(r"(Mina|Otto|Kay)ish", download.file().data.decode())


def test_a_player_prints_only_their_own_secrets():
    table = secret_table()
    page = TakeAway(table["Mina"])
    assert traits(page.control("sheets.html")) == ["Mina"]
    assert [key for _, key in page.whose.options] == ["Mina"]


def test_the_gm_takes_anothers_secrets_only_in_the_open_and_only_while_gm():
    table = secret_table()
    page = TakeAway(table["Kay"])
    page.whose.value = ""
    assert traits(page.control("sheets.html")) == ["Kay"] and len(table.log) == 0
    page.whose.value = "Otto"
    assert traits(page.control("sheets.html")) == ["Otto"]
    assert "opens the seat of Otto" in table.audience.log[-1].text
    table.gm.play(MakeGM("Mina"))
    for download in (page.control("sheets.html"), page.control("log.csv"), page.control("log.json")):
        with pytest.raises(BadInput, match="cannot play that seat"):
            download.file()


def test_a_shared_screens_log_is_what_everyone_may_see():
    table = secret_table()
    table["Mina"].play(janken.Challenge("Otto", "physical", "Minaish"))
    table["Otto"].play(janken.Bid("Ottoish"))
    table["Mina"].play(janken.Throw("scissors"))
    page = TakeAway(table)
    assert (
        b"scissors"
        not in page.control("log.csv").file().data.lower()
        + page.control("log.json").file().data
        + page.control("recap.md").file().data
    )


def test_there_is_no_sheet_for_the_audience():
    with pytest.raises(BadInput, match="no sheet to print"):
        printable(tqb.sample().audience)


def set_up(tmp_path):
    started = []
    return SetUp(tqb.Game(), Shelf(tmp_path), started.append), started


def test_a_roster_and_a_rulings_file_fill_the_form(tmp_path):
    form, started = set_up(tmp_path)
    for fold in ("Bring a roster", "Rulings", "Load a rulings file"):
        opened(form, fold)
    for file, text in (("roster", "Name,Dice,GM\nMina,7,\nOtto,,x"), ("rulings file", "starting_dice = 9")):
        form.control(file).offer(text)
        form.control("Start the table").click()
        assert "only a preview so far" in form.message
        form.control(file).confirm.click()
    form.control("Start the table").click()
    assert (started[0].state.pools, started[0].gm.name) == ({"Mina": 7, "Otto": 9}, "Otto")


@pytest.mark.parametrize("typed", ["Name\nMina\nOtto", "Mina\t7\nOtto\t9", "Mina, Otto"])
def test_a_roster_pasted_among_the_names_is_previewed_not_seated(typed, tmp_path):
    form, started = set_up(tmp_path)
    form.names.value = typed
    form.control("Start the table").click()
    assert not started and "looks like a roster" in form.message
    form.control("roster").confirm.click()
    form.control("Start the table").click()
    assert started[0].state.keys == ["Mina", "Otto"]


def test_a_name_with_a_comma_can_be_insisted_on(tmp_path):
    form, started = set_up(tmp_path)
    form.names.value = "Hild, the Bold\nOtto"
    form.control("Start the table").click()
    form.control("Start the table").click()
    assert started[0].state.keys == ["Hild, the Bold", "Otto"]


@pytest.mark.parametrize("gm", [None, "Kay", "handed on"])
def test_the_storyteller_has_every_private_challenge_once_the_shared_screen_is_theirs(gm):
    cast = [janken.Character(name, physical=(f"{name}ish",)).as_player() for name in ("Mina", "Otto")]
    table = Table(janken.Game(private=True), [*cast, "Kay"], gm=gm and "Kay")
    table["Mina"].play(janken.Challenge("Otto", "physical", "Minaish"))
    table["Otto"].play(janken.Bid("Ottoish"))
    if gm == "handed on":
        table.gm.play(Join("Lou")), table.gm.play(MakeGM("Lou"))
    table["Mina"].play(janken.Throw("scissors"))
    log, files, report = MoveLog(table), TakeAway(table), Report(table)

    def told():
        report.refresh()
        return [
            "Ottoish" in log._log.html + files.control("log.csv").file().data.decode(),
            "Spotlight" in report.report.sections,
        ]

    assert told() == [False, False]
    log._log.pick("gm")
    assert (
        told() == [True, True]
        and b"scissors" not in files.control("log.csv").file().data.lower() + files.control("log.json").file().data
    )
    assert "Mina" not in repr(table.audience.log)
