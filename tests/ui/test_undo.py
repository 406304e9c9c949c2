"""The button names the move that it will take back, and takes back that move or nothing."""

import random
import re

import pytest

from kit import IllegalMove, Table, catalogue, lab
from kit.bots.company import Company
from kit.games import janken, tqb, upkeep
from kit.table import Join, Note, Rename, Seat, SeatBots, StaleMove, StartEvening
from kit.table.hosting import Release
from kit.testing import some_legal_move
from kit.ui.component import agree
from kit.widgets import Dashboard, MoveLog, RewardSequencer
from tests.table.test_undo_by_number import Add, Piles


def label(panel):
    return re.search(r">(Undo[^<]*)<", panel._log.html)[1]


@pytest.fixture
def table(tmp_path):
    table = Table(tqb.Game(), ["Alex", "Betty", "Cy", "Dee"], gm="Dee", path=tmp_path / "friday.table")
    lab.company(table, ["Betty", "Cy"], "generous")
    table["Alex"].play(tqb.Announce("I leap"))
    return table


def test_bots_wait_while_the_question_is_open_and_yes_takes_back_what_was_asked(table):
    panel, elsewhere = RewardSequencer(table["Dee"]), Table.open(table.path)
    assert label(panel) == "Undo move 2"
    panel._log.press_undo()
    assert panel.message.startswith("This takes back move 2, by Alex.") and not Company(elsewhere).step()
    panel._gate._received(None, {"no": panel._gate.notice["number"]}, [])
    assert Company(elsewhere).step()

    table.poll()
    panel._log.press_undo()
    table.gm.acting_for("Cy").play(tqb.Pass())
    agree(panel)
    assert "Move 4 may depend on move 3" in panel.message and not any(entry.undone for entry in table.log)


def test_a_player_takes_back_a_slip_with_the_bots_answers(table):
    while Company(table).step():
        pass
    panel = RewardSequencer(table["Alex"])
    assert label(panel) == "Undo move 2 and 2 more"
    panel._log.press_undo()
    assert "and 2 moves that bots made in answer" in panel.message
    agree(panel)
    assert ([entry.undoes for entry in table.log[4:]], table.state.phase) == ([4, 3, 2], "announce")


def test_but_not_once_a_bot_has_rolled(table):
    table.undo(), table.gm.play(tqb.HandTurn("Betty"))
    bots = Company(table)
    while table.state.phase != "roll":
        bots.step() or table[table.waiting[0]].play(tqb.Pass())
    assert bots.step() and table.log[-1].dice
    with pytest.raises(IllegalMove):
        table["Alex"].undo()


def test_a_phone_with_two_characters_takes_back_its_newest_move():
    table = Table(upkeep.Game(), ["Sefa", "Pim"])
    table.links.claim_also(secret := table.links.claim("Sefa"), "Pim")
    panel = next(iter(catalogue.named("upkeep").components.values()))(Seat(table, "Sefa", link=secret))
    for name, amount in ("Sefa", 100), ("Pim", 1000):
        panel.screen.seat(name).play(upkeep.AdjustPurse(amount))
    assert (panel.playing, label(panel)) == ("Sefa", "Undo move 2")
    panel._log.press_undo()
    assert [sheet.purse for sheet in table.state.sheets.values()] == [200, 100]  # Each began with 100.


def test_a_move_is_undone_however_much_others_have_done_since():
    table = Table(Piles(), ["A", "B"])
    table["A"].play(Add(1))
    panel = MoveLog(table["A"])
    with table.together():
        for _ in range(700):
            table["B"].play(Add(1))
    panel._log.press_undo()
    assert panel.message.startswith("This takes back move 1")
    agree(panel)
    assert table.state.piles == [("B", 700)]


def test_an_idle_page_reads_no_more_of_a_long_log_than_of_a_short_one(monkeypatch):
    table = Table(Piles(), ["A", "B"])
    table["A"].play(Add(1))
    panel, read, plain, costs = MoveLog(table["A"]), [], table._store.entries, []
    monkeypatch.setattr(
        table._store, "entries", lambda first, last: read.append(last + 1 - first) or plain(first, last)
    )
    for _ in range(300):
        read.clear()
        table["B"].play(Add(1, secret=True))
        costs.append(sum(read))
    assert costs[-1] == costs[30] and panel.last_move.number == 1


