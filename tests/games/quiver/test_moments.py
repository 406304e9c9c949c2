import pytest
from msgspec.structs import replace

from kit import Table
from kit.games import quiver as q
from kit.games.quiver.widgets import CharacterSheet, CombatTracker, DicePoolBuilder, QuiverCamp, QuiverLists
from kit.games.quiver.widgets.stage import QuiverStage
from kit.pages.dashboard import Dashboard
from kit.table import ChangeRulings
from tests.games.quiver.party import TROLL, create, fight, party
from tests.games.quiver.test_widgets import drawn, press

TABS = {
    "Roll": DicePoolBuilder,
    "Sheet": CharacterSheet,
    "Fight": CombatTracker,
    "Camp": QuiverCamp,
    "Lists": QuiverLists,
}


def moment(entry):
    found = DicePoolBuilder.moment_of(entry, q.Game())
    return found and found[:3]


def test_a_cue_leads_to_the_tab_with_the_move():
    table = party(create(), create("Tam"))
    pages = {key: Dashboard(TABS, table[key]) for key in ("A", "B", "GM")}

    def after(key, move, dice=None):
        table[key].play(move, dice)
        return {key: page._cue[:2] for key, page in pages.items() if page._cue}

    assert after("GM", q.Suffer("Wound", "A")) == {"A": ("Roll your wound", "Roll")}
    assert after("A", q.RollWound(), [1]) == {}
    assert after("GM", q.MakeCamp()) == dict.fromkeys("AB", ("Eat and sleep", "Camp"))
    assert after("GM", q.StartFight((TROLL,))) == dict.fromkeys("AB", ("Roll initiative", "Fight"))
    assert after("B", q.Initiative(), [1] * 6)["B"] == ("Push or not?", "Fight")
    assert after("B", q.Accept()) == {"A": ("Roll initiative", "Fight")}
    assert after("A", q.Initiative(), [6] * 4) == {"A": ("Your turn", "Fight")}
    assert after("A", q.EndTurn()) == {"GM": ("Adversaries attack", "Fight")}
    assert after("GM", q.Strike("Troll", "B"), [8]) == {"B": ("Roll your wound", "Fight")}
    assert after("GM", q.EndFight()) == {"A": ("Eat and sleep", "Camp"), "B": ("Roll your wound", "Camp")}
    after("B", q.RollWound(), [1])
    after("A", q.Rest())
    assert after("B", q.Rest()) == {"GM": ("Break camp", "Camp")}


def test_rolls_pushes_and_wounds_each_have_their_beat():
    table = party(create(signature="Grimoire", words=("Mist", "Bind")))
    wren = table["A"]
    assert moment(table.log[-1]) is None
    assert moment(wren.play(q.Action(), [1, 2])) == ("roll", "Failure", "bad")
    assert moment(wren.play(q.Push(), [6, 2])) == ("push", "Pushed to success", "good")
    assert moment(wren.play(q.Cast(("Mist", "Bind")), [1] * 5)) == ("fumble", "The spell fails", "bad")
    table.gm.play(q.Suffer("Wound", "A"))
    assert moment(wound := wren.play(q.RollWound(), [2])) == ("wound", "Wound: a scar", "bad")
    assert moment(replace(wound, outcome=None)) == ("roll", "A rolls", "")


@pytest.mark.parametrize(
    ("face", "beat", "words", "tones"),
    [
        (8, "roll", "Critical hit", ("good", "bad")),
        (2, "roll", "Graze", ("", "")),
        (1, "fumble", "Retaliation", ("bad", "good")),
    ],
)
def test_a_blow_is_coloured_as_the_party_sees_it(face, beat, words, tones):
    table = fight(party())
    attack = table["A"].play(q.Attack(), [face])
    table["A"].play(q.EndTurn())
    strike = table.gm.play(q.Strike("Troll", "A"), [face])
    assert [moment(attack), moment(strike)] == [(beat, words, tone) for tone in tones]


def test_the_stage_shows_the_fight_and_otherwise_the_party():
    table = Table(q.Game(), ["A", "B", "GM"], gm="GM")
    stage = QuiverStage(table.audience)
    assert drawn(stage).count("No character yet") == 2
    table["A"].play(create("<b>Al</b>"))
    table["B"].play(q.Action(), [1, 2])
    assert "B may push" in drawn(stage) and "d6 showing 2" in drawn(stage) and "<b>Al</b>" not in drawn(stage)
    table.gm.play(q.MakeCamp("The ford"))
    assert "In camp at The ford" in drawn(stage)
    fight(table)
    assert "attacks Troll with a d8" in drawn(stage) and "In camp" not in stage.control("stage").html
    table.gm.play(ChangeRulings({"show_odds": False}))
    assert "pk-no-odds" in stage._dom_classes


def test_on_a_shared_screen_a_tap_on_a_card_picks_who_opens_the_round():
    tracker = CombatTracker(fight(party(create(), create("Tam"))))
    press(tracker, "Tam")
    assert tracker.playing == "B" and "Tam: open the round" in drawn(tracker)


def test_the_line_up_names_whoever_is_left_out():
    tracker = CombatTracker(party(create(), create("Tam")))
    tracker.control("Who fights").pick("B")
    assert "Left out: Tam." in tracker.control("total").html
