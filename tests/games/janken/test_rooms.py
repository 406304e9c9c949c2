"""Many players in different rooms: privacy, undoing one challenge, bots, and carrying a character away."""

import random

import pytest
from msgspec.structs import replace

from kit import IllegalMove, Table, lab
from kit.core import TypedDice
from kit.files import log_csv, log_json, log_markdown
from kit.games import janken
from kit.games.janken import Accept, Amend, Bid, CallOff, Challenge, Refresh, Relent, StaticChallenge, Throw
from kit.games.janken.bots import SESSION
from kit.games.janken.widgets.gm_tools import every_sheet
from kit.table import ChangeRulings, Leave, MakeGM, Seat, Undo
from kit.testing.playing import some_legal_move
from kit.ui.component import agree
from kit.widgets import JankenChallenge
from tests.finding import on_screen, opened
from tests.games.janken.scenes import bid, character, counts, table_of
from tests.games.janken.test_widget import buttons, press, reloaded, sent, tap

EVERYTHING = {"bonus_traits": True, "negative_traits": True}


def larp(**rulings):
    return table_of(5, 5, "Ann", "Bo", "Sam", "Teller", gm="Teller", **{"private": True} | rulings)


def test_nothing_that_a_bystander_gets_says_who_was_in_a_challenge():
    seen = []
    for one, two, trait, bid_back in (("Jane", "John", "Ja-a", "Jo-a"), ("Ann", "Bo", "Quick", "Tough")):
        table = larp()
        table["Jane"].play(Challenge("Sam", "mental", "Alert"))
        table["Sam"].play(Relent())
        screens = [JankenChallenge(seat) for seat in (table["Sam"], table.audience)]
        screens[0].control("Challenge").enter("John")
        frames = []
        for seat, move in (
            (one, Challenge(two, "physical", trait, f"The keys of {two}")),
            (two, Bid(bid_back)),
            (one, Throw("rock")),
            (two, Throw("paper")),
            (one, Accept()),
            (one, Refresh("physical")),
            ("Teller", Amend(one, "willpower")),
            ("Teller", StaticChallenge(one, "mental", 3)),
            ("Teller", CallOff(one)),
            (two, Challenge(one, "physical", bid_back)),
        ):
            table[seat].play(move)
            frames.append((table.waiting, table._repr_html_(), [sent(screen) for screen in screens]))
            frames.append((table["Sam"].view, table.audience.view))
        table[two].undo(len(table.log))
        for seat in (table["Sam"], table.audience):
            assert all(entry.is_hidden for entry in seat.log[2:])
            assert "keys" not in log_csv(seat) + log_json(seat) + log_markdown(seat)
            frames.append(repr(lab.report(seat)))
        seen.append(frames)
        assert "keys" in repr(table["Teller"].log) and "keys" in repr(table[two].log)
    assert seen[0] == seen[1]


def test_nothing_that_a_player_gets_counts_the_private_challenges_of_others():
    seen = []
    for others in (1, 4):
        table, frames = larp(), []
        for _ in range(others):
            table["Ann"].play(Challenge("Bo", "social", "Witty"))
            table["Bo"].play(Relent())
        for seat, move in (
            ("Jane", Challenge("Bo", "physical", "Ja-a")),
            ("Bo", Bid("Tough")),
            ("Jane", Throw("rock")),
            ("Bo", Throw("scissors")),
            ("Teller", ChangeRulings({"private": False})),
            ("John", Challenge("Sam", "physical", "Jo-a")),
        ):
            frames += [table[seat].play(move).about, table.audience.view, table["Jane"].view, table["John"].view]
            frames.append(JankenChallenge(table["Jane"]).control("stage").html)
        seen.append(frames)
        assert (table.gm.view.challenges, table.audience.view.challenges) == (others + 2, 1)
    assert seen[0] == seen[1]


