import random

import pytest

from kit import Table
from kit.core import RandomDice
from kit.games import quiver as q
from tests.conformance.suite import NAMES, Conformance, candidates


class EveryMove(q.Game):
    """Quiver, also proposing the moves that no bot should be offered."""

    name = "quiver-every-move"

    def moves(self, state, seat):
        yield from super().moves(state, seat)
        yield q.Create("Zoë", ("Lost", "Page"), ("Proud", "Mason"), "Heirloom Plate", ("Ladder",) * 4 + ("Spear",))
        yield from (q.Describe(pronouns="xe"), q.NameGroup("<b>Us</b>"), q.Learn("Ash"), q.Suffer("Wound"), q.Retire())
        if seat == state.gm:
            yield from (q.EndRound(), q.Reinforce(("Granary Rat",)), q.AddLists(q.Lists(words=("Salt",))))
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


class TestQuiver(Conformance):
    game = EveryMove
    moves = 60
    least_players = 2

    def table(self, game, rng, **options):
        names = NAMES[: rng.randint(self.least_players, 5)]
        gm = rng.choice([None, *names])
        return Table(game.changed(pushes=rng.choice([1, 2])), names, gm=gm, seed=rng.randrange(1000), **options)

    def check_state(self, game, state):
        assert {*state.characters, *state.rolls, *state.burdens} <= set(state.keys)
        assert all({bond.by, bond.to} <= set(state.characters) for bond in state.bonds)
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

        if isinstance(move, q.Shift | q.Give | q.Attack | q.Strike | q.RollWound | q.Suffer | q.Brew | q.Amend):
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
