"""While the GM hides health, two tables that differ only in it look alike to everyone else."""

import re

import pytest

from kit import files, lab
from kit.games import quiver as q
from kit.games.quiver.widgets import CombatTracker, QuiverLists
from kit.games.quiver.widgets.stage import QuiverStage
from kit.table import MakeGM
from kit.ui.lifetime import within
from tests.finding import opened
from tests.games.quiver.party import TROLL, create, fight, party, refused
from tests.games.quiver.test_widgets import drawn


class Bloodied(q.Game):
    name = "bloodied"

    def play(self, state, seat, move, dice):
        return super().play(state, seat, move, dice)


def played(health, other, game):
    """Every move that names a health, with the list brought in before it is hidden."""
    table = party(game=game)
    table.gm.play(q.AddLists(q.Lists(adversaries=(q.Adversary(6, 1, health, "Witch"),))))
    table.gm.play(q.HideHealth())
    table.gm.play(q.EditEntry("Witch", q.Lists(adversaries=(q.Adversary(6, 2, health, "Witch"),))))
    fight(table, "Witch", q.Adversary(8, 0, other, "Troll"))
    table.gm.play(q.Reinforce((q.Adversary(4, 0, other, "Rat"),)))
    table.gm.play(q.Amend(adversary="Rat", health=other + 1))
    table.gm.play(q.Harm(1, adversary="Troll"))
    table["A"].play(q.Attack("Witch"), [4])
    table["A"].play(q.EndTurn())
    table.gm.play(q.Strike("Witch", "A"), [1])
    table.gm.play(q.EndRound())
    return table


def known_to(seat):
    panels = [kind(seat) for kind in (CombatTracker, QuiverLists, QuiverStage)]
    pages = [(getattr(each, "html", None), getattr(each, "value", None)) for it in panels for each in within(it)]
    exports = files.log_csv(seat), files.log_json(seat), files.log_markdown(seat), lab.report(seat)
    told = seat.view, seat.view.lists, seat.moves, list(seat.log), exports, pages, panels[0].chances
    return re.sub(r"\d\d:\d\d:\d\d", "", repr(told))


@pytest.mark.parametrize("game", [q.Game(), Bloodied()])
def test_nothing_that_a_player_or_the_audience_gets_depends_on_health(game):
    weak, strong = played(5, 40, game), played(77, 3, game)
    assert known_to(weak["A"]) == known_to(strong["A"])
    assert known_to(weak.audience) == known_to(strong.audience)
    assert "Health hidden" in drawn(CombatTracker(weak["A"])) and "of 77" in drawn(CombatTracker(strong.gm))
    assert strong.gm.log[1].fields and "77" in files.log_csv(strong.gm)


def test_the_odds_that_tell_nothing_stay_and_the_gm_can_show_it_again():
    table = fight(party(), q.Adversary(8, 2, 3, "Troll"))
    phone, gm = CombatTracker(table["A"]), CombatTracker(table.gm)
    before = drawn(phone), table["A"].log[-1]
    assert "It fells" in before[0] and "duel" in before[0] and table["A"].view is table.state
    refused(table["A"], q.HideHealth(), "Only the GM")
    gm.control("Hide health").click()
    refused(table.gm, q.HideHealth(), "hidden already")
    assert "It fells" not in drawn(phone) and "duel" not in drawn(phone) and phone.chances == q.attack_odds(8, 2)
    gm.control("Hide health").click()
    assert "It fells" in drawn(phone) and table["A"].log[1] == before[1]


def test_a_screen_that_players_share_keeps_it_in_the_gms_fold():
    table = party(create(), create("Tam"))
    table.gm.play(q.HideHealth())
    tracker = CombatTracker(fight(table, TROLL))
    for key in ("GM", "A"):
        tracker.playing = key
        assert "of 12" not in drawn(tracker)
    opened(tracker, "GM: harm, amend or end the fight")
    tracker.control("Armor").enter(1)
    tracker.control("Amend").click()
    assert (table.state.fight.standing[0].armor, table.state.fight.standing[0].health) == (1, 12)
    opened(tracker, "GM: bring in more")
    assert tracker.control("From the list").value == "Ditch Bandit"


def test_it_goes_with_the_gms_role():
    table = fight(party(create(), create("Tam")))
    table.gm.play(q.HideHealth())
    table.gm.play(MakeGM("B"))
    assert [table[key].view.fight.standing[0].health for key in ("A", "B", "GM")] == [1, 12, 1]
    assert [bool(table[key].log[2].fields) for key in ("A", "B", "GM")] == [False, True, False]
