from collections import Counter
from functools import cache
from itertools import product

from msgspec.structs import replace

from kit import Table
from kit.core.dice import NoDice
from kit.games import janken
from kit.games.janken.rules.choices import GUESSES
from kit.games.janken.rules.sheets import CATEGORIES, Sheet
from kit.games.janken.rules.state import SIGNS
from tests.conformance.suite import NAMES, Conformance
from tests.games.janken.house_rules import Dogged, Margin
from tests.games.janken.scenes import bid, character

ADJECTIVES = ["Quick", "Wily", "Tough", "<i>Sly</i>", "Calm, mostly", "敏捷"]


def some_character(rng, name=""):
    traits = [tuple(sorted(rng.choices(ADJECTIVES, k=rng.choice([1, 1, 2, 3, 7])))) for _ in CATEGORIES]
    abilities = {ability: rng.randint(1, 2) for ability in rng.sample(["Brawl", "Dodge"], rng.randint(0, 2))}
    return janken.Character(name, *traits, abilities, rng.randint(0, 3), tuple(rng.sample(GUESSES, rng.randint(0, 2))))


def held(sheet):
    return sum(map(sheet.count, CATEGORIES))


def challenge(game, jane, john):
    """Jane has challenged John and both have bid. Each is given as traits and Willpower, with one Ability or none."""
    cast = [
        character(name, traits, {"Brawl": 1} if ability else {}, willpower).as_player()
        for name, (traits, willpower, ability) in (("Jane", jane), ("John", john))
    ]
    return bid(Table(game, cast)).state


def after(game, state, *moves):
    for seat, move in moves:
        state = game.play(state, seat, move, NoDice()).state
    return state


def fought_out(game, start, me):
    """The rule that plays on with random throws, every retest that can be paid for, and no cancels."""

    @cache
    def reached(throws):
        state = start
        if throws:
            state = after(
                game, reached(throws[:-1]), *zip(("Jane", "John"), map(janken.Throw, throws[-1]), strict=True)
            )
        while (contest := state.contest(me)) and contest.phase != "throw":
            seat = contest.asked[0]
            moves = (move for move in game.moves(state, seat) if not isinstance(move, janken.Overbid | janken.Cancel))
            state = after(game, state, (seat, next(moves)))
        return state

    def rule(dice):
        throws = ()
        while reached(throws).contest(me):
            # Turning both signs alike changes nothing in these games, so after the first test only one hand is rolled.
            throws += ((SIGNS[dice.roll(3) - 1], "rock" if throws else SIGNS[dice.roll(3) - 1]),)
        contest = reached(throws).latest(me)
        return "mistaken" if contest.ending == "mistaken overbid" else contest.outcome(me)

    return rule


class TestJanken(Conformance):
    game = janken.Game
    house_rules = (Margin, Dogged)
    said_aloud = (janken.AbilityRetest, janken.Cancel)
    more_rulings = ({"retests": "each", "retest_draws": True},)

    def odds_cases(self, game):
        for (me, them), theirs in product((("Jane", "John"), ("John", "Jane")), (2, 3, 4)):
            first = me == "Jane"

            def opening(mine, other, first=first):
                return challenge(game, *((mine, other) if first else (other, mine)))

            for my_retests, their_retests in product((0, 1), repeat=2):
                state = opening((3, my_retests, False), (theirs, their_retests, False))
                yield (
                    janken.odds(3, theirs, my_retests, their_retests, challenger=first, game=game),
                    fought_out(game, state, me),
                )

            state = opening((3, 1, True), (theirs, 2, True))
            standing = {2: "ahead", 3: "level", 4: "behind"}[theirs]
            outlook = janken.outlook(game.view(state, me), me, game=game)
            yield outlook.get(standing) or outlook[f"{standing} by 1"], fought_out(game, state, me)

            losing = (me, janken.Throw("rock")), (them, janken.Throw("paper"))
            lost = after(game, state, *losing)
            for option in janken.advice(game.view(lost, me), me, game=game).options:
                if option.kind != "overbid":
                    move = janken.AbilityRetest("Brawl") if option.kind == "ability" else janken.WillpowerRetest()
                    odds = option.odds.get(standing) or option.odds[f"{standing} by 1"]
                    yield odds, fought_out(game, after(game, lost, (me, move)), me)

            for mine, their_retests in ((1, 0), (5, 1)):
                belief = (theirs - 1, theirs)
                states = [opening((mine, 0, False), (count, their_retests, False)) for count in belief]
                rules = [fought_out(game, after(game, each, *losing, (me, janken.Overbid())), me) for each in states]
                odds = janken.overbid_odds(mine, belief, their_retests, challenger=first, game=game)
                yield odds, lambda dice, rules=rules: rules[dice.roll(2) - 1](dice)

        for difficulty, standing in ((2, "ahead"), (3, "level"), (4, "behind")):
            yield from self.static_cases(game, difficulty, standing)

    def static_cases(self, game, difficulty, standing):
        """Jane counts three traits, one of them a bonus where the table plays those, and can pay for one retest."""
        bonus = (1, "a crowbar") if game.bonus_traits else (0, "")
        table = Table(game, [character("Jane", 3 - bonus[0], {}, 1).as_player(), "John"])
        table.gm.play(janken.StaticChallenge("Jane", "physical", difficulty))
        table["Jane"].play(janken.Bid("Ja-a", *bonus))

        def rule(dice, state=table.state):
            while state.contest("Jane"):
                moves = (move for move in game.moves(state, "Jane") if not isinstance(move, janken.Overbid))
                state = game.play(state, "Jane", next(moves), dice).state
            return state.latest("Jane").outcome("Jane")

        outlook = janken.outlook(table["Jane"].view, "Jane", game=game)
        yield outlook.get(standing) or outlook[f"{standing} by 1"], rule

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
        busy = [key for contest in state.under_way for key in contest.players]
        assert len(busy) == len(set(busy))
        assert len(state.contests) <= len(state.seats)
        for contest in state.under_way:
            assert contest.asked
            assert not state.is_computer(contest.asked[0])
            assert contest.private == game.private
            for key in contest.bids:
                assert Counter(contest.staked(key)) <= Counter(state.sheets[key].traits(contest.category))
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
                traits = (*character.traits(contest.category), *contest.staked(key))
                character = replace(character, **{contest.category: traits})
            sheets[key] = sheet if key == seat else Sheet(character)
        contests = tuple(
            replace(each, sealed={key: sign if key == seat else rng.choice(SIGNS) for key, sign in each.sealed.items()})
            for each in state.contests
        )
        if seat != state.gm:
            contests = tuple(
                replace(
                    each, action="Other stakes", counts=dict.fromkeys(each.sides, 9), category=rng.choice(CATEGORIES)
                )
                if each.private and seat not in each.sides
                else replace(each, difficulty=rng.randint(1, 9) * each.is_static)
                for each in contests
            )
        return replace(state, sheets=sheets, contests=contests)
