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
from tests.lab.evenings import GAMES, evening, play_on
from tests.lab.test_questions import Capped


def ruling(side, name, text):
    side.is_open = True
    side.form.fields[name].value = text


@pytest.mark.parametrize("key", lab.QUESTIONS)
def test_every_question_compares_and_sweeps_as_it_opens(key):
    page = Lab(value=key)
    if "sessions" in page.settings.run:
        page.settings.run["sessions"].value = 2
    for mode in ("Compare", "Sweep"):
        page.mode.value = mode
        if is_shown(page.run):
            page.run.click()
        assert page.results.shown, page.results.words.html
        assert page.results.charts[0].data
        assert len(page.results.csv.file().data.splitlines()) > 2


@pytest.mark.parametrize("key", [key for key in lab.QUESTIONS if not key.endswith(("session", "fight"))])
def test_every_setting_and_ruling_has_values_that_sweep(key):
    page = Lab(value=key)
    page.mode.value = "Sweep"
    page.axes.names[1].value = ""
    for _, name in page.axes.names[0].options:
        page.axes.names[0].value = name
        assert list(next(iter(page.results.shown.values())).axes) == [name], page.results.words.html


def test_a_changed_ruling_reaches_the_figures_the_file_and_the_table():
    page = Lab()
    page.settings.fields["dice"].value = 2
    ruling(page.b, "one_and_six", "defeat")
    ruling(page.b, "starting_dice", "7")
    game = tqb.Game(one_and_six="defeat", starting_dice=7)
    assert page.results.shown["victory"].b.value == tqb.odds(2, game=game)["victory"]
    assert "25.0%" in page.results.table.html
    assert read_rulings(page.b.download.file()) == game
    page.mode.value = "Play"
    assert (page.table.game, page.table.state.pools["Alex"]) == (game, 7)
    page.tabs.built["Play"].control("Announce").click()
    page.mode.value = "Compare"
    page.mode.value = "Play"
    assert len(page.table.log) == 1
    page.side.value = "A"
    assert page.table.game == tqb.Game()


def test_a_rulings_file_loads_into_a_side():
    page = Lab()
    page.a.is_open = page.a.loader.is_open = True
    page.a.loader.content.offer(File.pasted("game = tqb\none_and_six = cancel"))
    page.a.loader.content.confirm.click()
    assert page.results.shown["victory"].change.value == 0


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_played_under_b(name):
    page = Lab(value=next(key for key in lab.QUESTIONS if key.startswith(name)))
    page.mode.value = "Play"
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
    ruling(page.b, "pushes", "2")
    page.mode.value = "Play"
    assert page.table.game == Capped(pushes=2)


def test_a_wrong_entry_takes_the_figures_away_and_says_why():
    page = Lab()
    page.settings.fields["dice"].value = 0
    assert page.results.shown is None
    assert "from 1 to 1,000" in page.results.words.html
    page.settings.fields["dice"].value = 3
    ruling(page.a, "punish_limit", "lots")
    assert page.results.shown is None
    assert "In rulings A: The ruling punish_limit cannot be" in page.results.words.html
    ruling(page.a, "punish_limit", "2")
    assert page.results.shown


def test_too_much_work_is_refused_before_run_is_pressed():
    page = Lab(value="tqb.session")
    page.settings.run["sessions"].value = 100_000
    assert "the most in one run is 20,000,000" in page.results.words.html


def test_a_long_run_leaves_the_loop_free_and_stops():
    async def scene():
        page = Lab(value="tqb.session")
        page.settings.run["sessions"].value = 30_000
        page.run.click()
        await asyncio.sleep(0.05)
        assert page.job.running and is_shown(page.job)
        page.job.stop.click()
        assert not page.job.running
        assert 0 < page.results.shown.a.sessions < 30_000
        page.run.click()
        page.settings.run["seed"].value = 2
        await asyncio.sleep(0.05)
        assert not page.job.running
        assert page.results.shown is None

    asyncio.run(scene())


def test_value_is_the_question_and_links():
    one, other = Lab(), Lab()
    ipywidgets.link((one, "value"), (other, "value"))
    one.games.value = quiver.Game
    assert (other.value, other.games.value, other.question.value) == ("quiver.duel", quiver.Game, "quiver.duel")
    with pytest.raises(BadInput, match="did you mean"):
        one.value = "quiver.dual"


def test_live_widgets_do_not_pile_up():
    page = Lab()

    def tour():
        for key in ("tqb.session", "upkeep.bids", "tqb.roll"):
            page.value = key
            page.mode.value = "Play"
            page.mode.value = "Compare"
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
    assert page.parts["Luck"].chart.data == page.report.sections["Luck"].chart["data"]


def test_a_class_has_no_report():
    assert "Report" not in tabs_for(Table(classroom.Game(), ["Teacher"]), {}, Visit())


def test_the_report_offers_new_moves_and_drops_undone_ones():
    page = Report()
    assert not is_shown(page.update)
    page.table.undo()
    page.table.undo()
    assert page.update.description == "Add 2 new moves"
    page.update.click()
    assert not is_shown(page.parts["Luck"])
    data, name = page.download.file()
    assert name == "one-action-all-the-way-round-report.html"
    assert b"6 moves" in data