@pytest.mark.parametrize("gm", [None, "Teller"])
@pytest.mark.parametrize("private", [False, True])
def test_one_screen_shows_a_difficulty_only_while_the_gm_holds_it(gm, private):
    table = table_of(5, 5, "Teller", gm=gm, private=private)
    table.gm.play(StaticChallenge("Jane", "physical", 177))
    widget = JankenChallenge(table)
    for holder in (None, "Jane", "Teller"):
        if holder:
            widget.device.lift_curtain(holder)
        opened(widget, "All challenges")
        assert ("Difficulty 177" in sent(widget)) == (holder is not None and holder == gm)
        if holder != "Teller":
            press(widget, "overview", "Undo the last move of Jane")
            assert "sets Jane a static" in widget.message and "177" not in widget.message


def test_the_gms_tools_show_a_player_who_holds_the_device_no_private_challenge_of_others():
    table = larp()
    table["Ann"].play(Challenge("Bo", "social", "Witty", "The keys"))
    widget = JankenChallenge(table)
    widget.device.lift_curtain("Sam")
    opened(widget, "All challenges")
    opened(widget, "GM tools")
    widget.control("New session: restore every sheet").click()
    assert "The keys" not in sent(widget) and not widget.control("Challenge to call off").options
    assert "calls off any challenge" in widget.message
    widget.device.lift_curtain("Teller")
    opened(widget, "All challenges")
    opened(widget, "GM tools")
    assert "The keys" in sent(widget) and widget.control("Challenge to call off").label == "Ann and Bo"


def test_the_gms_folds_keep_no_private_challenge_once_closed():
    table = larp()
    table["Ann"].play(Challenge("Bo", "social", "Witty", "The keys"))
    widget = JankenChallenge(table)
    folds = [opened(widget, title) for title in ("All challenges", "GM tools")]
    assert "The keys" in sent(widget) and "Ann and Bo" in sent(widget)
    for fold in folds:
        fold.is_open = False
    assert "The keys" not in sent(widget) and "Ann and Bo" not in sent(widget)
    opened(widget, "GM tools")
    assert on_screen(widget, "Challenge to call off")


def test_watching_one_private_challenge_does_not_uncover_the_next():
    table = bid(larp())
    widget = JankenChallenge(table)
    tap(widget, "Show the challenge to both sides")
    with table.together():
        table["Jane"].play(Relent())
        table["Jane"].play(Challenge("John", "physical", "Ja-b", "The keys"))
    assert "The keys" not in sent(widget)


@pytest.mark.parametrize(("gm", "heir"), [(None, None), ("Teller", None), (None, "Sam"), ("Teller", "Sam")])
def test_the_storyteller_gets_every_private_challenge_but_no_sealed_throw_or_sheet(gm, heir):
    table = table_of(5, 5, "Sam", "Teller", gm=gm, private=True)
    table["Jane"].play(Challenge("John", "physical", "Ja-a", "The keys"))
    if heir:
        table.gm.play(MakeGM(heir))
    table["John"].play(Bid("Jo-a"))
    table["Jane"].play(Throw("rock"))
    table["John"].play(Throw("paper"))
    for seat in (table["Jane"], table["John"], table.gm):
        moment = JankenChallenge.moment_of(seat.log[-1], table.game)
        assert (seat.log[-1].outcome, moment.headline) == ("lose", "John wins the test")
    table["Jane"].play(Accept())
    table["Jane"].play(Challenge("John", "physical", "Ja-b"))
    table["John"].play(Bid("Jo-a"))
    table["Jane"].play(Throw("scissors"))
    for export in (log_csv, log_json):
        text = export(table.gm)
        assert "Jane loses Ja-a" in text and '"scissors"' not in text and "throws scissors" not in text
        assert "Ja-c" not in text and "Ja-" not in export(table.audience)
    assert lab.report(table.gm).sections["Who beat whom"].rows == [["John", "Jane", 1]]
    assert lab.report(table["John"]).spotlight["Jane"] == 0.5 and not lab.report(table).sections


