"""A game that is one class has a page, bots, an end and a place in the lab. Pig and Liar's Dice are the manual's."""

import html
import random
import re
import subprocess
import sys
from fractions import Fraction
from typing import Annotated, Literal

import pytest
from msgspec import Meta
from msgspec.structs import replace

from kit import BadInput, Table, catalogue, lab
from kit.core import Game, IllegalMove, Line, Move, SeatKey, State, Step
from kit.table import Join, Rematch, RollDice, WriteNote
from kit.testing import Conformance, some_legal_move
from kit.ui.lifetime import within
from kit.widgets import Dashboard, GamePanel, Lab, Report, Tray
from tests.finding import on_screen, opened, tap
from tests.pages.own import LIARS_DICE, PIG, write_folder_game


def defined(cell):
    exec(cell.rpartition("Dashboard(")[0], names := {"__name__": __name__})
    return names


pig, liars = defined(PIG), defined(LIARS_DICE)
Pig, Roll, Hold, LiarsDice = pig["Pig"], pig["Roll"], pig["Hold"], liars["LiarsDice"]


def words(panel):
    return html.unescape(re.sub("<[^>]*>", " ", " ".join(getattr(each, "html", "") for each in within(panel))))


class TestLiarsDice(Conformance):
    game, moves = LiarsDice, 15

    def with_other_secrets(self, state, seat, rng):
        cups = {key: cup if key == seat else tuple(rng.randint(1, 6) for _ in cup) for key, cup in state.cup.items()}
        return replace(state, cup=cups)


def test_the_rest_comes_from_the_class():
    table = Table(Pig(target=5), ["Al", "Bo"])
    assert (Pig.name, Pig.title, LiarsDice.name) == ("pig", "Pig", "liars_dice")
    assert Pig().how_to_play()[0].startswith("Roll as often") and len(LiarsDice().how_to_play()) == 2
    table.gm.play(Join("Cy"))
    assert (table.waiting, table["Al"].moves, table.state.score["Cy"]) == (("Al",), [Roll()], 0)
    table["Al"].play(Roll(), dice=5)
    assert "only before a game's first move" in table.gm.check(Join("Di"))
    assert table["Al"].play(Hold()).text == "Al banks 5. Al wins."
    assert (table.winners, table.waiting, table["Bo"].check(Roll())) == (("Al",), (), "The game is over.")
    assert not lab.company(table, ["Bo"]).step()
    panel = GamePanel(table["Cy"])
    assert "Al wins." in words(panel) and not on_screen(panel, "Roll")
    panel.control("Rematch").click()
    assert (table.winners, table.state.score, table.waiting) == (None, {"Al": 0, "Bo": 0, "Cy": 0}, ("Al",))
    assert table["Al"].check(Rematch()) == "The game is not over yet."


def test_a_move_that_rolls_has_its_odds_and_real_dice():
    panel = GamePanel(game=Pig())
    assert (dict(panel.chances), on_screen(panel, "Hold")) == (
        {"bust": Fraction(1, 6), "success": Fraction(5, 6)},
        False,
    )
    panel.control("Roll").faces.enter("4")
    panel.control("Roll").use.click()
    assert (panel.table.state.at_risk, on_screen(panel, "Hold")) == (4, True)


def shaken(**options):
    table = Table(LiarsDice(dice_each=2), ["Al", "Bo"], **options)
    table["Al"].play(liars["Shake"](), dice="5 5")
    table["Bo"].play(liars["Shake"](), dice="2 3")
    return table


def test_a_form_offers_only_what_is_legal_and_odds_come_only_from_the_view():
    table = shaken()
    table["Al"].play(liars["Bid"](2, 4))
    panel = GamePanel(table["Bo"])
    assert [value for _, value in panel.control("How many").options] == [2, 3, 4]
    assert [value for _, value in panel.control("Showing").options] == [5, 6]
    assert panel.chances["true"] == Fraction(1, 36)
    panel.control("How many").enter(3)
    assert len(panel.control("Showing").options) == 6
    assert "showing 5" not in panel.control("picture").html and "showing 3" in panel.control("picture").html


def test_one_screen_shows_a_hand_only_to_whoever_asks():
    panel = GamePanel(shaken())
    assert "showing" not in panel.control("picture").html + panel.control("result").html
    panel.control("show").click()
    assert "showing 5" in panel.control("picture").html
    panel.control("Bid").click()
    assert panel.playing == "Bo" and not re.search(
        "showing [235]", "".join(getattr(it, "html", "") for it in within(panel))
    )


