from collections import Counter
from itertools import product

from kit import Table
from kit.games import plotlights
from kit.games.plotlights import FOES
from kit.games.plotlights.rules.words import KINDS
from tests.conformance.suite import NAMES, Conformance, count_every_roll
from tests.games.plotlights.house_rules import Heroic, SecondChance, Thrifty


class Meddling(plotlights.Game, frozen=True, kw_only=True):
    """Proposes the moves that no bot should want, too."""

    name = "plotlights-meddling"

    def moves(self, state, seat):
        yield from super().moves(state, seat)
        if seat != state.gm:
            yield from (plotlights.Call(), plotlights.Call(roll="confirm"), plotlights.CallOff())
            yield plotlights.Pick(["hearts", "Kings", "clubs", "7"][state.called % 4])
        elif state.called % 3 == 0:
            yield from (plotlights.Collect(), plotlights.Suspend(), plotlights.EndCombat())
            yield plotlights.ChangeOrder((FOES, *reversed(state.ring)))
            yield plotlights.Amend(state.cards[0].face, state.ring[-1], "passable")


class TestPlotlights(Conformance):
    game = plotlights.Game
    moves = 60
    house_rules = (Heroic, Thrifty, SecondChance)

    def odds_cases(self, game):
        table = Table(game, ["A", "B", "C"])
        table.gm.play(plotlights.StartCombat())
        for giver in "BC":
            table[giver].play(plotlights.Give("A"))
        state = table.state
        for kind, target in product(KINDS, (3, 15, 25)):

            def rolling(cards, kind=kind, target=target):
                return lambda dice: game.play(state, "A", plotlights.Roll(cards, kind, target, 2), dice).outcome

            counts = game.spendable(state, "A", kind)
            for cards in counts:
                yield plotlights.odds(target, 2, cards, kind, game=game), rolling(cards)
            none, most = (count_every_roll(rolling(cards)).get("success", 0) for cards in (0, counts[-1]))
            assert plotlights.worth(target, 2, 0, kind, more=counts[-1], game=game) == most - none

        cards = game.spendable(state, "A", "save")[-1]
        for edge in ("advantage", "disadvantage"):
            move = plotlights.Roll(cards, "save", 15, 2, edge)
            # Rolling a fumble again makes 160,000 ways, which are sampled.
            yield (
                plotlights.odds(15, 2, cards, "save", edge=edge, game=game),
                lambda dice, move=move: game.play(state, "A", move, dice).outcome,
                0.03 * isinstance(game, SecondChance),
            )

    def table(self, game, rng, **options):
        names = NAMES[: rng.randint(self.least_players, len(NAMES))]
        return Table(game, names, gm=rng.choice([None, *names]), seed=rng.randrange(1000), **options)

    def check_state(self, game, state):
        assert Counter(card.owner for card in state.cards) == dict.fromkeys(state.ring, 2)
        assert len({card.face for card in state.cards}) == len(state.cards)
        holders = {card.holder for card in state.cards}
        assert holders == {""} or holders <= set(state.ring)
        if state.order:
            assert set(state.order) - {FOES} == set(state.ring)
            assert state.turn in state.order
        else:
            assert all(card.status != "spent" for card in state.cards)
        assert not state.waits_for_gm or state.turn in state.ring
        for key, roll in state.rolls.items():
            assert roll.on_turn == (key == state.turn)
            assert set(roll.given) <= {card.face for card in state.hand(key, "ready")}
            assert all(len(gift) % 2 for gift in roll.gifts.values())
            assert game.spendable(state, key, roll.terms.roll), "an open roll can always be made"

    def check_move(self, game, before, move, after):
        if not isinstance(move, plotlights.Pick):
            assert {card.face for card in after.cards} == {card.face for card in before.cards}


class TestPlotlightsWithMeddling(TestPlotlights):
    game = Meddling
