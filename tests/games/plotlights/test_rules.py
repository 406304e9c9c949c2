import random
from itertools import permutations

import pytest

from kit import BadInput, IllegalMove, Player, Table
from kit.games import plotlights
from kit.games.plotlights import (
    FOES,
    Amend,
    Call,
    CallOff,
    ChangeOrder,
    Collect,
    EndCombat,
    EndTurn,
    Give,
    Pick,
    Redeal,
    Resume,
    Roll,
    StartCombat,
    Suspend,
)
from kit.table import ChangeRulings, Join, Leave, MakeGM, StaleMove, replay

NAMES = ["Ines", "Omar", "Dana", "Tam", "Lu"]


def seated(**rulings):
    return Table(plotlights.Game(**rulings), NAMES, gm="Dana")


def fight(**rulings):
    table = seated(**rulings)
    table.gm.play(StartCombat())
    return table


def hand(table, key):
    return {card.face: card.status for card in table.state.hand(key)}


def refused(seat, move, words):
    with pytest.raises(IllegalMove, match=words):
        seat.play(move)


def finish_round(table):
    number = table.state.round
    while table.state.round == number:
        table.gm.play(EndTurn())


def with_suits(*suits):
    return Table(plotlights.Game(), [Player(f"P{n}", details={"suit": suit}) for n, suit in enumerate(suits)])


def test_the_examples_end_as_told():
    table = replay(plotlights.EXAMPLES[0])
    assert [entry.outcome for entry in table.log if entry.dice] == ["success", "success"]
    assert [len(table.state.hand(key)) for key in table.state.ring] == [1, 4, 2, 1]
    assert table.state.last.total == 12
    table = replay(plotlights.EXAMPLES[1])
    assert "for nothing" in table.log[-1].text


@pytest.mark.parametrize("players", [2, 4, 6, 7, 26])
def test_number_cards_fill_in_only_above_six_players(players):
    cards = with_suits(*[""] * players).state.cards
    assert len({card.face for card in cards}) == 2 * players
    assert sum(card.face[0] in "JQK" for card in cards) == min(12, 2 * players)


def test_too_few_or_too_many_players():
    with pytest.raises(BadInput, match="from 2 to 26 players"):
        Table(plotlights.Game(), ["Ines", "Dana"], gm="Dana")
    with pytest.raises(BadInput, match="from 2 to 26 players"):
        with_suits(*[""] * 27)


@pytest.mark.parametrize("written", ["clubs", " Club ", "CLUBS", "♣", "♣️", "♧", "c"])
def test_a_suit_as_people_write_it(written):
    assert list(hand(with_suits("", written), "P1")) == ["J♣", "K♣"]


@pytest.mark.parametrize(("written", "rank"), [("Kings", "K"), ("queen", "Q"), ("J", "J"), ("7s", "7"), (10, "10")])
def test_a_series_as_people_write_it(written, rank):
    assert [face[:-1] for face in hand(with_suits("", written), "P1")] == [rank, rank]


def test_picks_make_room_for_each_other():
    table = with_suits("hearts", "spades", "diamonds", "clubs", "Kings", "Jacks")
    for key, mark in zip(table.state.ring, "♥♠♦♣KJ", strict=True):
        assert [mark in face for face in hand(table, key)] == [True, True]


def test_a_wrong_or_exhausted_suit_is_refused_by_name():
    with pytest.raises(BadInput, match="The suit of P1 cannot be “cups”"):
        with_suits("hearts", "cups")
    with pytest.raises(BadInput, match="P1 cannot have hearts"):
        with_suits("hearts", "♥")
    assert all("♥" in face for face in hand(with_suits("hearts", "♥", *[""] * 5), "P1"))


def test_a_pick_in_play_changes_faces_and_moves_nothing():
    table = fight()
    table["Ines"].play(Roll(2), 10)
    table["Ines"].play(Pick("spades"))
    assert [("♠" in face, status) for face, status in hand(table, "Ines").items()] == [(True, "spent")] * 2
    assert list(hand(table, "Omar").values()) == ["ready"] * 2
    refused(table["Lu"], Pick("spades"), "Lu cannot have spades")


