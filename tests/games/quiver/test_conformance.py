import random
from functools import partial

import pytest
from msgspec.structs import replace

from kit import Table
from kit.core import RandomDice, TypedDice
from kit.games import quiver as q
from kit.games.quiver.chances import duels
from kit.games.quiver.chances import rolls as chances
from kit.games.quiver.lesson import Pool
from kit.games.quiver.rules.sheet import WOUND, WOUNDS
from kit.games.quiver.rules.slots import with_condition
from tests.conformance.suite import NAMES, Conformance, candidates, check_odds
from tests.games.quiver.house import BigDice, Brutal, FivesToo, Rising, TwoSixes
from tests.games.quiver.party import create, fight, party

EDITS = q.EditBond | q.RemoveBond | q.EditEntry | q.RemoveEntry


class EveryMove(q.Game):
    """Quiver, also proposing the moves that no bot should be offered."""

    name = "quiver-every-move"

    def moves(self, state, seat):
        yield from super().moves(state, seat)
        yield q.Create("Zoë", ("Lost", "Page"), ("Proud", "Mason"), "Heirloom Plate", ("Ladder",) * 4 + ("Spear",))
        yield from (q.Describe(pronouns="xe"), q.NameGroup("<b>Us</b>"), q.Learn("Ash"), q.Suffer("Wound"), q.Retire())
        if seat == state.gm:
            yield from (q.EndRound(), q.Reinforce(("Granary Rat",)), q.AddLists(q.Lists(words=("Salt",))))
            yield q.HideHealth(not state.health_hidden)
            yield from [q.EndFight()] * bool(state.fight and state.fight.round > 1)
            for key, character in state.characters.items():
                yield from (
                    q.Harm(13, key),
                    q.Amend(key, hands=1),
                    q.Amend(key, status="up"),
                    q.Reinforce(party=(key,)),
                )
                yield from (q.Amend(key, armor=0), q.Amend(key, status="unconscious"))
                yield from (q.SideEffect(key, potion.id, "Hiccups") for potion in character.carrying("potion"))
            yield from (q.Harm(3, adversary=foe.name) for foe in (state.fight.standing if state.fight else ()))


def with_sheet(state, character, **fields):
    return replace(state, characters={"A": replace(character, **fields)})


def scarred(game, foe, held):
    """A fight in which A, with a d6 weapon, Armor 2 and some harmless wounds, is about to attack."""
    kit = create(signature="Ember Ring", items=("Dagger", "Leather Armor", "Chalk", "Chalk", "Chalk"))
    state = fight(party(kit, game=game), foe).state
    for _ in range(held):
        state = with_sheet(state, with_condition(state.characters["A"], WOUND, 1))
    return state


def played(game, state, seat, move):
    return lambda dice: game.play(state, seat, move, dice).outcome


def pool_cases(game):
    """A lesson's case gives `quiver.odds` for its pool, and rolls and pushes it through `play`."""
    for banes in range(3, 8):
        for push in (False, True):
            case = Pool("", q.Reaction(banes=banes), push, game)
            if (case.dice or 2) * (1 + push * game.pushes) <= 4:
                yield case.odds(), case.play


def push_cases(game):
    start = party(game=game).state
    for banes, faces in ((9, [6, 1]), (9, [2, 5]), (4, [6, 1, 2]), (4, [4, 1, 3])):
        state = game.play(start, "A", q.Reaction(banes=banes), TypedDice(faces)).state
        for reroll in [(0,), (1,), (0, 1)] * state.rolls["A"].open:
            yield chances.push_odds(state.rolls["A"], reroll, game), played(game, state, "A", q.Push(reroll))


def attack_cases(game):
    state = scarred(game, q.Adversary(8, 3, 30, "Troll"), 0)
    own, theirs = state.characters["A"], game.play(state, "A", q.EndTurn(), TypedDice([])).state
    yield q.attack_odds(game.attack_die(own, own.weapon), 3, game=game), played(game, state, "A", q.Attack())
    odds = q.attack_odds(game.adversary_die(8, own), 2, adversary=True, game=game)
    yield odds, played(game, theirs, "GM", q.Strike("Troll", "A"))


def wound_cases(game):
    for held in (0, 4):
        state = scarred(game, q.Adversary(8, 3, 30), held)
        row = played(game, with_sheet(state, state.characters["A"], wounds_due=1), "A", q.RollWound())
        yield q.wound_odds(held, game=game), lambda dice, row=row: WOUNDS[row(dice)]