@pytest.mark.parametrize("opponent", ["computer", "obstacle"])
def test_the_result_of_a_throw_against_the_kit_reaches_the_player_and_the_gm(opponent):
    table = table_of(5, 5, janken.COMPUTER, private=True)
    if opponent == "computer":
        table["Jane"].play(Challenge(janken.COMPUTER.name, "physical", "Ja-a"))
    else:
        table.gm.play(StaticChallenge("Jane", "physical", 3))
        table["Jane"].play(Bid("Ja-a"))
    table["Jane"].play(Throw("rock"), dice=[2])
    for seat in (table["Jane"], table.gm):
        entry = seat.log[-1]
        assert (entry.outcome, entry.chances, JankenChallenge.moment_of(entry, table.game).beat) == (
            "lose",
            {},
            "reveal",
        )
        assert lab.report(seat).luck["Jane"].score == -1
    assert table["John"].log[-1].is_hidden


@pytest.mark.parametrize("shared", [False, True])
def test_a_drawing_reads_the_view_of_the_seat_in_play_once(shared, monkeypatch):
    table = bid(larp())
    widget = JankenChallenge(table if shared else table.gm, bare=True)
    read, view = [], Seat.view.fget
    monkeypatch.setattr(Seat, "view", property(lambda seat: read.append(seat.key) or view(seat)))
    monkeypatch.setattr(widget, "next_seat", lambda: widget.playing)  # It comes before the drawing.
    table["Ann"].play(Challenge("Bo", "social", "Witty"))
    assert sorted(read) == (["Jane", "Teller"] if shared else ["Teller"])


def test_bots_at_a_private_table_come_to_rest_though_each_challenge_wears_someone_out():
    frail = janken.Character("", ("Quick",), ("Alert",), ("Witty",), {}, 0)
    table = Table(janken.Game(private=True), [replace(frail, name=name).as_player() for name in "ABC"], gm="A", seed=1)
    company = lab.company(table, ["A", "B", "C"])
    assert 0 < sum(1 for _ in zip(range(100), iter(company.step, False), strict=False)) < 100


def test_someone_busy_is_only_unavailable():
    table = bid(larp())
    assert table["Sam"].check(Challenge("John", "mental", "Wily")) == "John is unavailable just now."
    sam = JankenChallenge(table["Sam"])
    sam.control("Challenge").enter("John")
    press(sam, "prompt", "Tough")
    assert sam.message == "John is unavailable just now."
    table.gm.play(Leave("John"))
    assert table["Sam"].log[-1].text == "John leaves the table."


def test_the_gm_sees_every_challenge_but_no_sealed_throw():
    table = bid(larp())
    table["Jane"].play(Throw("paper"))
    table["Ann"].play(Challenge("Bo", "social", "Witty", "A secret"))
    assert table.gm.view.contest("Jane").sealed == {"Jane": "hidden"}
    gm = JankenChallenge(table.gm)
    assert all(said in gm.control("overview").html for said in ("Jane (Ja-a) vs John (Jo-a)", "A secret", "Bo to bid"))
    assert "paper" not in sent(gm)
    assert "Your throw" in JankenChallenge(table["John"])._heading.html


def test_changing_the_ruling_never_uncovers_a_challenge():
    table = bid(larp(private=False))
    for private in (True, False):
        table.gm.play(ChangeRulings({"private": private}))
        assert not table["Sam"].view.contests
    table["Jane"].play(Relent())
    assert table["Sam"].log[-1].is_hidden