def test_gifts_are_odd_to_a_neighbour_once_and_before_the_roll():
    table = fight()
    refused(table["Tam"], Give("Ines"), "only to a neighbour: Lu or Omar")
    refused(table["Lu"], Give("Ines", 2), "odd number")
    refused(table["Lu"], Give("Ines", 3), "has 2 cards")
    refused(table["Lu"], Give("Ines", ("K♥",)), "does not hold")
    refused(table["Lu"], Give("Ines", ("kc", "K♣", "J♣")), "each card once")
    refused(table["Lu"], Give("Tam"), "not about to roll")
    refused(table["Dana"], Give("Ines"), "GM holds no cards")
    table["Lu"].play(Give("Ines", ("kc",)))
    refused(table["Lu"], Give("Ines"), "already")
    table["Ines"].play(Roll(), 10)
    refused(table["Omar"], Give("Ines"), "not about to roll")
    table["Ines"].play(Call())
    table["Lu"].play(Give("Ines"))
    assert len(hand(table, "Ines")) == 4


def test_the_ring_skips_the_gm_and_two_players_are_one_neighbour():
    table = seated()
    table["Tam"].play(Call())
    assert table["Omar"].check(Give("Tam")) is None
    pair = with_suits("", "")
    pair["P0"].play(Call())
    pair["P1"].play(Give("P0"))
    refused(pair["P1"], Give("P0"), "already")


def test_a_card_goes_from_ready_to_spent_to_passable_to_ready():
    table = fight()
    table["Ines"].play(Roll(2), 10)
    table["Ines"].play(EndTurn())
    refused(table["Ines"], Give("Omar", ("J♥",)), "is spent")
    finish_round(table)
    assert hand(table, "Ines") == {"J♥": "passable", "K♥": "passable"}
    refused(table["Ines"], Roll(2), "no cards to use")
    table["Ines"].play(EndTurn())
    table["Ines"].play(Give("Omar", ("J♥",)))
    table["Omar"].play(EndTurn())
    assert hand(table, "Omar")["J♥"] == "ready"


def test_the_end_of_combat_makes_spent_cards_passable():
    table = fight()
    table["Ines"].play(Roll(1), 10)
    table.gm.play(EndCombat())
    assert sorted(hand(table, "Ines").values()) == ["passable", "ready"]


def test_off_turn_gifts_must_be_used_and_are_not_relayed():
    table = fight()
    table.gm.play(Call("Omar"))
    table["Tam"].play(Give("Omar", ("J♦",)))
    refused(table["Omar"], Give("Ines", ("J♦",)), "relayed")
    refused(table["Omar"], Roll(0), "must use what was given for this roll: J♦")
    refused(table["Ines"], EndTurn(), "Omar has a save to make")
    table["Omar"].play(Roll(1), 10)
    assert hand(table, "Omar") == {"J♠": "ready", "K♠": "ready", "J♦": "spent"}


def test_outside_combat_each_roll_is_a_round():
    table = seated()
    table["Ines"].play(Roll(2, "check", 12, 1), 10)
    assert (table.state.last.total, table.log[-1].outcome) == (12, "success")
    assert set(hand(table, "Ines").values()) == {"passable"}


@pytest.mark.parametrize(("who", "move"), [("Omar", CallOff()), ("Dana", Suspend()), ("Dana", StartCombat())])
def test_a_gift_that_cannot_be_used_goes_back_as_it_was(who, move):
    table = seated()
    table["Ines"].play(Roll(2), 10)
    table["Omar"].play(Call())
    table["Ines"].play(Give("Omar"))
    table[who].play(move)
    assert hand(table, "Ines") == {"J♥": "passable", "K♥": "passable"}


def test_cards_never_help_damage():
    table = fight()
    refused(table["Ines"], Roll(2, "confirm"), "never help damage")
    refused(table["Ines"], Roll(2, "damage"), "never help damage")
    table["Ines"].play(Call(roll="confirm"))
    refused(table["Lu"], Give("Ines"), "never help damage")
    assert table["Ines"].play(Roll(), 15).outcome == "success"
    table.gm.play(Call("Tam"))
    table["Lu"].play(Give("Tam"))
    refused(table["Tam"], Call(roll="confirm"), "never help damage")
    refused(table["Tam"], Roll(0, "confirm"), "never help damage")


