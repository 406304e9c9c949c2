"""What a page calls exact is what `play` does from the seat's state, or the page says why it has no figure."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from kit import BadInput, Table, lab
from kit.core import percent
from kit.files.printing import printable
from kit.games import quiver as q
from kit.games.quiver.chances import seated
from kit.games.quiver.report import Reader
from kit.games.quiver.rules.pool_size import DicePool, Part
from kit.games.quiver.widgets import CharacterSheet, CombatTracker, DicePoolBuilder
from kit.games.quiver.widgets.stage import QuiverStage
from kit.testing import count_every_roll
from tests.games.quiver.house import BigDice, Brutal
from tests.games.quiver.party import MISS, create, fight, fill, party, sheet, wound
from tests.games.quiver.test_widgets import drawn, roll


class Helped(q.Game):
    name = "helped"

    def helps(self, state, seat):
        return True

    def play(self, state, seat, move, dice):
        if isinstance(move, q.Action) and self.helps(state, seat):
            move = replace(move, assistance=True)
        return super().play(state, seat, move, dice)


class HelpedWhenHurt(Helped):
    name = "helped-when-hurt"

    def helps(self, state, seat):
        return state.burden(seat).wounded


class Unrelated(q.Game):
    name = "unrelated"

    def play(self, state, seat, move, dice):
        return super().play(state, seat, q.NameGroup("Us") if isinstance(move, q.NameGroup) else move, dice)


class Loaded:
    """Dice with one more in each pool, and two more sides on a single die."""

    def __init__(self, dice):
        self.dice = dice

    def pool(self, count, sides=6, label=""):
        return self.dice.pool(count + 1, sides, label)

    def roll(self, sides, label=""):
        return self.dice.roll(sides + 2, label)


class Desperate(q.Game):
    name = "desperate"

    def play(self, state, seat, move, dice):
        pressed = any(each.guard < 6 for each in state.characters.values()) and not isinstance(move, q.Push)
        return super().play(state, seat, move, Loaded(dice) if pressed else dice)


class SecondWind(q.Game):
    """A failed push is tried again for nothing, and nobody dies of a wound."""

    name = "second-wind"

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        if isinstance(move, q.Push) and step.outcome == "failure":
            return super().play(state, seat, move, dice)
        if isinstance(move, q.RollWound) and (own := step.state.characters[seat]).status == "dead":
            return replace(step, state=replace(step.state, characters={seat: replace(own, status="unconscious")}))
        return step


def test_a_die_added_in_play_is_counted_and_drawn():
    builder = DicePoolBuilder(game=Helped(), value={"background": True})
    assert (builder.dice, builder.chances["success"]) == (4, Fraction(671, 1296))
    page = drawn(builder)
    assert "51.8%" in page and "76.7% with a push" in page and "House rule +1" in page and "42.1%" not in page
    assert "Assistance would not help" in page and builder.control("Roll").roll.description == "Roll 4 dice"


def test_a_rule_that_reads_the_sheet_gives_each_seat_its_own_odds():
    table = party(create(), create("Tam"), game=HelpedWhenHurt())
    table["B"].play(q.Suffer("Wound"))
    table["B"].play(q.RollWound(), [1])
    found = [DicePoolBuilder(table[key], value={"assistance": key == "A"}).chances["success"] for key in "AB"]
    assert found == [Fraction(91, 216), Fraction(11, 36)]
    assert "Action 2 dice unaided" in drawn(CharacterSheet(table["B"]))


@pytest.mark.parametrize("pushes", [1, 3])
@pytest.mark.parametrize("stress", [0, 5, 9, 10, 11, 12])
def test_the_formulas_agree_with_play_however_few_slots_are_left(pushes, stress):
    class Quick(q.Game):
        name = "quick"

        def pool(self, state, seat, move):
            return DicePool((Part("Always", 2),))

    class Counted(Quick, Unrelated):
        name = "counted"

    table = party(create(signature="Grimoire", items=("Chalk",) * 5, words=("Salt", "Moth")))
    for _ in range(stress):
        table["A"].play(q.Suffer("Stress"))
        while sheet(table).owes:
            table["A"].play(q.Break(sheet(table).items[-1].id))
    for move in (q.Action(), *[q.Cast(("Salt", "Moth"))] * (stress <= 10)):
        quick, counted = (seated.pool_odds(it(pushes=pushes), table.state, "A", move, True) for it in (Quick, Counted))
        assert quick == counted and quick.code and not counted.code


@pytest.mark.parametrize(("conditions", "tries"), [(9, 4), (11, 2), (12, 1)])
def test_no_more_pushes_are_counted_than_there_are_slots_for(conditions, tries):
    builder = DicePoolBuilder(game=q.Game(pushes=3), value={"conditions": conditions, "room": False})
    assert f"({percent(1 - Fraction(5, 6) ** tries)} with a push)" in drawn(builder)


def test_an_unrelated_rule_in_play_keeps_every_figure():
    def figures(game):
        table = party(game=game)
        fill(table)
        builder = DicePoolBuilder(table["A"])
        found = [builder.chances, builder.control("pool odds").odds]
        roll(builder.control("Roll"), "1")
        assert "A push succeeds 16.7%" in drawn(builder)
        found.append(CombatTracker(fight(table)["A"]).chances)
        table["A"].play(q.EndTurn())
        found += [CombatTracker(table.gm).chances, CombatTracker(table.audience).chances]
        table.gm.play(q.Harm(6, "A"))
        return [dict(each) for each in (*found, builder.chances)]

    assert figures(Unrelated()) == figures(q.Game())


@pytest.mark.parametrize("kind", [q.Game, Brutal, BigDice])
@pytest.mark.parametrize("foe", [q.Adversary(12, 5, 3, "Troll"), q.Adversary(4, 0, 1, "Troll")])
def test_the_formula_for_an_attack_agrees_with_play(kind, foe):
    class Counted(kind):
        name = "counted"

        def play(self, *move):
            return super().play(*move)

    table = fight(party(game=kind()), foe)
    table.gm.play(q.Harm(2, "A"))
    for seat, move in (("A", q.Attack("Troll")), ("GM", q.Strike("Troll", "A"))):
        quick, counted = (seated.swing(game(), table.state, seat, move) for game in (kind, Counted))
        assert quick == counted and quick.odds.code and not counted.odds.code
        if seat == "A":
            table["A"].play(q.EndTurn())


def test_attacks_pools_and_wounds_follow_the_state():
    table = fight(party(game=Desperate()))
    tracker, stage, builder = CombatTracker(table["A"]), QuiverStage(table.audience), DicePoolBuilder(table["A"])
    assert (tracker.chances["hit"], builder.dice) == (Fraction(5, 8), 2)
    table.gm.play(q.Harm(1, "A"))
    assert dict(tracker.chances) == count_every_roll(lambda d: table.game.play(table.state, "A", q.Attack(), d).outcome)
    assert tracker.chances["hit"] == Fraction(7, 10) and tracker.control("Attack").roll.description.endswith("d10")
    assert "70.0%" in drawn(stage) and "No duel odds" in drawn(tracker)
    assert (builder.dice, builder.chances["success"]) == (3, Fraction(91, 216))
    table["A"].play(q.EndTurn())
    assert "It wounds Wren 40.0% of the time" in drawn(CombatTracker(table.gm))
    table.gm.play(q.Harm(6, "A"))
    assert tracker.chances["a scratch"] == Fraction(1, 8)


def test_a_push_and_a_wound_are_read_from_what_play_leaves():
    table = party(game=SecondWind())
    builder = DicePoolBuilder(table["A"])
    roll(builder.control("Roll"), "1 1")
    assert "A push succeeds 51.8%" in drawn(builder)
    for _ in range(4):
        wound(table, 1)
        while sheet(table).owes:
            table["A"].play(q.RollLoss())
    table["A"].play(q.Suffer("Wound"))
    assert "Out cold 33.3%, death 0%" in drawn(builder)


def test_retaliation_is_what_the_guard_really_loses():
    assert "costs up to 4 of your 6 Guard" in drawn(CombatTracker(fight(party(game=Brutal()))["A"]))


@pytest.mark.parametrize(
    "ask",
    [
        lambda game: q.odds(3, game=game),
        lambda game: q.attack_odds(8, 2, game=game),
        lambda game: q.wound_odds(2, game=game),
        lambda game: q.duel(q.Fighter(8), q.Adversary(8, 2, 12), game=game),
        lambda game: lab.QUESTIONS["quiver.pool"].odds(game=game, dice=3, push=False),
    ],
)
def test_numbers_alone_give_no_odds_under_a_changed_play(ask):
    with pytest.raises(BadInput, match="changes `play`"):
        ask(HelpedWhenHurt())


def test_the_printout_and_the_line_up_say_why_they_have_no_figures():
    table = party(game=Helped())
    assert "no fixed table of chances" in printable(table["A"]) and "42.1%" not in printable(table["A"])
    assert "No duel odds" in drawn(CombatTracker(table.gm))


class Faulty(q.Game):
    name = "faulty"

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return {}["oops"] if step.outcome in ("success", "crit") else step


class Foggy(q.Game):
    name = "foggy"

    def view(self, state, seat):
        foes = state.fight and tuple(replace(foe, armor=0) for foe in state.fight.adversaries)
        return replace(state, fight=replace(state.fight, adversaries=foes)) if foes else state


@pytest.mark.parametrize(("game", "why"), [(Faulty(), "KeyError"), (Foggy(), "what this page may know")])
def test_what_cannot_be_counted_is_withheld_and_play_goes_on(game, why):
    table = fight(party(game=game))
    tracker = CombatTracker(table["A"])
    for panel in (tracker, DicePoolBuilder(table["A"]), QuiverStage(table.audience)):
        assert "No odds here" in drawn(panel) and why in drawn(panel) and panel.chances is None
    roll(tracker.control("Attack"), "3")
    assert table.log[-1].outcome == "hit"


def test_the_report_weighs_a_roll_by_the_chance_that_it_had(monkeypatch):
    class Edited(q.Game):
        name = "edited"

    table = Table(Edited(), ["A"])
    for _ in range(3):
        table["A"].play(q.Action(), MISS[:2])
    monkeypatch.setattr(Edited, "winning_faces", lambda _: (2, 3, 4, 5, 6))
    assert lab.report(table).luck["A"].expected == 3 * Fraction(11, 36)


def test_the_report_draws_no_old_pools_by_new_rules():
    table = party()
    edited = table["A"].play(q.Suffer("Stress")).number
    for _ in range(2):
        table["A"].play(q.Suffer("Stress"))
    reader = Reader(None)
    reader.rules_since = edited
    for turn in table.history():
        reader.take(turn)
    pools = next(iter(reader.own_sections(table.state)))
    assert pools.rows == [["A", 4, "3 to 4", 3]] and "last edited" in pools.about
