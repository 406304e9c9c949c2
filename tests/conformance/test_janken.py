from collections import Counter

from msgspec.structs import replace

from kit import Table
from kit.games import janken
from kit.games.janken.sheets import CATEGORIES, Sheet
from kit.games.janken.state import SIGNS
from tests.conformance.suite import NAMES, Conformance

ADJECTIVES = ["Quick", "Wily", "Tough", "<i>Sly</i>", "Calm, mostly", "敏捷"]


def some_character(rng, name=""):
    traits = [tuple(sorted(rng.choices(ADJECTIVES, k=rng.choice([1, 1, 2, 3, 7])))) for _ in CATEGORIES]
    abilities = {ability: rng.randint(1, 2) for ability in rng.sample(["Brawl", "Dodge"], rng.randint(0, 2))}
    return janken.Character(name, *traits, abilities, rng.randint(0, 3))


def held(sheet):
    return sum(map(sheet.count, CATEGORIES))


class TestJanken(Conformance):
    game = janken.Game

    def table(self, game, rng, **options):
        names = NAMES[: rng.randint(self.least_players, 6)]
        players = [*(some_character(rng, name).as_player() for name in names), janken.COMPUTER]
        return Table(game, players, gm=rng.choice([None, *names]), seed=rng.randrange(1000), **options)

    def check_state(self, game, state):
        assert list(state.sheets) == state.keys
        for sheet in state.sheets.values():
            assert 0 <= sheet.willpower <= sheet.character.willpower
            assert Counter(sheet.used) <= Counter(sheet.character.abilities)
            for category in CATEGORIES:
                whole = sheet.traits(category) + sheet.lost.get(category, ())
                assert sorted(whole) == sorted(sheet.character.traits(category))
        busy = [key for contest in state.under_way for key in contest.sides]
        assert len(busy) == len(set(busy))
        assert len(state.contests) <= len(state.seats)
        for contest in state.under_way:
            assert contest.asked
            assert not state.is_computer(contest.asked[0])
            for key, trait in contest.bids.items():
                assert trait in state.sheets[key].traits(contest.category)
            for used in contest.retests.values():
                assert len(used) == len(set(used)) <= (1 if game.retests == "once" else 3)

    def check_move(self, game, before, move, after):
        if isinstance(move, janken.Refresh | janken.NewSession):
            return
        earlier = {contest.number: contest.lost for contest in before.contests}
        for key, sheet in after.sheets.items():
            contest = after.latest(key)
            named = len(contest.lost.get(key, ())) - len(earlier.get(contest.number, {}).get(key, ())) if contest else 0
            assert held(before.sheets[key]) - held(sheet) == named
            assert sheet.willpower <= before.sheets[key].willpower

    def with_other_secrets(self, state, seat, rng):
        sheets = {}
        for key, sheet in state.sheets.items():
            character, contest = some_character(rng), state.contest(key)
            if contest and key in contest.bids:  # A bid is public, so the other sheet must still hold it.
                traits = (*character.traits(contest.category), contest.bids[key])
                character = replace(character, **{contest.category: traits})
            sheets[key] = sheet if key == seat else Sheet(character)
        contests = tuple(
            replace(each, sealed={key: sign if key == seat else rng.choice(SIGNS) for key, sign in each.sealed.items()})
            for each in state.contests
        )
        return replace(state, sheets=sheets, contests=contests)