@pytest.mark.parametrize(("returned", "usable"), [("usable", 1), ("barred", 0)])
def test_returned_cards(returned, usable):
    table = seated(returned_cards=returned)
    table["Ines"].play(Roll(2), 10)
    table["Omar"].play(Call())
    table["Ines"].play(Give("Omar", ("J♥",)))
    table["Omar"].play(Roll(1), 10)
    table["Ines"].play(Call())
    assert (table["Omar"].check(Give("Ines", ("J♥",))) is None) == bool(usable)
    table.gm.play(StartCombat())
    table["Omar"].play(Give("Ines", ("J♥",)))
    assert hand(table, "Ines")["J♥"] == "ready"
    assert len(table.game.usable(table.state, "Ines")) == usable
    table.gm.play(Redeal())
    assert table["Ines"].check(Roll(2)) is None


def test_a_new_bar_covers_the_cards_face_down_and_lifting_it_clears_all():
    table = seated()
    table["Ines"].play(Roll(2), 10)
    table.gm.play(ChangeRulings({"returned_cards": "barred"}))
    assert [card.barred for card in table.state.hand("Ines")] == [("Ines",)] * 2
    table.gm.play(ChangeRulings({"returned_cards": "usable"}))
    assert not any(card.barred for card in table.state.cards)


def test_spending_all():
    table = fight(spend="all")
    table["Lu"].play(Give("Ines"))
    refused(table["Ines"], Roll(2), "uses all that are face up. Ines can use 0 or 3")
    assert table.game.spendable(table.state, "Ines", "attack") == [0, 3]


def test_the_foes_can_hold_the_round_open():
    table = seated()
    table.gm.play(StartCombat(("Lu", "Tam", "Omar", "Ines", "Dana")))
    table["Lu"].play(Roll(2), 10)
    for name in ("Lu", "Tam", "Omar", "Ines"):
        table[name].play(EndTurn())
    assert (table.state.turn, table.waiting, set(hand(table, "Lu").values())) == (FOES, ("Dana",), {"spent"})
    refused(table["Lu"], EndTurn(), "with the foes")
    refused(table.gm, ChangeOrder(("Lu", "Tam")), "every player once")
    table.gm.play(ChangeOrder((FOES, "Ines", "Lu", "Tam", "Omar")))
    table.gm.play(EndTurn())
    assert (table.state.turn, table.state.round) == (FOES, 2)


def test_collect_redeal_suspend_and_resume():
    table = fight()
    table["Lu"].play(Give("Ines"))
    table.gm.play(Suspend())
    refused(table["Omar"], Give("Ines"), "suspended")
    refused(table["Ines"], Roll(2), "suspended")
    table.gm.play(Resume())
    assert len(hand(table, "Ines")) == 3
    table.gm.play(Collect())
    refused(table["Ines"], Roll(2), "collected")
    table["Ines"].play(Roll(), 3)
    table.gm.play(Redeal())
    assert table.state.cards == seated().state.cards


@pytest.mark.parametrize(
    "move",
    [Collect(), Redeal(), Suspend(), EndCombat(), Call("Lu"), Amend("J♥", "Lu"), ChangeOrder(("Lu",)), StartCombat()],
)
def test_the_gms_moves_are_refused_to_players(move):
    refused(fight()["Omar"], move, "Only the GM")


def test_amend():
    table = fight()
    table.gm.play(Amend("J♥", "Tam", "spent"))
    assert hand(table, "Tam")["J♥"] == "spent"
    refused(table.gm, Amend("2♥", "Tam"), "not among the cards")
    refused(table.gm, Amend("J♥", "Tam", "redy"), "did you mean “ready”")