def fought(game, state, dice):
    while waiting := game.waiting(state):
        state = game.play(state, waiting[0], next(iter(game.moves(state, waiting[0]))), dice).state
        if state.characters["A"].loss_due:  # A duel ignores row 3.
            state = with_sheet(state, state.characters["A"], loss_due=False)
    return {"up": "win"}.get(status := state.characters["A"].status, status)


def duel_case(game):
    foe = q.Adversary(12, 1, 8)
    return q.duel(q.Fighter(6, 2, 4), foe, game=game), partial(fought, game, scarred(game, foe, 4)), 0.1


def test_the_check_fails_for_odds_that_ignore_a_house_rule(monkeypatch):
    monkeypatch.setattr(chances, "house_ruled", lambda *_: False)
    monkeypatch.setattr(duels, "house_ruled", lambda *_: False)
    for cases in (pool_cases(TwoSixes()), push_cases(Rising()), [duel_case(BigDice())]):
        with pytest.raises(AssertionError, match="and play gives it"):
            for case in cases:
                check_odds(*case)


class TestQuiver(Conformance):
    game = EveryMove
    house_rules = (FivesToo, TwoSixes, Rising, Brutal, BigDice)
    more_rulings = ({"pushes": 3},)
    moves = 60
    least_players = 2

    def table(self, game, rng, **options):
        names = NAMES[: rng.randint(self.least_players, 5)]
        gm = rng.choice([None, *names])
        return Table(game.changed(pushes=rng.choice([1, 2])), names, gm=gm, seed=rng.randrange(1000), **options)

    def odds_cases(self, game):
        for cases in (pool_cases, push_cases, attack_cases, wound_cases):
            yield from cases(game)
        if not isinstance(game, BigDice):  # Its duels are refused.
            yield duel_case(game)

    def check_state(self, game, state):
        assert {*state.characters, *state.rolls, *state.burdens} <= set(state.keys)
        assert all({bond.by, bond.to} <= set(state.characters) for bond in state.bonds)
        assert len({character.name.casefold() for character in state.characters.values()}) == len(state.characters)
        assert state.lists.items and state.lists.adversaries and state.lists.words and state.lists.bonds
        for character in state.characters.values():
            assert character.room("hands") >= 0 and character.room("body") >= 0, "slots are never overfull"
            assert all(thing.condition for thing in character.at("loose"))
            assert not character.at("loose") or character.room("hands") + character.room("body") < 2
            assert len({thing.id for thing in character.things}) == len(character.things)
            assert all(1 <= it.count <= it.item.stacks and min(it.armor, it.charges) >= 0 for it in character.things)
            assert 1 <= character.guard <= 6
        if state.fight:
            assert game.waiting(state) and state.fight.standing
            assert {*state.fight.ready, *state.fight.rolling} <= set(state.able) & set(state.fight.party)
        else:
            assert not any(roll.holds_up_fight for roll in state.rolls.values())

    def check_move(self, game, before, move, after):
        def carried(state):
            return sum(thing.count for character in state.characters.values() for thing in character.items)

        if isinstance(move, q.Shift | q.Give | q.Attack | q.Strike | q.RollWound | q.Suffer | q.Brew | q.Amend | EDITS):
            assert carried(after) == carried(before)

    def test_random_play_reaches_every_move(self):
        rng, game, met = random.Random(4), EveryMove(), set()
        dice = RandomDice(rng)
        for _ in range(100):
            if met == set(game.move_types):
                break
            state = Table(game, NAMES[:4]).state
            if met:
                state = game.play(state, state.gm, q.ReadyParty(), dice).state
            for _ in range(150):
                options = [(key, move) for key in (*state.keys, state.gm) for move in game.moves(state, key)]
                options.sort(key=lambda option: (type(option[1]) in met, rng.random()))
                key, move = next(option for option in options if game.check(state, *option) is None)
                state = game.play(state, key, move, dice).state
                self.check_state(game, state)
                met.add(type(move))
        assert met == set(game.move_types)


@pytest.mark.parametrize("seed", range(8))
def test_every_fight_ends_however_it_is_played(seed):
    rng = random.Random(seed)
    table = Table(q.Game(), NAMES[:3], seed=seed)
    table.gm.play(q.ReadyParty())
    table.gm.play(q.StartFight(tuple(rng.choices([foe.name for foe in table.state.lists.adversaries], k=3))))
    for _ in range(1000):
        options = candidates(table)
        seat, move = next(each for each in rng.sample(options, len(options)) if each[0].check(each[1]) is None)
        seat.play(move)
        if not table.state.fight:
            break
    assert table.state.last_fight in ("won", "lost")
