import asyncio

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

from kit import BadInput, Table, lab
from kit.files import File, read_rulings
from kit.games import quiver, tqb
from kit.pages.sections import tabs_for
from kit.pages.visit import Visit
from kit.teaching import classroom
from kit.ui import is_shown
from kit.widgets import Lab, Report
from tests.finding import on_screen, opened
from tests.lab.evenings import GAMES, evening, play_on
from tests.lab.test_questions import Capped


def ruling(page, side, name, text):
    opened(page, f"Rulings {side}")
    page.control(name, f"Rulings {side}").value = text


@pytest.mark.parametrize("key", lab.QUESTIONS)
def test_every_question_compares_and_sweeps_as_it_opens(key):
    page = Lab(value=key)
    if on_screen(page, "Sessions"):
        page.control("Sessions").value = 2
    for mode in ("Compare", "Sweep"):
        page.control("mode").value = mode
        if on_screen(page, "Run the sessions"):
            page.control("Run the sessions").click()
        assert page.results, page.control("words").html
        assert page.control("The result, as a chart").data
        assert len(page.control("Download CSV").file().data.splitlines()) > 2


@pytest.mark.parametrize("key", [key for key in lab.QUESTIONS if not key.endswith(("session", "fight"))])
def test_every_setting_and_ruling_has_values_that_sweep(key):
    page = Lab(value=key)
    page.control("mode").value = "Sweep"
    page.control("Against").value = ""
    for _, name in page.control("Sweep").options:
        page.control("Sweep").value = name
        assert list(next(iter(page.results.shown.values())).axes) == [name], page.control("words").html


def test_a_changed_ruling_reaches_the_figures_the_file_and_the_table():
    page = Lab()
    page.control("dice").value = 2
    ruling(page, "B", "one_and_six", "defeat")
    ruling(page, "B", "starting_dice", "7")
    game = tqb.Game(one_and_six="defeat", starting_dice=7)
    assert page.results.shown["victory"].b.value == tqb.odds(2, game=game)["victory"]
    assert "25.0%" in page.control("table").html
    assert read_rulings(page.control("Download rulings B").file()) == game
    page.control("mode").value = "Play"
    assert (page.table.game, page.table.state.pools["Alex"]) == (game, 7)
    page.tabs.built["Play"].control("Announce").click()
    page.control("mode").value = "Compare"
    page.control("mode").value = "Play"
    assert len(page.table.log) == 1
    page.control("Play under rulings").value = "A"
    assert page.table.game == tqb.Game()


def test_a_rulings_file_loads_into_a_side():
    page = Lab()
    opened(page, "Rulings A"), opened(page, "Load a rulings file as A")
    page.control("rulings file").offer(File.pasted("game = tqb\none_and_six = cancel"))
    page.control("rulings file").confirm.click()
    assert page.results.shown["victory"].change.value == 0


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_played_under_b(name):
    page = Lab(value=next(key for key in lab.QUESTIONS if key.startswith(name)))
    page.control("mode").value = "Play"
    assert page.table.game == page.b.read() != GAMES[name]()
    laid = len(page.table.log)
    play_on(page.table, 30)
    for _, tab in page.tabs.names.options:
        page.tabs.value = tab
    assert f"{laid + 30} moves" in page.tabs.built["Report"].report.summary


def test_rules_of_your_own_are_b():
    page = Lab(Capped())
    exact = quiver.duel(quiver.Fighter(8, 2), quiver.Adversary(8, 2, 12), game=Capped())
    assert page.results.shown["win"].b.value == exact["win"]
    ruling(page, "B", "pushes", "2")
    page.control("mode").value = "Play"
    assert page.table.game == Capped(pushes=2)


def test_a_wrong_entry_takes_the_figures_away_and_says_why():
    page = Lab()
    page.control("dice").value = 0
    assert page.results is None
    assert "from 1 to 1,000" in page.control("words").html
    page.control("dice").value = 3
    ruling(page, "A", "punish_limit", "lots")
    assert page.results is None
    assert "In rulings A: The ruling punish_limit cannot be" in page.control("words").html
    ruling(page, "A", "punish_limit", "2")
    assert page.results.shown


def test_too_much_work_is_refused_before_run_is_pressed():
    page = Lab(value="tqb.session")
    page.control("Sessions").value = 100_000
    assert "the most in one run is 20,000,000" in page.control("words").html


def test_a_long_run_leaves_the_loop_free_and_stops():
    async def scene():
        page = Lab(value="tqb.session")
        page.control("Sessions").value = 30_000
        page.control("Run the sessions").click()
        await asyncio.sleep(0.05)
        assert page.job.running and is_shown(page.job)
        page.job.stop.click()
        assert not page.job.running
        assert 0 < page.results.shown.a.sessions < 30_000
        page.control("Run the sessions").click()
        page.control("Seed").value = 2
        await asyncio.sleep(0.05)
        assert not page.job.running
        assert page.results is None

    asyncio.run(scene())


def test_value_is_the_question_and_links():
    one, other = Lab(), Lab()
    ipywidgets.link((one, "value"), (other, "value"))
    one.control("game").value = "Quiver"
    assert (other.value, other.control("game").value, other.control("Question").value) == (
        "quiver.duel",
        "Quiver",
        "quiver.duel",
    )
    with pytest.raises(BadInput, match="did you mean"):
        one.value = "quiver.dual"


def test_live_widgets_do_not_pile_up():
    page = Lab()

    def tour():
        for key in ("tqb.session", "upkeep.bids", "tqb.roll"):
            page.value = key
            page.control("mode").value = "Play"
            page.control("mode").value = "Compare"
        return len(_instances)

    assert tour() == tour()


@pytest.mark.parametrize("arguments", [("tqb",), (tqb.Game(), quiver.Game()), (None, tqb.Game())])
def test_the_lab_refuses_what_is_not_a_pair_of_games(arguments):
    with pytest.raises(BadInput):
        Lab(*arguments)


@pytest.mark.parametrize("name", GAMES)
def test_every_dashboard_has_the_report(name):
    table = evening(name, 60)
    page = tabs_for(table["Zoë"], {}, Visit())["Report"]()
    assert page.report.sections == lab.report(table["Zoë"]).sections
    assert page.control("Luck, as a chart").data == page.report.sections["Luck"].chart["data"]


def test_a_class_has_no_report():
    assert "Report" not in tabs_for(Table(classroom.Game(), ["Teacher"]), {}, Visit())


def test_the_report_offers_new_moves_and_drops_undone_ones():
    page = Report()
    assert not on_screen(page, "update")
    page.table.undo()
    page.table.undo()
    assert page.control("update").description == "Add 2 new moves"
    page.control("update").click()
    assert not on_screen(page, "Luck")
    data, name = page.control("Download the report").file()
    assert name == "one-action-all-the-way-round-report.html"
    assert b"6 moves" in data