def test_a_private_challenge_on_one_screen_stays_behind_the_curtain():
    table = larp()
    widget = JankenChallenge(table)
    tap(widget, "I am Jane")
    widget.control("Challenge").enter("John")
    widget.control("What is at stake?").enter("The keys")
    tap(widget, "Ja-a")
    assert "The keys" not in sent(widget) and "Ja-a" not in sent(widget)
    tap(widget, "I am John", "Jo-a", "I am Jane", "Paper", "Show the challenge to both sides")
    assert "The keys" in widget.control("stage").html and "paper" not in sent(widget).lower()
    tap(widget, "Hide the challenge", "I am John", "Rock", "Accept, lose Jo-a")
    assert "Jane wins" in widget.control("stage").html
    widget.control("Hide my sheet").click()
    assert "The keys" not in sent(widget)
    opened(widget, "All challenges")
    assert "keys" in widget.control("overview").html
    tap(widget, "I am Sam")
    assert "The keys" not in sent(widget)


def test_both_see_the_verdict_on_private_throws_made_by_hand():
    widget = JankenChallenge(bid(larp()))
    tap(widget, "I am Jane")
    widget.control("Throw with real hands").value = True
    tap(widget, "Jane threw rock", "John threw paper", "Enter the throws")
    assert widget.holder is None and "John won the test" in widget.control("stage").html


def test_a_shared_screen_never_shows_a_sealed_sign_again():
    table = bid(table_of())
    table["Jane"].play(Throw("scissors"))
    widget = JankenChallenge(table)
    widget.device.lift_curtain("Jane")
    assert "Your throw is sealed" in widget.control("prompt").html and "scissors" not in sent(widget).lower()
    assert "Your scissors is sealed" in JankenChallenge(table["Jane"]).control("prompt").html


def test_a_slip_is_undone_after_another_pair_has_moved():
    table = bid(larp())
    table["Ann"].play(Challenge("Bo", "social", "Witty"))
    other = table.state.contest("Ann")
    john = JankenChallenge(table["John"])
    john._log.press_undo()
    assert (table.state.contest("John").phase, table.state.contest("Ann")) == ("bid", other)
    gm = JankenChallenge(table.gm)
    press(gm, "overview", "Undo the last move of Jane and John")
    assert "Jane challenges John" in gm.message
    agree(gm)
    assert table.state.contests == (other,)


def test_the_gms_undo_is_for_the_challenge_on_screen():
    table = bid(larp())
    table["Ann"].play(Challenge("Bo", "social", "Witty"))
    gm = JankenChallenge(table.gm)
    gm.playing = "John"
    gm._log.press_undo()
    agree(gm)
    assert [entry.number for entry in table.log if entry.undone] == [2]


def test_a_result_cannot_be_undone_once_a_side_has_moved_on():
    table = bid(larp())
    table["Jane"].play(Relent())
    table["Ann"].play(Challenge("John", "social", "Witty"))
    with pytest.raises(IllegalMove, match="may depend"):
        table["Jane"].undo(3)


def unnumbered(state):
    latest = [each and replace(each, number=0) for each in map(state.latest, state.keys)]
    return state.sheets, latest, len(state.contests)


@pytest.mark.parametrize("seed", range(12))
def test_after_any_undos_the_table_is_a_replay_of_the_moves_that_stand(seed):
    rng, game = random.Random(seed), janken.Game(private=seed % 2 == 0, **EVERYTHING)
    table = Table(game, [*"ABCDEF", janken.COMPUTER], seed=seed)
    start, played, picked = table.state, {}, 0
    for _ in range(120):
        if not played or rng.random() < 0.55:
            seat, move = some_legal_move(table, rng)
            entry = seat.play(move)
            played[entry.number] = seat.key, move, entry.faces
            continue
        number = rng.choice(list(played)[-6:])
        if table.gm.check(Undo(number)):
            continue
        picked += number != table.standing
        table.undo(number)
        del played[number]
        state = start
        for key, move, faces in played.values():
            state = game.play(state, key, move, TypedDice(faces)).state
        assert unnumbered(table.state) == unnumbered(state)
    assert picked


