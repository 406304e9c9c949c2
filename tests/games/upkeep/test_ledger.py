import csv
import random

import msgspec
import pytest

from kit import BadInput, IllegalMove, Player, Table, lab
from kit.files import read_roster
from kit.files.printing import printable
from kit.games import upkeep
from kit.games.upkeep import AdjustPurse, Amend, NextTurn, Roll, SetSheet
from kit.games.upkeep.files.characters import Characters
from kit.table import Join, MakeGM, Note, Rename
from tests.games.upkeep.house_rules import OnCredit, SecondTry

PARTY = [Player(name, details={"level": 6, "purse": 60, "ante": 25}) for name in ("Al", "Bo")]


def laid(game=None, **options):
    return Table(game or upkeep.Game(pay_ante=True), [*PARTY, "GM"], gm="GM", **options)


def test_the_ante_comes_before_any_bid_and_is_lost_when_it_cannot_be_paid():
    table = laid()
    assert table["Al"].check(Roll(ante_won=True, bids=2)) == "That costs 50 gp, and Al has 35 gp after the Ante."
    assert table.game.most_steps(table.state.sheets["Al"]) == 1
    assert table["Al"].play(Roll(ante_won=True, bids=1)).text.startswith("Al pays an Ante of 25 gp. Al wins")
    table.gm.play(NextTurn())
    assert not any(move.ante_won for move in table["Al"].moves if isinstance(move, Roll))
    assert table["Al"].play(Roll(ante_won=True)).text.startswith("Al cannot pay the Ante from 10 gp. Al loses")
    result = table.state.results["Al"]
    assert (result.ante_won, result.goal_die, result.temptation_die, table.state.sheets["Al"].purse) == (
        False,
        6,
        8,
        10,
    )


