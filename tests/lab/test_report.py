import itertools
import json
import math
import re
from fractions import Fraction

import pytest

from kit import BadInput, Table, core, lab
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.lab.reports.luck import Trial, either, luck_of
from kit.lab.reports.reader import Reader
from kit.table import ChangeRulings, Join, Leave, Rename, replay
from tests.lab.evenings import GAMES, evening


class Toss(core.Move, frozen=True):
    pass


class Coins(core.Game, frozen=True):
    name = title = "coins"
    state_type, move_types = core.State, (Toss,)

    def start(self, seats):
        return core.State(seats=seats)

    def play(self, state, seat, move, dice):
        return core.Step(state, (core.Line("A toss."),), ("lose", "win")[dice.roll(2) - 1])


def rows(report, title):
    return [list(row) for row in report.sections[title].rows]


def act(table, *faces):
    """One action at a table of two, with no reward or punishment."""
    actor = table[table.state.actor]
    actor.play(tqb.Announce())
    table[table.waiting[0]].play(tqb.Pass())
    actor.play(tqb.Roll(len(faces)), faces)
    actor.play(tqb.Share())


def test_the_worked_example_of_tqb():
    report = lab.report(replay(tqb.EXAMPLES[0]))
    assert [row[-1] for row in rows(report, "Pools over time")] == [0, 24, 16, 36, 24, 20]
    assert rows(report, "Who rewarded whom") == [["Charles", "Alex", 5], ["Betty", "Alex", 1]]
    assert rows(report, "Who punished whom") == [["Danielle", "Alex", 11], ["Edward", "Alex", 4]]
    assert report.luck["Alex"] == (1, 1, 1 - Fraction(5, 6) ** 11, 1 - Fraction(5, 6) ** 11, 1)
    assert (report.spotlight["Alex"], report.spotlight["Betty"]) == (1, 0)
    alex = report.figures()["Pools over time"].data[0]
    assert list(zip(alex.x, alex.y, strict=True)) == [(0, 20), (2, 21), (3, 26), (4, 15), (5, 11), (7, 0), (8, 0)]
    heat = report.figures()["Who punished whom"].data[0]
    assert heat.z[heat.y.index("Danielle")][heat.x.index("Alex")] == 11


def test_luck_uses_the_rulings_then_in_force():
    table = Table(tqb.Game(), ["Alex", "Betty"])
    act(table, 1, 6)
    act(table, 3)
    table.gm.play(ChangeRulings({"one_and_six": "defeat"}))
    act(table, 1, 2)
    luck = lab.report(table).luck["Alex"]
    assert (luck.score, luck.expected, luck.at_least) == (2, Fraction(11 + 9, 36), Fraction(11 * 9, 36 * 36))
    assert luck.verdict == "Lucky: this well or better 7.6% of the time."


def test_a_guided_event_gives_the_gm_the_spotlight():
    table = Table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
    act(table, 3)
    act(table, 6)
    assert lab.report(table).spotlight == {"Alex": Fraction(1, 4), "Betty": Fraction(3, 4)}


def test_a_punishment_counts_what_it_took():
    table = Table(tqb.Game(), ["Alex", "Betty"])
    table["Alex"].play(tqb.Announce())
    table["Betty"].play(tqb.Punish(99))
    assert rows(lab.report(table), "Who punished whom") == [["Betty", "Alex", 20]]


@pytest.mark.parametrize("name", GAMES)
def test_undone_moves_do_not_count(name):
    table, shorter = evening(name, 70), evening(name, 40)
    for _ in range(30):
        table.undo()
    assert lab.report(table).sections == lab.report(shorter).sections != lab.report(evening(name, 70)).sections


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_luck_a_spotlight_and_charts(name):
    table = evening(name)
    report = lab.report(table)
    assert sum(report.spotlight.values()) == 1
    assert "leaves out" not in report.sections["Luck"].about
    assert all(each.at_least + each.at_most > 1 for each in report.luck.values())
    assert len(report.figures()) == len(report.sections) >= 4
    assert json.dumps([section.chart for section in report.sections.values()], allow_nan=False)
    assert "<b>" not in report._repr_html_()


@pytest.mark.parametrize("name", GAMES)
def test_a_new_table_has_nothing_to_report(name):
    report = lab.report(evening(name, 0))
    assert not report.sections
    assert "nothing to report yet" in report.html()