class Deal(Move):
    pass


class Give(Move):
    card: str
    to: SeatKey
    way: Literal["openly", "slyly"] = "openly"


class Stake(Move):
    coins: int
    why: str
    odds: Annotated[int, Meta(ge=1, le=100_000)] = 2


class Hands(State):
    hand: dict[str, tuple[str, ...]]


class Court(Game):
    state_type, move_types, has_secrets = Hands, (Deal, Give, Stake), True

    def start(self, seats):
        return Hands(seats=seats, hand=dict.fromkeys((seat.key for seat in seats), ()))

    def view(self, state, seat):
        return replace(state, hand={seat: state.hand[seat]} if seat else {})

    def waiting(self, state):
        return tuple(state.keys)

    def moves(self, state, seat):
        return [Give(card, to) for card in state.hand[seat] for to in state.keys]

    def play(self, state, seat, move, dice):
        if isinstance(move, Deal):
            held = [card for hand in state.hand.values() for card in hand]
            cards = dice.draw([it for it in ("Duke", "Spy", "Monk") if it not in held], 2, to=seat).cards
            return Step(replace(state, hand={**state.hand, seat: cards}), (Line("Dealt."),))
        if isinstance(move, Give) and (move.to == seat or state.hand[seat].index(move.card) > 1):
            raise IllegalMove("Give a card of your own to another.")
        return Step(state, (Line(repr(move)),))


def test_a_hand_of_cards_is_drawn_in_secret_and_its_cards_are_the_choices():
    table = Table(Court(), ["Al", "Bo"])
    host, al, bo = Dashboard(table=table, game=Court()), GamePanel(table["Al"]), GamePanel(table["Bo"])
    al.control("Deal").click()
    hand = table.state.hand["Al"]
    assert sorted(value for _, value in al.control("Card").options) == sorted(hand)
    assert [value for _, value in al.control("To").options] == ["Bo"] and al.chances is None
    assert hand[0] in words(al) and not re.search("Duke|Spy|Monk", words(bo) + words(host) + repr(table["Bo"].log[-1]))
    assert not on_screen(bo, "Deal")
    for label, value in {"Coins": 77, "Why": "<b>luck</b>", "Odds": 4321}.items():
        bo.control(label).enter(value)
    bo.control("Stake").click()
    assert table.log[-1].fields == {"coins": 77, "why": "<b>luck</b>", "odds": 4321}


def test_the_log_keeps_a_moves_draws_apart():
    class TwoPiles(Court):
        def play(self, state, seat, move, dice):
            dice.draw(["Duke", "Duke"], 2, to=seat)
            dice.draw(["Spy"], to=None)
            return Step(state, "Dealt.")

    table = Table(TwoPiles(), ["Al", "Bo"])
    table["Al"].play(Deal())
    assert "Duke, Duke · Spy" in words(GamePanel(table["Al"]))


def test_a_game_with_secrets_must_say_whose_move_it_is():
    class Shy(Pig):
        has_secrets = True

    with pytest.raises(BadInput, match="give it a waiting method"):
        GamePanel(game=Shy())
    assert Table(Shy(), ["Al", "Bo"]).waiting == ()


@pytest.mark.parametrize("folder", catalogue.own(), ids=lambda folder: folder.name)
def test_it_draws_the_kits_own_games_too(folder):
    panel, rng = GamePanel(game=folder.game()), random.Random(1)
    for _ in range(3):
        seat, move = some_legal_move(panel.table, rng)
        seat.play(move)
    assert panel.message == "" and panel.table.seats[0].name in words(panel)


class Greedy(Pig):
    bonus: int = 0

    def measures(self, state):
        return {"best score": max(state.score.values()) + self.bonus}


