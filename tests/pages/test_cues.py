"""The top row, cues, moments, the stage, and the GM's line about who is waited for and who has gone."""

import asyncio
import os
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from math import inf

import pytest

from kit import Table
from kit.core.pieces import ring
from kit.games import tqb
from kit.pages import presence
from kit.pages.top_bar import in_row, some
from kit.table import live
from kit.table.connection import Connection
from kit.table.shelf import Shelf
from kit.teaching import classroom
from kit.ui import Moment, h
from kit.ui.lifetime import within
from kit.widgets import Dashboard, RewardSequencer


@pytest.fixture
def table(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYKIT_SERVED", "http://127.0.0.1:1")
    monkeypatch.setenv(presence.FOLDER, str(tmp_path))
    return Shelf().start(tqb.Game(), ["Alex", "Betty", "Charles"], gm="Charles", title="Friday")


@pytest.fixture
def visit(table, monkeypatch):
    def page(role, seat="", panel=RewardSequencer):
        token = Shelf().host_token if role == "host" else Shelf.token(table, table.links.secret(role, seat))
        monkeypatch.setenv("QUERY_STRING", f"token={token}&table={table.path.stem}")
        opened.append(Dashboard(panel))
        return opened[-1]

    opened = []
    yield page
    for each in opened:
        each.close()


def heard(*pages):
    for page in pages:
        page.table.poll()


def everything(page):
    return " ".join(getattr(each, "html", "") for each in within(page))


def test_a_cue_is_on_every_tab_and_leads_to_the_move(table, visit):
    alex, betty = visit("seat", "Alex"), visit("seat", "Betty")
    betty._heading.pick("tab How to play")
    assert (alex._cues.cue, betty._cues.cue) == ("Your turn", "")
    table["Alex"].play(tqb.Announce())
    heard(alex, betty)
    assert (alex._cues.cue, betty._cues.cue, betty.tabs.value) == ("", "Your turn", "How to play")
    betty._heading.pick("cue")
    assert betty.tabs.value == "Play"


def test_an_interruption_turns_the_page_once(table, visit):
    class Urgent(RewardSequencer):
        interrupts = staticmethod(lambda seat: True)

    betty = visit("seat", "Betty", Urgent)
    betty.tabs.value = "How to play"
    table["Alex"].play(tqb.Announce())
    heard(betty)
    assert (betty.tabs.value, betty._cues.interrupts) == ("Play", True)
    betty.tabs.value = "How to play"
    table["Alex"].play(tqb.SetMotifs("Hats", "Alex"))
    heard(betty)
    assert betty.tabs.value == "How to play"


def test_a_shared_screen_is_cued_only_when_others_have_phones(table, visit):
    host = visit("host")
    assert host._cues.cue == ""
    visit("seat", "Betty")
    heard(host)
    assert host._cues.cue == "Alex's turn"


def test_a_guest_cannot_ask_for_a_tab_that_it_lacks(visit):
    alex = visit("seat", "Alex")
    for tab in ("Seats", "Invite", "Stage", "New table"):
        alex._heading.pick(f"tab {tab}")
    assert list(alex.tabs.built) == ["Play"]


def test_the_newest_moment_shows_once_and_an_undo_takes_it_down(table, visit):
    table["Alex"].play(tqb.Announce())
    table["Betty"].play(tqb.Reward(2))
    alex = visit("seat", "Alex")
    assert alex._cues.moment == {}
    table["Charles"].play(tqb.Punish(3))
    table["Alex"].play(tqb.SetMotifs("Hats", "Alex"))
    heard(alex)
    assert "Charles takes 3 dice" in alex._cues.moment["html"]
    table.undo()
    heard(alex)
    assert alex._cues.moment == {}


def test_a_games_faulty_moment_or_cue_is_shown_and_play_goes_on(table, visit, capsys):
    class Faulty(RewardSequencer):
        moment_of = cue_for = staticmethod(lambda *_: 1 / 0)

    alex = visit("seat", "Alex", Faulty)
    alex.tabs.built["Play"].control("Announce").click()
    assert (table.state.phase, alex.tabs.built["Play"].message.count("The move is saved")) == ("circuit", 1)
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize(("role", "seat"), [("seat", "Betty"), ("host", ""), ("audience", "")])
def test_a_table_may_go_at_any_point_of_a_redraw(table, visit, monkeypatch, capsys, role, seat):
    """It is moved away just before the page's first look at it, then before the second, and so on."""
    away, look, looks_left = table.path.with_suffix(".away"), Connection._look, [inf]

    def counted_look(store):
        looks_left[0] -= 1
        if looks_left[0] == 0:
            table.path.rename(away)
        return look(store)

    monkeypatch.setattr(Connection, "_look", counted_look)
    page = visit(role, seat)
    for looks in count(1):
        table["Alex"].play(tqb.Announce())
        looks_left[0] = looks
        heard(page)
        if looks_left[0] > 0:
            break
        heard(page)
        page._cues.sound = not page._cues.sound
        assert (capsys.readouterr().err, page.table.followers.faults) == ("", 0), looks
        assert re.search("moved or deleted|no longer works", everything(page)), looks
        assert (page._cues.cue, "Your turn" in page._heading.html) == ("", False), looks
        away.rename(table.path)
        table.undo()
        heard(page)
    assert looks > 10


def test_the_gm_alone_sees_who_is_waited_for_and_who_has_dropped_off(table, visit, tmp_path):
    alex, betty, host = visit("seat", "Alex"), visit("seat", "Betty"), visit("host")
    assert "Waiting for Alex" in host._heading.html and "Dropped off" not in host._heading.html
    alex.close()
    for mark in tmp_path.iterdir():
        os.utime(mark, (0, 0))
    for page in (alex, betty, host):
        page._check_phones()
    assert "Dropped off: Alex<" in host._heading.html
    assert "Alex" not in betty._heading.html
    visit("seat", "Alex")
    host._check_phones()
    assert "Dropped off" not in host._heading.html


def test_only_the_hosts_stage_can_show_the_join_code(table, visit):
    host, tv = visit("host"), visit("audience")
    host._heading.pick("tab Stage")
    assert tv.tabs.value == "Stage" and "pk-qr" not in everything(host)
    for page in (host, tv):
        page.tabs.built["Stage"].control("heading").pick("code")
    assert ("pk-qr" in everything(host), "pk-qr" in everything(tv)) == (True, False)
    assert host.tabs.built["Stage"].scene.playing is None


def test_the_stage_keeps_the_last_result_that_stands(table, visit):
    stage = visit("audience").tabs.built["Stage"]
    for seat, move in ("Alex", tqb.Announce()), ("Betty", tqb.Reward(2)), ("Charles", tqb.Punish(1)):
        table[seat].play(move)
    table.undo()
    heard(stage.scene)
    assert "Betty gives 2 dice" in stage.control("result").html
    table.links.withdraw("audience")
    heard(stage.scene)
    assert "no longer works" in stage.control("heading").html


def test_a_moments_words_stay_text(table, visit):
    class Rude(RewardSequencer):
        moment_of = staticmethod(lambda *_: Moment("roll", "<img>", detail="<script>"))

    alex = visit("seat", "Alex", Rude)
    alex.tabs.built["Play"].control("Announce").click()
    assert "&lt;img&gt;</b> <p>&lt;script&gt;" in alex._cues.moment["html"]


def test_the_row_holds_what_fits():
    assert in_row(["Roll", "Sheet", "Fight", "Camp", "Lists"]) == ["Roll", "Sheet", "Fight", "Camp"]
    assert in_row(["A tab with a very long name", "Chart"]) == ["A tab with a very long name"]
    assert [some(list("ABCD"[:count])) for count in (3, 4)] == ["A, B and C", "A, B and 2 more"]


@pytest.mark.parametrize("seats", range(1, 8))
def test_your_own_seat_is_at_the_bottom_and_the_rest_go_clockwise(seats):
    for own in range(seats):
        drawn = ring([h("b", at) for at in range(seats)], own=own)
        places = [(int(row), int(column)) for row, column in re.findall(r"grid-row:(\d+);--pk-column:(\d)", drawn)]
        assert places[own] == (max(row for row, _ in places), 2)
        assert len(set(places)) == seats
        assert seats < 3 or (places[(own + 1) % seats][1], places[own - 1][1]) == (1, 3)


def test_a_crowds_page_rests_between_players_moves_but_not_for_the_gms(monkeypatch):
    monkeypatch.setattr(live, "REST_FOR_A_PHONE", 100)
    monkeypatch.setattr(live, "LONGEST_REST", 100)
    names = [f"Pupil {at}" for at in range(live.CROWD + 1)]
    table = Shelf().start(classroom.Game(), ["Teacher", *names], gm=None, title="Class")
    for name in names:
        table.links.claim(name)
    drawn = []

    async def shown(count):
        async with asyncio.timeout(30):
            while count not in drawn:
                await asyncio.sleep(0.01)

    async def lesson():
        page = Table.open(table.path)
        table.gm.play(classroom.Ask("tqb-worst"))
        page.followers.add(lambda: drawn.append(len(page.log)))
        live.keep_up(page)
        await shown(1)
        for name in names[:3]:
            table[name].play(classroom.Guess("4 dice"))
            await asyncio.sleep(0.1)
        table.gm.play(classroom.ShowGuesses())
        await shown(5)

    with ThreadPoolExecutor() as own_thread:  # Playwright may have a loop running on this one.
        own_thread.submit(asyncio.run, lesson()).result()
    assert drawn == [1, 5]