@pytest.mark.parametrize(
    ("game", "purse", "left"), [(upkeep.Game(), 25, 25), (upkeep.Game(pay_ante=True), 25, 0), (OnCredit(), 9, 0)]
)
def test_what_a_won_ante_takes(game, purse, left):
    table = laid(game)
    table["Al"].play(SetSheet(purse=purse)), table["Al"].play(Roll(ante_won=True))
    assert (table.state.sheets["Al"].purse, table.state.results["Al"].ante_won) == (left, True)
    assert (left == purse) == ("Each turn takes" not in (told := str(game.how_to_play())) and "house rule" not in told)


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        ("Al", AdjustPurse(0), "at least 1 gp"),
        ("Al", AdjustPurse(-61), "costs 61 gp, and Al has 60"),
        ("Al", AdjustPurse(10**9), "holds at most"),
        ("Al", AdjustPurse(5, "x" * 101), "A note"),
        ("Al", AdjustPurse(5, seat="Bo"), "Only the GM"),
        ("GM", AdjustPurse(5), "no character"),
        ("GM", AdjustPurse(5, seat="Cy"), "Nobody here"),
    ],
)
def test_a_wrong_entry_is_refused(seat, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        laid()[seat].play(move)


def test_a_history_its_csv_and_the_report():
    table = laid()
    table["Al"].play(AdjustPurse(40, "=loot"))
    table["Al"].play(Roll(ante_won=True, bids=1, opulent=True), [7, 3])
    table.gm.play(AdjustPurse(-12, "A mule", "Al"))
    table["Bo"].play(AdjustPurse(5)), table["Bo"].play(Roll(ante_won=False)), table.gm.play(NextTurn())
    table["Al"].play(SetSheet(goal="Hats", purse=30)), table.gm.play(Rename("Al", "Alf"))
    assert upkeep.history(table, "Alf") == [
        (0, 1, "Opening purse", 60, 60, None),
        (1, 1, "=loot", 40, 100, None),
        (2, 1, "Paid and won the Ante, bought 1 Bid, lived opulently. Glory d10 against Drink d6: +4", -50, 50, 4),
        (3, 1, "A mule", -12, 38, None),
        (6, 2, "Glory becomes the Temptation, at d10", 0, 38, None),
        (7, 2, "Now purse 30 gp and Goal Hats", -8, 30, None),
    ]
    rows = list(csv.reader(upkeep.history_csv(table).splitlines()))
    assert rows[2] == ["Alf", "1", "1", "'=loot", "40", "100", ""] and rows[4][4] == "-12"
    assert [row[0] for row in rows[1:]] == ["Alf"] * 6 + ["Bo"] * 3
    flows = lab.report(table).sections["Income and outgoings"]
    assert flows.rows == [["Alf", 40, 25, 12], ["Bo", 5, 25, 0]]
    for wrong in ("GM", "Cy", None):
        with pytest.raises(BadInput):
            upkeep.history(table, wrong)


def test_a_newcomer_and_a_character_set_aside_have_histories():
    table = laid()
    table["Al"].play(Roll(ante_won=True)), table.gm.play(MakeGM("Al")), table.gm.play(MakeGM("Bo"))
    table.gm.play(NextTurn()), table.gm.play(Join("Cy"))
    assert [event.purse for event in upkeep.history(table, "Al")] == [60, 35]
    assert upkeep.history(table, "Bo") == [(0, 1, "Opening purse", 60, 60, None)]
    assert upkeep.history(table, "Cy") == [(0, 2, "Opening purse", 100, 100, None)]


def test_the_state_does_not_grow_and_a_move_is_small(tmp_path):
    table, sizes = laid(path=tmp_path / "long.table"), []
    for _ in range(60):
        table["Al"].play(AdjustPurse(25, "n" * 100)), table["Al"].play(Roll(ante_won=True)), table.gm.play(NextTurn())
        sizes.append(len(msgspec.json.encode(table.state)))
    assert max(sizes) - sizes[0] <= 1 and len(upkeep.history(table, "Al")) == 121
    table.close()
    assert (tmp_path / "long.table").stat().st_size < 3000 * 180


def test_a_slip_is_undone_after_others_have_moved_but_not_after_a_roll_that_used_it():
    table = laid()
    table["Al"].play(AdjustPurse(500)), table["Bo"].play(SetSheet(level=2)), table["Bo"].play(Roll(ante_won=True))
    table["Al"].undo(1)
    assert (table.state.sheets["Al"].purse, list(table.state.results)) == (60, ["Bo"])
    assert upkeep.history(table, "Al") == [(0, 1, "Opening purse", 60, 60, None)]
    with pytest.raises(IllegalMove, match="Move 3 may depend on move 2"):
        table["Bo"].undo(2)


def test_money_undone_from_among_later_moves_is_in_no_report_ledger_or_file():
    table, never = laid(), laid()
    slip = table["Al"].play(AdjustPurse(9000))
    for each in (table, never):
        each["Bo"].play(AdjustPurse(5))
        each["Bo"].play(Roll(ante_won=True), [3, 2])
    table["Al"].undo(slip.number)
    report = lab.report(table)
    assert report.sections["Purses over time"].rows == [["Al", 60, "60", 60], ["Bo", 60, "40 to 65", 40]]
    assert report.sections == lab.report(never).sections
    assert [event.purse for event in upkeep.history(table, "Al")] == [60]
    assert upkeep.sheets_csv(table) == upkeep.sheets_csv(never)
    assert [row["Purse"] for row in csv.DictReader(upkeep.history_csv(table).splitlines())] == ["60", "60", "65", "40"]
    assert "60 gp" in printable(table["Al"]) and "9,060" not in printable(table["Al"])


def test_a_house_rule_in_play_is_undone_only_in_order():
    table = laid(SecondTry())
    table["Al"].play(AdjustPurse(5)), table["Bo"].play(AdjustPurse(5))
    with pytest.raises(IllegalMove, match="may depend"):
        table["Al"].undo(1)


@pytest.mark.parametrize("seed", range(8))
def test_the_state_is_a_replay_of_the_standing_moves_and_each_history_adds_up(seed):
    rng, table, picked = random.Random(seed), laid(seed=seed), 0
    for step in range(120):
        key = rng.choice(list(table.state.sheets))
        own = [*table[key].moves[:3], AdjustPurse(rng.randint(-30, 60)), SetSheet(level=rng.randrange(8))]
        gms = [Amend(key, opulent=True), Amend(key, ante=step), NextTurn(), Note("Tea"), Join(f"New {step % 2}")]
        gms.append(upkeep.SetBands([upkeep.Band("Fine", least=step)]))
        try:
            if (luck := rng.random()) < 0.6:
                table[key].play(rng.choice(own)) if luck < 0.45 else table.gm.play(rng.choice(gms))
            else:
                standing = table.standing
                picked += table.undo(len(table.log) - rng.randrange(6) if luck < 0.96 else None).undoes != standing
        except IllegalMove:
            continue
        if step % 5:
            continue
        again = laid()
        for turn in table.history():
            # A newcomer whose joining was undone comes back under a new key, so the key goes with them.
            move = Join(turn.after.seats[-1]) if isinstance(turn.move, Join) else turn.move
            again[turn.entry.seat].play(move, turn.entry.faces or None)
        assert again.state == table.state and list(again.state.results) == list(table.state.results)
        for key, sheet in table.state.sheets.items():
            events = upkeep.history(table, key)
            assert sum(event.amount for event in events) == events[-1].purse == sheet.purse
            assert [event[1:] for event in events] == [event[1:] for event in upkeep.history(again, key)]
    assert picked


@pytest.mark.parametrize("goal", ["Old books", "=1+1", "Roll a d20", "42", "Hats (d8)", 'A "big", red; hat', "Zoë"])
def test_sheets_start_another_table_as_they_were(goal):
    table = laid()
    table["Al"].play(SetSheet(goal=goal, purse=1_234_567, goal_die=10)), table["Bo"].play(SetSheet(purse=0, level=0))
    assert Table(table.game, read_roster(upkeep.sheets_csv(table))).state.sheets == table.state.sheets


def test_a_character_who_has_rolled_travels_as_at_the_next_turn_and_is_fitted_to_the_chain():
    table = laid(upkeep.Game(chain="extended"))
    table["Al"].play(Roll(ante_won=True, opulent=True))
    (al,), notes = Characters(upkeep.Game()).preview(upkeep.sheets_csv(table, "Al"))
    assert [al.details[part] for part in ("goal", "temptation", "temptation_die")] == ["Riches", "Glory", 6]
    assert "no d7" in notes[0] and "no Goal yet" in notes[1]
    with pytest.raises(BadInput, match="an Upkeep character needs"):
        Characters(upkeep.Game()).preview("Name,Dice\nAl,20")


def test_the_lab_pays_antes_out_of_income():
    asked = {"purse": 0, "ante": 25, "turns": 4, "antes_won": 100, "policy": "thrifty", "sessions": 3}
    game = upkeep.Game(pay_ante=True)
    assert [lab.simulate(game, income=income, **asked)["spent"].value for income in (0, 15, 25)] == [0, 50, 100]