def test_the_lab_starts_from_wins_and_length_and_takes_measures():
    asked = []

    def policy(bot):
        asked.append((bot.seat, bot.game.winners(bot.view)))
        return bot.usual()

    runs = lab.simulate(Pig(target=10), sessions=20, policy=policy)
    assert list(runs)[:3] == ["Player 1 wins", "Player 2 wins", "moves"] and runs["unfinished"].value == 0
    assert set(asked) == {("Player 1", None), ("Player 2", None)}
    assert "at random" in lab.simulate(Pig(target=10), sessions=2).note and "at random" not in runs.note
    measures = {"in all": lambda state: sum(state.score.values())}
    both = lab.compare("pig.session", Pig(target=5), Pig(target=20), sessions=20, measures=measures)
    swept = lab.sweep("pig.session", game=Pig(), target=[5, 20], sessions=20, measures=measures)
    assert both["in all"].change.low > 0 and list(swept["in all"]) == [both["in all"].a.value, both["in all"].b.value]


def test_a_house_rules_own_ruling_and_measure_are_on_the_page():
    page = Lab(Greedy(target=5))
    page.control("mode").enter("Sweep")
    page.control("Sweep").enter("bonus")
    page.control("Values to sweep").enter("0, 100")
    page.control("Sessions").enter(4)
    page.control("Run the sessions").click()
    low, high = page.results.shown["B"]["best score"]
    assert high - low == 100
    page.control("mode").enter("Play")
    assert isinstance(page.tabs.built["Play"], GamePanel)


def test_an_imported_game_finds_its_parts_and_its_maths_runs_as_pasted(tmp_path):
    write_folder_game(tmp_path / "hog")
    script = """import html, re, subprocess, sys, hog
from kit import lab
from kit.widgets import Lab
assert "at random" not in lab.simulate(hog.Game(), sessions=2).note and lab.ask("hog.run", rolls=1)["bust"].exact
table = hog.sample()
table["Alex"].play(hog.Roll(), dice=3), table["Alex"].play(hog.Hold())
assert "Scores over time" in lab.report(table).sections
shown = Lab(hog.Game(sides=8)).control("maths").html
print(*(html.unescape(each) for each in re.findall("(?s)<code>(.*?)</code>", shown)), sep="\\0")"""
    pasted = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split("\0")
    assert len(pasted) == 3
    subprocess.run([sys.executable, "-c", f"for each in {pasted!r}: exec(each, {{}})"], cwd=tmp_path, check=True)


@pytest.mark.parametrize("folder", catalogue.own(), ids=lambda folder: folder.name)
def test_the_maths_of_the_kits_games_runs_as_pasted(folder):
    pages = [*(panel() for panel in folder.components.values()), Lab(folder.game(**folder.about.variant))]
    shown = "".join(getattr(each, "html", "") for page in pages for each in within(page))
    codes = set(re.findall(r"(?s)<code>(.*?)</code>", shown))
    assert codes
    for code in codes:
        exec(html.unescape(code), {})


def test_the_tray_changes_nothing_and_is_in_nobodys_way():
    table = Table(Pig(), ["Al", "Bo", "Cy"], gm="Cy")
    table["Al"].play(Roll(), dice=4)
    table["Al"].play(Hold())
    seen, state = len(table.log), table.state
    assert table["Bo"].play(RollDice("d% - 2d4 + 1"), dice="3 4 4", seen=0).text == "Bo rolls d100−2d4+1, for −4."
    table["Bo"].play(RollDice("2D6", for_gm=True))
    table["Al"].play(WriteNote("Trust me.", to="Bo"))
    assert [[bool(entry.lines or entry.dice) for entry in seat.log[seen:]] for seat in (*table, table.audience)] == [
        [True, False, True],
        [True, True, True],
        [True, True, False],
        [True, False, False],
    ]
    assert (table.state, list(lab.report(table).luck)) == (state, ["Al"])
    with pytest.raises(ZeroDivisionError), table.together():
        table["Bo"].play(Roll(), seen=seen)
        raise ZeroDivisionError
    assert (table["Al"].undo().undoes, table.state.at_risk) == (seen, 4)
    assert Report(table).report.summary.startswith("Pig: 1 move")


@pytest.mark.parametrize("typed", ["", "7", "2d", "d1", "0d6", "101d6", "d6 d6", "2d6*2", "d6+", "9" * 200])
def test_what_is_no_roll_is_refused(typed):
    assert Table(Pig(), ["Al", "Bo"])["Al"].check(RollDice(typed))