def test_an_undo_elsewhere_leaves_a_pending_tap_good():
    names = ["Ann", "Bo", "Cy", "Di"]
    table = Table(janken.Game(), [janken.Character(name, physical=("Quick", "Tough")).as_player() for name in names])
    for one, other in ("Ann", "Bo"), ("Cy", "Di"):
        table[one].play(janken.Challenge(other, "physical", "Quick"))
    seen = len(table.log)
    table["Cy"].undo()
    table["Bo"].play(table["Bo"].moves[0], seen=seen)
    table["Cy"].play(janken.Challenge("Di", "physical", "Tough"))
    with pytest.raises(StaleMove):
        table["Di"].play(table["Di"].moves[0], seen=seen)


def test_seating_a_bot_is_a_move_that_undo_takes_back(table):
    table.undo(), table.undo()
    assert table.bots == Table.open(table.path).bots == {}


def test_a_bot_leaves_when_its_players_page_opens_and_the_log_says_so(table, monkeypatch):
    monkeypatch.setenv("PLAYKIT_DATA", str(table.path.parent))
    monkeypatch.setenv("PLAYKIT_SERVED", "http://127.0.0.1:1")
    monkeypatch.setenv("QUERY_STRING", f"token=friday.{table.links.claim('Betty')}")
    page = Dashboard(RewardSequencer)
    assert (list(table.bots), table.log[-1].text) == (["Cy"], "Betty is back, so the bot leaves that seat.")
    page.table.gm.play(SeatBots({"Betty": "generous"}))
    assert "A bot is playing your seat" in page.tabs.built["Play"]._heading.html
    table["Betty"].play(tqb.Pass())
    assert (table.bots, [entry.kind for entry in table.log[-2:]]) == ({}, ["SeatBots", "Pass"])


def test_a_timer_that_another_page_has_overtaken_makes_no_move(table):
    first, seen = Company(table), len(table.log)
    assert Company(Table.open(table.path)).step() and not first.step(seen)


def test_a_drawing_has_one_state_whatever_another_process_plays(table):
    other, seen = Table.open(table.path), []

    class Interrupted(RewardSequencer):
        def draw(self, view):
            if len(other.log) == 2:
                other["Betty"].play(tqb.Punish(20))
            seen.append(self.seat.view == view)
            yield from super().draw(view)

    Interrupted(table["Alex"])
    assert seen == [True] and table.state.phase == "announce"


def settled(table):
    """All that an undo must restore, bar janken's count of challenges, which only numbers them."""
    return table.game, table.bots, re.sub(r"(number|challenges)=\d+", "", repr(table.state))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("folder", catalogue.own(), ids=lambda folder: folder.name)
def test_in_random_play_with_bots_undo_takes_back_what_it_names_and_restores_everything(folder, seed):
    rng, table = random.Random(seed), folder.part("examples").sample()
    people = [seat for seat in table.seats if not (seat.is_computer or seat.gm)]
    screens = [MoveLog(table.gm), *(MoveLog(table[seat.name]) for seat in people[:2])]
    bots, before, undone = lab.company(table, [people[-1].name]), {}, 0
    for _ in range(120):
        luck, had, length = rng.random(), settled(table), len(table.log)
        if luck < 0.25:
            panel, was_newest = rng.choice(screens), table.standing
            named = [int(each) for each in re.findall(r"\d+", label(panel))]
            panel._log.press_undo()
            if panel._gate.on_yes:
                assert f"move {named[0]}" in panel.message and not bots.step()
                agree(panel)
            if gone := [entry.undoes for entry in table.log[length:]]:
                assert [gone[-1], *([len(gone) - 1] if gone[1:] else [])] == named
                undone += 1
                if gone[0] == was_newest and gone[-1] in before and len(gone) == 1:
                    assert settled(table) == before[gone[-1]]
                else:
                    before.clear()  # What was noted before later moves still held this one.
            else:
                assert settled(table) == had and panel.message
            continue
        if luck < 0.35:
            who = rng.choice(people).key
            seating = SeatBots({who: table.bots.get(who, "")} if rng.random() < 0.3 else {people[-1].key: "any"})
            moves = [
                seating,
                Note("Hush"),
                StartEvening(),
                Release(who),
                Rename(who, f"Alias {length}"),
                Join(f"New {length}"),
            ]
            table.gm.check(move := rng.choice(moves)) or table.gm.play(move)
        elif luck > 0.7 or not bots.step():
            seat, move = some_legal_move(table, rng)
            seat.play(move)
        if len(table.log) == length + 1:
            before[length + 1] = had
    assert undone > 3
