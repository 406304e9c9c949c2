"""The bid slider."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from kit.core import BadInput, Odds, listed, percent, whole_number
from kit.core.html import Html, h
from kit.games.upkeep.chances import SIDES, Bidding, Spread, as_ways, spread
from kit.games.upkeep.examples import before_ante, sample
from kit.games.upkeep.rules.game import Game, must_be_played
from kit.games.upkeep.rules.moves import NextTurn, Roll, SetSheet
from kit.games.upkeep.rules.sheets import MOST_LEVEL, is_starter
from kit.games.upkeep.rules.state import State
from kit.games.upkeep.rules.words import money, purchase
from kit.games.upkeep.widgets import drawing
from kit.games.upkeep.widgets.carrying import Carrying
from kit.games.upkeep.widgets.forms import BandsForm, ChainForm, PriceList, SheetForm
from kit.games.upkeep.widgets.ledger import Ledger
from kit.table import Entry, Seat, Table
from kit.ui import (
    Board,
    Chart,
    Choice,
    Column,
    Fold,
    Form,
    Moment,
    MoveButton,
    OddsBar,
    Panel,
    Roller,
    Row,
    Split,
    Stepper,
    Text,
    Toggle,
    reset,
    show,
)
from kit.ui.controls import set_class
from kit.ui.odds_bar import figure


class UpkeepBidSlider(Panel):
    """Sliders that spend money on a Goal or against a Temptation, over a chart of the odds that it buys.

    >>> slider = UpkeepBidSlider(goal=8, temptation=6, bare=True)
    >>> slider.chances.mean
    Fraction(1, 1)

    `table` is a table to play on one screen, or one of its seats. Without it you get a practice table under the
    rules in `game`. `goal` and `temptation` give that table one character, whose dice have these sides after the
    Ante. `bare=True` shows only the controls and their picture.

    `value` is the pair (bids, indulgences), and `chances` is the odds of each result on the chart.
    """

    game_type = Game
    title = "Upkeep"
    sample = staticmethod(sample)
    styles = (Path(__file__).with_name("upkeep.css"),)

    def __init__(
        self,
        table: Table | Seat | None = None,
        *,
        goal: int | None = None,
        temptation: int | None = None,
        bare: bool = False,
        game: Game | None = None,
        **traits: Any,
    ) -> None:
        self._given = None if goal is None and temptation is None else (goal, temptation)
        super().__init__(table, bare=bare, game=game, start={"goal": goal, "temptation": temptation}, **traits)

    def build(self) -> Iterable[Any]:
        self._charted: Spread | None = None
        self._bidding: tuple[object, Bidding] | None = None
        self._as_before: dict[str, SetSheet] = {}
        self._asked: object = None
        self._rolled: tuple[int, tuple[str, ...]] = 0, ()
        self._bids = 0
        self.purse, self.chain, self.limits, self.result, self.party = Board(), Board(), Board(), Board(), Board()
        self.goal = Text("Name a new Goal")
        self.name_goal = MoveButton(
            self, "Set the Goal", lambda: SetSheet(goal=self.goal.value), "primary", then=lambda: reset(self.goal)
        )
        won = before_ante(self.game, *self._given)[1] if self._given else True
        self.ante, self.opulent = Choice("The Ante", (("Won", True), ("Lost", False)), won), Toggle("Opulent turn")
        show(self.opulent, not self._given)
        self.bids, self.indulgences = Stepper("Bids", 0, MOST_LEVEL), Stepper("Indulge", 0, MOST_LEVEL)
        self.chart = Chart("The chance of each result", odds=True).add_class("up-chart")
        self._sent_ahead: object = None
        self.odds = OddsBar()
        self.roller = Roller(self, "Roll", self._roll)
        self.roller.faces.placeholder = "5 2"
        self.next_turn = MoveButton(
            self, "Start the next turn", NextTurn, by_gm=True, then=self._start_again, warn=self._left_out
        )
        self.prices = Fold("What money buys", lambda: PriceList(self, self._choose), self.refresh)
        self.sheet = Fold("Edit the sheet", lambda: SheetForm(self), self.refresh)
        self.ledger = Fold("Purse and history", lambda: Ledger(self), self.refresh)
        self.carrying = Fold("Download or bring in sheets", lambda: Carrying(self), self.refresh)
        self.chains = Fold("GM: change the dice chain", lambda: ChainForm(self), self.refresh)
        self.bands = Fold("GM: name bands of results", lambda: BandsForm(self), self.refresh)
        self.inputs(self.ante, self.opulent, self.bids, self.indulgences)

        self._naming = Form(self.goal, self.name_goal, cls="up-naming")
        self._choices = Column(Row(self.ante, self.opulent, cls="up-ante"), self.bids, self.indulgences, self.limits)
        folds = Column(self.prices, self.sheet, self.ledger, self.carrying, self.chains, self.bands, cls="pk-folds")
        choosing = Column(self.purse, self._naming, self._choices, self.chain, self.chart)
        self._waiting, self.starter = Board(), Board()
        after = self.result, self._waiting, self.next_turn, self.starter, self.party, folds
        rolling = Column(self.roller, self.odds, *after)
        for part in (self.party, folds):
            show(part, not self.bare)
        return [Split(choosing, rolling, cls="up-page")]

    def status(self, view: State) -> str:
        if not view.yet_to_roll:
            return f"Turn {view.turn}: everyone has rolled"
        if self.playing in view.yet_to_roll:
            return f"Turn {view.turn}: {view.name(self.playing)} bids and rolls"
        return f"Turn {view.turn}: waiting for {listed(map(view.name, view.yet_to_roll))}"

    @staticmethod
    def moment_of(entry: Entry, game: Game) -> Moment | None:
        return drawing.moment(entry)

    def read_value(self) -> tuple[int, int]:
        return self.bids.value, self.indulgences.value

    def write_value(self, value: Any) -> None:
        if not isinstance(value, Sequence) or len(value) != 2:
            raise BadInput("The value is a pair of Bids and Indulgences, such as (1, 0).")
        bids, indulgences = (whole_number(each, "Each of Bids and Indulgences", 0, MOST_LEVEL) for each in value)
        self.bids.value, self.indulgences.value = bids, indulgences
        self._bids = -1

    def read_chances(self) -> Odds[Any, Any] | None:
        return self._charted.odds() if self._charted else None

    def next_seat(self) -> str | None:
        view, (turn, rolled) = self.screen.owner.view, self._rolled
        undone = (key for key in rolled if view.turn == turn and key in view.yet_to_roll and key in self.screen.held)
        return next(undone, None) or super().next_seat()

    def _follow_moves(self, view: State) -> None:
        """Not in `moved`, which is given no view: a second reading could be of a later move."""
        self._rolled = view.turn, tuple(view.results)
        for key, result in view.results.items() if self._given else ():
            sheet = view.sheets[key]
            self._as_before[key] = SetSheet(**asdict(replace(sheet, purse=sheet.purse + result.spent)))
        # Another player's roll leaves a half-made choice alone.
        if self._asked != (asked := (view.turn, self.playing, self.playing in view.results)):
            self._asked = asked
            reset(self._naming, self._choices, self.roller)

    def _start_again(self) -> None:
        """A slider made from plain numbers gets back the dice and the purse that it rolled with."""
        for key, move in self._as_before.items():
            if not self.check(move, seat=key):
                self.play(move, seat=key)

    def _left_out(self) -> str | None:
        view = self.seat.view
        late = listed(map(view.name, view.yet_to_roll))
        return f"{late} will not get to roll in turn {view.turn}." if late else None

    def _choose(self, bids: int, indulgences: int) -> None:
        self.value = bids, indulgences

    def _roll(self) -> Roll:
        bids, indulgences = self.read_value()
        return Roll(ante_won=self.ante.value, bids=bids, indulgences=indulgences, opulent=self.opulent.value)

    def draw(self, view: State) -> None:
        self._follow_moves(view)
        key = self.playing or ""
        choosing = key in view.yet_to_roll
        newest = next(reversed(view.results), None)
        own = key in view.sheets and not self.screen.shared
        # A phone with several characters turns to the next at once, and must still show the last one's roll.
        held = self.screen.held
        mine = key if key in view.results else next((each for each in reversed(view.results) if each in held), None)
        self.result.draw(drawing.roll(self.game, view, mine if own else newest))
        self.party.draw(drawing.party(view))
        starter = choosing and view.turn == 1 and is_starter(view.sheets[key]) and not self.bare
        self.starter.draw(starter and h("p.pk-muted", "These are starter figures: set your own under Edit the sheet."))
        show(self._choices, choosing)
        show(self._naming, choosing and not view.sheets[key].goal)
        if choosing:
            self._draw_choice(view, key)
        else:
            show(self.roller, False)
            self._send_ahead(view, None)
            self._draw_watched(view, key if own else newest or view.yet_to_roll[0])
        for part in (self.chain, self.limits):
            show(part, not self._mistyped)
        self._offer_next_turn(view, choosing)
        show(self.prices, choosing and self.game.show_odds)
        for fold, offered in (
            (self.sheet, choosing or self.is_gm),
            (self.ledger, True),
            (self.carrying, self.playing is not None),
            (self.chains, self.is_gm),
            (self.bands, self.is_gm),
        ):
            if show(fold, offered) and fold.is_open:
                fold.content.draw(view)

    def _offer_next_turn(self, view: State, choosing: bool) -> None:
        owner = self.screen.owner.key
        allowed = owner is not None and not self.game.check(view, owner, NextTurn())
        late = listed(map(view.name, view.yet_to_roll)) if len(view.yet_to_roll) < 3 else "the rest"
        label = f"Start the next turn without {late}" if late and allowed else "Start the next turn"
        # With no heading or party table, a bare slider must itself say what its next roll is waiting for.
        if show(self._waiting, self.bare and late and not choosing):
            self._waiting.draw(h("p.pk-muted", self.status(view), role="status"))
        offered = not choosing and (allowed or self.playing in view.results) if self.bare else allowed
        self.next_turn.offer("Roll again" if self._given and not late else label, offered)
        set_class(self.next_turn, "pk-primary", not late)
        set_class(self.next_turn, "pk-quiet", late)

    @property
    def _mistyped(self) -> bool:
        return bool(self.bids.refusal or self.indulgences.refusal)

    def _share_the_cap(self, bidding: Bidding) -> None:
        """The slider that was moved last has its way, and the other gives ground."""
        most = bidding.most
        tops = {
            slider: min(most, room)
            for slider, room in zip((self.bids, self.indulgences), bidding.game.room(*bidding.free), strict=True)
        }
        for slider, top in tops.items():
            slider.limit(0, top)
            if not show(slider, top):
                reset(slider)
        moved, other = (self.bids, self.indulgences) if self.bids.value != self._bids else (self.indulgences, self.bids)
        if moved.value + other.value > most:
            # By way of its limit, so that the panel says so when someone else's move is the cause.
            other.limit(0, most - moved.value)
            other.limit(0, tops[other])
        for slider in tops:
            slider.entered |= bool(slider.value)
        self._bids = self.bids.value

    def _draw_choice(self, view: State, key: str) -> None:
        game, sheet = self.game, view.sheets[key]
        won = show(self.ante, game.ante_payment(sheet) is not None) and self.ante.value
        asked = game, view, key, won, self.opulent.value
        if not self._bidding or self._bidding[0] != asked:
            self._bidding = asked, Bidding(*asked)
        bidding = self._bidding[1]
        self._share_the_cap(bidding)
        bought = self.read_value()
        # First, since the chart takes the browser longest.
        with self._showing_odds() as shown:
            if shown:
                advice = None if self.bare else self._advice(bidding)
                self._draw_odds(view, bidding.spread(*bought), _free_roll(bidding), advice)
        self._send_ahead(view, bidding)
        if game.show_odds and self.prices.is_open:
            self.prices.content.draw(bidding)
        facts = f"level {sheet.level} · Ante {money(sheet.ante)} · purse {money(sheet.purse)}"
        self.purse.draw(h("p.up-purse", h("b", view.name(key)), h("span.pk-muted", f" · {facts}")))
        self.limits.draw(self._limits(bidding))
        self.chain.draw(drawing.chain(game, sheet, bidding.dice(*bought)))
        if (cost := bidding.price(*bought)) is None or self._mistyped:
            self.roller.offer("Pay and roll")
        else:
            cost += bidding.ante or 0
            self.roller.offer(f"Pay {money(cost)} and roll" if cost else "Roll, spending nothing")

    def _send_ahead(self, view: State, bidding: Bidding | None) -> None:
        """The chart for each purchase, so that the page can follow a slider without waiting for Python."""
        most = bidding.most if bidding and self._charted else 0
        depends = bidding and (bidding if bidding.played else (bidding.game, bidding.free))
        if self._sent_ahead == (wanted := (most, depends, view.bands)):
            return
        self._sent_ahead, tops = wanted, (self.bids.slider.max, self.indulgences.slider.max)

        def charts(bidding: Bidding) -> Iterator[tuple[tuple[int, ...], Any]]:
            free = _free_roll(bidding)
            for bought in sorted(product(*(range(top + 1) for top in tops)), key=sum):
                if sum(bought) <= most:
                    with suppress(BadInput):
                        yield bought, drawing.distribution(bidding.spread(*bought), free, view.bands)

        self.chart.ahead((self.bids, self.indulgences), charts(bidding) if bidding and most else ())

    def _limits(self, bidding: Bidding) -> list[Html]:
        """What is spent, and in the rules' own words why a slider goes no further."""
        (bids, indulgences), game, sheet, ante = self.read_value(), bidding.game, bidding.sheet, bidding.ante
        cost = bidding.price(bids, indulgences)
        notes = [f"Spending {money(cost)} leaves {money(sheet.purse - cost - (ante or 0))}."] if cost else []
        more = [bidding.move(bids + up, indulgences + 1 - up) for up in (1, 0)] if sheet.goal else []
        notes += dict.fromkeys(filter(None, (game.check(bidding.state, bidding.seat, move) for move in more)))
        if not notes:
            prices = {bidding.price(1, 0), bidding.price(0, 1)}
            price = drawing.price(prices.pop() if len(prices) == 1 else None)
            notes = [f"One step costs {price}, and up to {bidding.most} can be bought."]
        if ante != 0:
            notes.insert(
                0, f"The Ante takes {money(ante)}." if ante else "The purse cannot pay the Ante, so it is lost."
            )
        if game.carries(self.opulent.value) and sheet.goal and not self._given:
            notes.append(f"{sheet.goal} will be the next Temptation.")
        return [h("p.pk-muted.up-limits", " ".join(notes))]

    def _advice(self, bidding: Bidding) -> list[Html]:
        bought, advice = self.read_value(), []
        now = bidding.spread(*bought).chance(SIDES[0])
        with suppress(BadInput):
            for split in bidding.best():
                if split.steps - sum(bought) in (0, 1) and split.chance > now:
                    cost = bidding.price(split.bids, split.indulgences)
                    same = cost is not None and cost == bidding.price(*bought)
                    price = "the same price" if same else drawing.price(cost)
                    text = f"{purchase(split.bids, split.indulgences)}: {percent(split.chance)} ahead, for {price}."
                    advice.append(figure(text, bidding.spread(split.bids, split.indulgences).in_bands()))
        return advice

    def _draw_watched(self, view: State, key: str) -> None:
        """For a screen with nothing to choose: the odds that someone faced, or starts from."""
        sheet, result = view.sheets[key], view.results.get(key)
        dice = (result or sheet).goal_die, (result or sheet).temptation_die
        self.purse.draw(
            h("p", h("b", view.name(key)), h("span.pk-muted", " · as rolled" if result else " · before the Ante"))
        )
        self.chain.draw(drawing.chain(self.game, sheet, dice))
        with self._showing_odds() as shown:
            if shown:
                roll, caption = self._watched(view, key, dice), f"The odds for {view.name(key)}"
                self._draw_odds(view, roll, rolled=result.difference if result else None, caption=caption)

    def _watched(self, view: State, key: str, dice: tuple[int, int]) -> Spread:
        game = self.game
        if key not in view.results and must_be_played(game):
            raise BadInput(f"Under this house rule they may depend on what {view.name(key)} chooses.")
        if key not in view.results or type(game) is Game:
            return spread(game, *dice)
        # The state that it was rolled from is gone, and the house rule may have been edited since.
        rolls = (
            each for each in reversed(self.seat.log) if (each.kind, each.seat, each.undone) == ("Roll", key, False)
        )
        if not (entry := next(rolls, None)) or not entry.chances:
            raise BadInput("Those of this roll were not kept.")
        code = f"table.log[{entry.number - 1}].chances"
        return Spread(game, dice, as_ways(entry.chances), "Exact, as counted when it was rolled.", code)

    @contextmanager
    def _showing_odds(self) -> Iterator[bool]:
        """Odds that cannot be given end this block and leave a sentence, and play goes on."""
        self._charted = None
        try:
            yield show(self.odds, self.game.show_odds and not self._mistyped)
        except BadInput as refusal:
            self.odds.draw(drawing.no_odds(refusal))
        show(self.chart, self._charted)

    def _draw_odds(
        self,
        view: State,
        roll: Spread,
        free: Spread | None = None,
        advice: object = None,
        rolled: int | None = None,
        caption: str = "",
    ) -> None:
        self.chart.draw(drawing.distribution(roll, free, view.bands, rolled))
        self.odds.update(roll.in_bands(), drawing.band_figures(roll, view.bands), advice, caption=caption)
        self._charted = roll


def _free_roll(bidding: Bidding) -> Spread | None:
    with suppress(BadInput):
        return bidding.spread(0, 0)
    return None