def test_the_host_reads_what_is_for_the_gm_alone_only_on_asking():
    table = Table(Pig(), ["Al", "Bo"])
    host, phone = Tray(table), Tray(table["Al"])
    phone.control("For the GM alone").enter(True)
    tap(phone, "d100")
    assert "Al rolls d100" in words(phone) and "Al rolls" not in words(host)
    opened(host, "What is private")
    assert "Al rolls d100 for the GM alone" in words(host)
    table["Al"].play(WriteNote("Trust me.", to="Bo"))
    host.playing = "Bo"
    assert "Trust me" not in words(host)
    opened(host, "What is private")
    assert "Al to Bo: Trust me." in words(host) and "Al rolls" not in words(host)


class Lay(Move):
    card: str
    saying: str = ""


class Discard(Move):
    cards: tuple[str, ...]


class Shedding(Game):
    state_type, move_types, has_secrets = Hands, (Lay, Discard), True

    def start(self, seats):
        return Hands(seats=seats, hand={"Al": ("A♠", "2♠", "3♠", "4♠", "5♠"), "Bo": ("K♥", "Q♥")})

    def view(self, state, seat):
        return replace(state, hand={key: hand for key, hand in state.hand.items() if key == seat})

    def waiting(self, state):
        return tuple(state.keys)

    def play(self, state, seat, move, dice):
        cards = {move.card} if isinstance(move, Lay) else set(move.cards)
        if not cards <= set(state.hand[seat]) or (isinstance(move, Discard) and len(cards) != 2):
            raise IllegalMove("Lay one of your cards, or discard two.")
        left = tuple(card for card in state.hand[seat] if card not in cards)
        return Step(replace(state, hand={**state.hand, seat: left}), "Shed.")


def test_with_no_moves_method_a_seat_chooses_among_the_cards_that_it_can_see():
    table = Table(Shedding(), ["Al", "Bo"])
    al, bo = GamePanel(table["Al"]), GamePanel(table["Bo"])
    assert [card for _, card in bo.control("Card").options] == ["K♥", "Q♥"]
    legal = [move for move in table.game.moves(table.state, "Bo") if table["Bo"].check(move) is None]
    assert legal == [Lay("K♥"), Lay("Q♥"), Discard(("K♥", "Q♥"))]
    al.control("Card").enter("3♠")
    al.control("Lay").click()
    bo.control("Discard").click()
    assert table.state.hand == {"Al": ("A♠", "2♠", "4♠", "5♠"), "Bo": ()}
    al = GamePanel((table := Table(Shedding(), ["Al", "Bo"]))["Al"])
    for card in "5♠", "2♠":
        al.control("Cards").pick(card)
    al.control("Discard").click()
    assert table.state.hand["Al"] == ("A♠", "3♠", "4♠")


class Go(Move):
    pass


class Count(State):
    total: dict[str, int] = {}


def counting(rule):
    class Counting(Game):
        state_type, move_types = Count, (Go,)

        def start(self, seats):
            return Count(seats=seats, total={"Al": 3})

        def play(self, state, seat, move, dice):
            return rule(state)

    return Counting()


@pytest.mark.parametrize(
    ("lines", "outcome", "others_read"),
    [("Hit.", True, "Hit."), (["Hit.", Line("Ow.")], 0.5, "Hit. Ow."), (Line("Psst.", to="Al"), "hit", "")],
)
def test_a_step_may_be_written_loosely(lines, outcome, others_read, tmp_path):
    game = counting(lambda state: Step(state, lines, outcome))
    Table(game, ["Al", "A"], gm="Al", path=tmp_path / "a.table")["Al"].play(Go())
    table = Table.open(tmp_path / "a.table", game=game)
    assert (table.log[0].outcome, table["A"].log[0].text) == (outcome, others_read)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (lambda state: Step(replace(state, total={"Al": 3 / 2})), r"gave Count.total\[...\] a value.*got `float`"),
        (lambda state: Step(state, outcome=(1, 2)), "gave Step.outcome a value that cannot be saved"),
        (lambda state: Step(state, (7,)), r"gave Step.lines\[0\] a value"),
        (lambda state: state, "must return a Step"),
        (lambda state: state.total.update(Al=state.total["Al"] + 1) or Step(state), "was changed in place"),
    ],
)
def test_a_slip_in_a_rule_is_named_and_never_spoils_the_table(rule, said, tmp_path):
    table = Table(counting(rule), ["Al"], path=tmp_path / "a.table")
    table["Al"].check(Go())
    with pytest.raises(BadInput, match=said):
        table["Al"].play(Go())
    assert (table.state.total, len(table.log)) == ({"Al": 3}, 0)