def test_a_leaver_takes_their_own_cards_and_returns_the_rest():
    table = fight()
    table["Lu"].play(Give("Ines", ("J♣",)))
    refused(table.gm, Leave("Ines"), "has been given cards")
    table["Ines"].play(Roll(), 5)
    table.gm.play(Amend("J♥", "Tam"))
    table.gm.play(Leave("Ines"))
    assert {card.face: card.holder for card in table.state.cards if card.face[-1] in "♥♣"} == {"J♣": "Lu", "K♣": "Lu"}
    assert table.waiting == ("Omar",)
    table.gm.play(Join(Player("Zoë", details={"suit": "Queens"})))
    assert (list(hand(table, "Zoë")), table.state.order[-1]) == (["Q♥", "Q♠"], "Zoë")
    table.gm.play(MakeGM("Lu"))
    assert (len(hand(table, "Lu")), len(hand(table, "Dana"))) == (0, 2)


def test_each_player_keeps_their_modifier_and_the_table_its_target():
    table = fight()
    table["Ines"].play(Roll(0, "attack", 17, 4), 5)
    table["Ines"].play(EndTurn())
    terms = table.state.rolls["Omar"].terms
    assert (terms.target, terms.modifier) == (17, 0)
    finish_round(table)
    assert table.state.rolls["Ines"].terms.modifier == 4


def test_two_neighbours_give_at_once_and_the_roller_must_see_it():
    table = fight()
    seen = len(table.log)
    table["Lu"].play(Give("Ines"), seen=seen)
    table["Omar"].play(Give("Ines"), seen=seen)
    with pytest.raises(StaleMove):
        table["Ines"].play(Roll(2), seen=seen)


def test_a_late_gift_does_not_land_on_the_next_roll():
    table = fight()
    seen = len(table.log)
    table["Ines"].play(Roll())
    table["Ines"].play(Call())
    with pytest.raises(StaleMove):
        table["Lu"].play(Give("Ines"), seen=seen)


def test_the_whole_party_saves_at_once():
    table = seated()
    for key in table.state.ring:
        table.gm.play(Call(key, "save"))
    seen = len(table.log)
    for key in table.state.ring:
        table[key].play(Roll(2), seen=seen)
    assert not table.state.rolls


@pytest.mark.parametrize("players", [3, 6, 7, 26])
def test_any_run_of_picks_leaves_two_different_cards_each(players):
    rng, table = random.Random(players), with_suits(*[""] * players)
    for _ in range(60):
        seat, pick = rng.choice(list(table)), Pick(rng.choice("♥♠♦♣JQKA7"))
        if seat.check(pick) is None:
            seat.play(pick)
        assert len({card.face for card in table.state.cards}) == 2 * players
        for key, mark in table.state.picks.items():
            assert [mark in face for face in hand(table, key)] == [True, True]
    assert table.state.picks


def turns_left(table):
    number, taken = table.state.round, []
    while table.state.round == number:
        taken.append(table.state.turn)
        table.gm.play(EndTurn())
    return taken


def test_after_a_new_order_everyone_who_has_not_acted_still_does_once():
    for order in list(permutations(("Ines", "Omar", "Tam", "Lu")))[1:]:
        table = fight()
        table.gm.play(EndTurn())
        table.gm.play(ChangeOrder(order))
        assert turns_left(table) == ["Omar", *(key for key in order if key in ("Tam", "Lu"))]
        assert turns_left(table) == list(order)


def test_a_round_survives_two_new_orders_a_leaver_and_a_newcomer():
    table = fight()
    table.gm.play(ChangeOrder(("Lu", "Tam", "Omar", "Ines")))
    table.gm.play(EndTurn())
    table.gm.play(ChangeOrder(("Tam", FOES, "Lu", "Ines", "Omar")))
    table.gm.play(Join("Gus"))
    table.gm.play(Leave("Lu"))
    assert turns_left(table) == ["Tam", FOES, "Omar", "Gus"]


def test_one_call_sets_the_target_of_several_and_leaves_their_modifiers():
    table = seated()
    table["Lu"].play(Call(roll="save", modifier=4))
    refused(table["Lu"], Call(target=18, others=("Tam",)), "Only the GM")
    table.gm.play(Call("Omar", "save", 18, 1, others=("Lu", "Tam")))
    called = {key: (roll.terms.target, roll.terms.modifier) for key, roll in table.state.rolls.items()}
    assert called == {"Lu": (18, 4), "Tam": (18, 0), "Omar": (18, 1)}
