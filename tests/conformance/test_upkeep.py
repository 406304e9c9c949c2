from kit import Player, Table
from kit.games import upkeep
from tests.conformance.suite import NAMES, Conformance


class TestUpkeep(Conformance):
    game = upkeep.Game
    moves = 40

    def table(self, game, rng, **options):
        names = NAMES[: rng.randint(self.least_players, len(NAMES))]
        gm = rng.choice([None, *names])
        players = [
            name if name == gm else Player(name, details={"level": rng.randrange(8), "purse": rng.randrange(400)})
            for name in names
        ]
        return Table(game, players, gm=gm, seed=rng.randrange(1000), **options)

    def check_state(self, game, state):
        assert set(state.keys) - {state.gm} <= set(state.sheets) <= set(state.keys)
        assert set(state.results) <= set(state.sheets)
        for sheet in state.sheets.values():
            assert sheet.purse >= 0
            assert sheet.goal != sheet.temptation
            assert {sheet.goal_die, sheet.temptation_die} <= set(game.dice)

    def check_move(self, game, before, move, after):
        for key, sheet in before.sheets.items():
            rolled = key in after.results and key not in before.results
            steps = move.bids + move.indulgences if rolled else 0
            assert after.sheets[key].purse == sheet.purse - steps * sheet.ante
            assert 2 * steps <= sheet.level + (game.round_bids == "up")