def test_quiver_weighs_pools_pushes_attacks_and_wounds():
    pushed = lab.report(replay(quiver.EXAMPLES[0])).luck["Alex"]
    assert (pushed.rolls, pushed.score) == (3, 2)
    assert pushed.expected == 2 * Fraction(91, 216) + 1 - Fraction(5, 6) ** 5
    report = lab.report(replay(quiver.EXAMPLES[1]))
    # Initiative on 6 dice, a d8 against Armor 2, the same coming back, a first wound, and a Reaction on 4 dice.
    chances = (1 - Fraction(5, 6) ** 6, Fraction(6, 8), Fraction(2, 8), 1, 1 - Fraction(5, 6) ** 4)
    assert report.luck["Alex"][:3] == (5, 3, sum(chances))
    assert rows(report, "Pools over time") == [["Alex", 6, "4 to 6", 4]]
    assert rows(report, "What it cost") == [["Alex", 0, 1, 0]]


def test_plotlights_counts_only_gifts_that_stood():
    table = Table(plotlights.Game(), ["Ines", "Omar", "Tam"])
    for move in (plotlights.CallOff(), plotlights.Roll(2)):
        table["Ines"].play(plotlights.Call(target=12))
        table["Omar"].play(plotlights.Give("Ines"))
        table["Ines"].play(move, [11] if isinstance(move, plotlights.Roll) else None)
    report = lab.report(table)
    assert rows(report, "Who gave to whom") == [["Omar", "Ines", 1]]
    assert rows(report, "What the cards bought")[0] == ["Ines", 2, 1]
    assert report.luck["Ines"].expected == Fraction(1, 2)


def test_upkeep_counts_money_and_the_difference():
    table = Table(upkeep.Game(), ["Alex", "Betty"])
    table["Alex"].play(upkeep.Roll(ante_won=True, bids=1), [10, 1])
    report = lab.report(table)
    assert rows(report, "Money spent") == [["Alex", 25, 1, 0], ["Betty", 0, 0, 0]]
    assert report.luck["Alex"] == (1, 9, 2, Fraction(1, 60), 1)
    assert report.luck["Alex"].verdict.startswith("Very lucky")


def test_janken_counts_the_traits_of_the_worked_examples():
    table = replay(janken.EXAMPLES[-1])
    lost = {row[0]: row[1] for row in rows(lab.report(table), "Traits lost")}
    assert lost == {key: len(sheet.lost["physical"]) for key, sheet in table.state.sheets.items() if sheet.lost}
    assert rows(lab.report(table["Jane"]), "What you have left")[0] == ["Physical", 5, 7]


def challenged(spare_traits, willpower, sealed):
    """Jane loses a throw to John, who then has a secret amended and seals a throw against Bob."""
    john = janken.Character("John", ("Wiry", "Hidden") + ("Secret",) * spare_traits, willpower=willpower)
    table = Table(janken.Game(), ["Jane", john.as_player(), "Bob"], gm="Jane")
    table["Jane"].play(janken.Challenge("John", "physical", "Quick"))
    table["John"].play(janken.Bid("Wiry"))
    table["Jane"].play(janken.Throw("rock"))
    table["John"].play(janken.Throw("paper"))
    table["Jane"].play(janken.Accept())
    table.gm.play(janken.Amend("John", "physical", "Hidden" if spare_traits else "Wiry", strike=True))
    table["Bob"].play(janken.Challenge("John", "physical", "Quick"))
    table["John"].play(janken.Bid("Wiry" if spare_traits else "Hidden"))
    table["John"].play(janken.Throw(sealed))
    return table


def test_a_report_never_depends_on_anothers_secrets():
    # John is behind Jane on traits at one table and ahead at the other, so the odds of their test differ.
    one, other = challenged(0, 0, "rock"), challenged(9, 5, "paper")
    for reader in (lambda table: table, lambda table: table["Bob"], lambda table: table["Jane"]):
        ours, theirs = lab.report(reader(one)), lab.report(reader(other))
        assert (ours.sections, ours.luck, ours.summary) == (theirs.sections, theirs.luck, theirs.summary)
        assert "Luck" in ours.sections
    assert lab.report(one["John"]).sections != lab.report(other["John"]).sections
    assert "What you have left" not in lab.report(one).sections


def test_players_see_no_luck_while_the_odds_are_off():
    table = Table(tqb.Game(show_odds=False), ["Alex", "Betty"], gm="Betty")
    act(table, 1)
    assert not lab.report(table["Alex"]).luck
    assert "Luck" not in lab.report(table["Alex"]).sections
    assert lab.report(table["Betty"]).luck == lab.report(table).luck != {}