@pytest.mark.parametrize("policy", SESSION.policies)
@pytest.mark.parametrize("person", ["Jane", "John", "Teller"])
@pytest.mark.parametrize("rulings", [{}, {"private": True, **EVERYTHING}])
def test_one_person_among_bots_is_answered_challenged_and_left_room(policy, person, rulings):
    table, rng = table_of(5, 5, "Teller", gm="Teller", **rulings), random.Random(1)
    company = lab.company(table, [key for key in table.state.keys if key != person], policy)
    for _ in range(40):
        assert sum(1 for _ in zip(range(60), iter(company.step, False), strict=False)) < 60
        assert all(person in contest.asked for contest in table.state.under_way)
        moves = table[person].moves
        table[person].play(rng.choice([move for move in moves if not isinstance(move, StaticChallenge)] or moves))
    assert {entry.bot for entry in table.log if entry.kind == "Challenge"} == {True, False}


@pytest.mark.parametrize("policy", SESSION.policies)
def test_the_lab_plays_every_ruling(policy):
    found = lab.simulate(janken.Game(private=True, **EVERYTHING), policy=policy, sessions=3, progress=False)
    assert found["traits_lost"].value > 0


def test_an_opponent_is_found_by_typing_in_a_large_cast():
    table = table_of(5, 5, "Zoë Marsh", *(f"Extra {number}" for number in range(20)))
    widget = JankenChallenge(table["Jane"])
    assert on_screen(widget, "Find someone") and not on_screen(JankenChallenge(larp()["Jane"]), "Find someone")
    for typed, label, chips in (
        ("zoe", "Choose someone", ["Zoë Marsh"]),
        ("e", "21 names match", []),
        ("qq", "No names match", []),
        ("ra 17", "Choose someone", ["Extra 17"]),
    ):
        widget.control("Find someone").enter(typed)
        assert (widget.control("Challenge").label, buttons(widget, "opponents")) == (label, chips)
    press(widget, "opponents", "Extra 17")
    widget = reloaded(widget, table["Jane"])
    tap(widget, "Ja-a")
    assert (table.state.contest("Jane").defender, widget.control("Find someone").value) == ("Extra 17", "")


def test_a_character_is_carried_to_another_table_at_full_strength():
    jane = replace(character("Jane", 7), negative=("Clumsy",))
    home, away = table_of(jane, 5), table_of(1, 1)
    home.gm.play(Amend("Jane", "physical", "Ja-c", strike=True))
    here, there = (JankenChallenge(table["Jane"]) for table in (home, away))
    opened(here, "Edit the sheet")
    opened(there, "Edit the sheet")
    file = here.control("Download the sheet").file()
    assert file.name == "jane-sheet.csv" and b"Clumsy,Ja-c,,0" in file.data and b"Jo-" not in file.data
    there.control("a whole sheet").offer(file)
    there.control("a whole sheet").confirm.click()
    agree(there)
    assert (away.state.sheets["Jane"].character, counts(away)) == (replace(jane, name=""), (7, 1))


def test_only_the_gm_takes_every_sheet_and_the_log_says_so():
    table = larp()
    gm, sam = (JankenChallenge(table[name]) for name in ("Teller", "Sam"))
    opened(gm, "GM tools")
    assert not on_screen(sam, "GM tools")
    with pytest.raises(IllegalMove, match="Only the GM"):
        every_sheet(sam)
    assert [each.name for each in janken.read_characters(gm.control("Every sheet as CSV").file())] == table.state.keys
    assert "downloads every sheet" in table["Sam"].log[-1].text


@pytest.mark.parametrize(("private", "told"), [(True, ["Jane", "Teller"]), (False, ["Jane", "Sam", "Teller"])])
def test_who_is_told_that_the_gm_has_opened_a_seat(private, told):
    table = larp(private=private)
    JankenChallenge(table.gm).playing = "Jane"
    assert [name for name in ("Jane", "Sam", "Teller") if "opens the seat of Jane" in table[name].log[-1].text] == told