def test_seats_are_followed_through_renaming_and_leaving():
    table = Table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
    act(table, 1)
    act(table, 2)
    for move in (Rename("Betty", "Bet"), Join("Cy"), Leave("Alex"), Join("Alex")):
        table.gm.play(move)
    report = lab.report(table)
    assert list(report.luck) == ["Alex (left)", "Bet"]
    assert [row[0] for row in rows(report, "Pools over time")] == ["Alex (left)", "Bet", "Cy", "Alex"]


def test_a_roll_keeps_the_chance_that_it_had_when_its_rule_is_rewritten(tmp_path):
    class Before(tqb.Game, frozen=True):
        name = "house"

    class After(Before, frozen=True):
        def outcome(self, pool):
            return "defeat" if pool.any(6) else "guided"

    table = Table(Before(), ["Alex", "Betty"], path=tmp_path / "old.table")
    act(table, 1)
    act(table, 6)
    report = lab.report(Table.open(table.path, game=After))
    assert report.luck == lab.report(table).luck
    assert [(luck.score, luck.expected) for luck in report.luck.values()] == [(1, Fraction(1, 6)), (0, Fraction(1, 6))]


def test_a_crowd_is_charted_in_part_and_listed_whole():
    report = lab.report(evening("upkeep", 25, [f"Someone with a long name {number}" for number in range(21)]))
    bars = report.figures()["Money spent"].data[0]
    assert (len(set(bars.x)), len(report.sections["Money spent"].rows)) == (16, 20)


def test_how_unusual_is_the_sum_over_every_way_to_roll():
    dice = [dict(upkeep.odds(*sides)) for sides in ((4, 3), (6, 2), (2, 5))]
    luck = luck_of([Trial(score, chances) for score, chances in zip((2, -1, 0), dice, strict=True)])
    ways = list(itertools.product(*(each.items() for each in dice)))
    assert luck.at_least == sum(math.prod(p for _, p in way) for way in ways if sum(s for s, _ in way) >= 1)
    assert luck.at_most == sum(math.prod(p for _, p in way) for way in ways if sum(s for s, _ in way) <= 1)


def test_a_very_long_game_is_summed_in_floating_point_and_never_rounds_to_certainty():
    luck = luck_of([either(number < 1030, Fraction(1, 2)) for number in range(2000)])
    assert luck.at_least == pytest.approx(sum(math.comb(2000, k) for k in range(1030, 2001)) / 2**2000, rel=1e-9)
    assert "better <0.1% of" in luck_of([either(True, Fraction(1, 6))] * 2000).verdict


def test_the_file_fetches_nothing_and_keeps_names_as_text(tmp_path):
    names = ["</script><img src=x>", '"><b>Al</b>', "Zoë"]
    page = lab.report(evening("tqb", 40, names, title="<i>Friday")).save(tmp_path / "report.html").read_text("utf-8")
    body, scripts = page.split("<script>", 1)
    assert "plotly.js v" in scripts
    assert scripts.count("</script>") == 2
    assert not re.search(r"<(img|b|i|link|/script)\b", body)
    assert "&lt;/script&gt;&lt;img src=x&gt;" in body


def test_a_game_that_the_lab_does_not_know_has_no_luck_if_it_has_secrets():
    class Sealed(Coins, frozen=True):
        has_secrets = True

    for game, luck in ((Coins(), {"Alex": (1, 1, Fraction(1, 2), Fraction(1, 2), 1)}), (Sealed(), {})):
        table = Table(game, ["Alex", "Betty"], gm="Betty")
        table["Alex"].play(Toss(), [2])
        table.gm.play(Rename("Betty", "Bet"))
        report = lab.report(table)
        assert (report.luck, report.spotlight) == (luck, {"Alex": 1, "Bet": 0})


def test_a_released_seat_and_a_wrong_argument_are_refused():
    table = Table(tqb.Game(), ["Alex", "Betty", "Cy"])
    seat = table["Cy"]
    table.gm.play(Leave("Cy"))
    with pytest.raises(BadInput, match="no longer at the table"):
        lab.report(seat)
    with pytest.raises(BadInput, match="A report is of a table"):
        lab.report("friday.table")


def test_long_names_that_start_alike_keep_their_own_endings_on_a_chart():
    reader = Reader(None)
    reader.names = {f"Player number {n}": f"Player number {n}" for n in range(3)}
    reader.present = set(reader.names)
    assert [label[-2:] for label in reader.labels(list(reader.names))] == ["…0", "…1", "…2"]
