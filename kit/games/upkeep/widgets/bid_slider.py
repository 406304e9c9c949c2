"""The bid slider."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import traitlets
from msgspec.structs import asdict, replace

from kit.core import BadInput, Odds, listed, whole_number
from kit.core.html import h
from kit.games.upkeep.chances import Bidding, Spread, as_ways, spread
from kit.games.upkeep.examples import before_ante, sample
from kit.games.upkeep.rules.game import Game, must_be_played
from kit.games.upkeep.rules.moves import NextTurn, Roll, SetSheet
from kit.games.upkeep.rules.sheets import MOST_LEVEL, is_starter
from kit.games.upkeep.rules.state import State
from kit.games.upkeep.widgets import advice, drawing, forms
from kit.games.upkeep.widgets.chains import chains, offers
from kit.games.upkeep.widgets.ledger import History, ledger
from kit.games.upkeep.widgets.transfer import transfer
from kit.table import Entry, Seat, Table
from kit.ui import Chart, Moment, Panel, Stepper
from kit.ui.drafts import drafts_in

_CHART = "The chance of each result"
_SHEET, _LEDGER = "Edit the sheet", "Purse and history"


class UpkeepBidSlider(Panel):
    """Dice to move along their chains, for a Goal or against a Temptation, over a chart of the odds that money buys.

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

    def build(self) -> None:
        self._sliders: Sequence[Stepper] = ()
        self._last_bids = 0
        self._bidding: tuple[object, Bidding] | None = None
        self._charted: Spread | None = None
        self._sent_ahead: object = None
        self._rolled: tuple[int, tuple[str, ...]] = 0, ()
        self._as_before: dict[str, SetSheet] = {}
        self._held_roll: tuple[str, State] | None = None
        self._history = History(self.table)

    def status(self, view: State) -> str:
        if not view.yet_to_roll:
            return f"Turn {view.turn}: everyone has rolled"
        if self.playing in view.yet_to_roll:
            return f"Turn {view.turn}: {view.name(self.playing)} bids and rolls"
        return f"Turn {view.turn}: waiting for {listed(map(view.name, view.yet_to_roll))}"

    @staticmethod
    def moment_of(entry: Entry, game: Game) -> Moment | None:
        return drawing.moment(entry)

    def read_value(self) -> tuple[int, ...]:
        return tuple(slider.value for slider in self._sliders) or (0, 0)

    def write_value(self, value: Any) -> None:
        if not isinstance(value, Sequence) or len(value) != 2:
            raise BadInput("The value is a pair of Bids and Indulgences, such as (1, 0).")
        bought = [whole_number(each, "Each of Bids and Indulgences", 0, MOST_LEVEL) for each in value]
        for slider, steps in zip(self._sliders, bought, strict=False):
            slider.value = steps
        self._last_bids = -1

    def read_chances(self) -> Odds[Any, Any] | None:
        return self._charted.odds() if self._charted else None

    def next_seat(self) -> str | None:
        view, (turn, rolled) = self.screen.owner.view, self._rolled
        undone = (key for key in rolled if view.turn == turn and key in view.yet_to_roll and key in self.screen.held)
        held = self._held_roll
        self._hold_roll(view)
        if key := next(undone, None):
            return key
        return self.playing if self._held_roll else self._next_up(view) if held else super().next_seat()

    def _hold_roll(self, view: State) -> None:
        """A roll made here stays on screen until its player moves on, even if someone else starts the next turn."""
        key, (turn, rolled) = self.playing or "", self._rolled
        if self._moving and view.turn == turn and key in view.results and key not in rolled:
            self._held_roll = key, view
        elif self._held_roll:
            whose, then = self._held_roll
            if whose == key and view.turn == then.turn and key in view.results:
                self._held_roll = key, view
            elif self._moving or whose != key or view.turn != then.turn + 1 or key not in view.yet_to_roll:
                self._held_roll = None

    def _next_up(self, view: State) -> str | None:
        return next((key for key in view.yet_to_roll if key in self.screen.held), self.screen.home)

    def _move_on(self) -> None:
        self._held_roll = None
        self.playing = self._next_up(self.seat.view)

    @traitlets.observe("playing")
    def _turn_forms(self, _change: object) -> None:
        """A form for one character turns with the seat in play, unless it is half filled."""
        for title, label in ((_SHEET, "Sheet of"), (_LEDGER, "Purse of")):
            with suppress(KeyError):
                whose = self.control(label)
                if [each for _, each in drafts_in(self.control(title).content) if each.entered] == [whose]:
                    self.clear(whose)

    def _note_rolls(self, view: State) -> None:
        """Not in `moved`, which is given no view: a second reading could be of a later move."""
        self._rolled = view.turn, tuple(view.results)
        for key, result in view.results.items() if self._given else ():
            sheet = view.sheets[key]
            self._as_before[key] = SetSheet(**asdict(replace(sheet, purse=sheet.purse + result.spent)))

    def draw(self, view: State) -> Iterator[Any]:
        self._note_rolls(view)
        self._sliders, self._charted = (), None
        key = self.playing or ""
        if self._held_roll and self._held_roll[0] != key:
            self._held_roll = None
        shown = self._held_roll[1] if self._held_roll else view
        choosing, own = key in shown.yet_to_roll, key in shown.sheets and not self.screen.shared
        whose = key if choosing or own or self._held_roll else next(reversed(view.results), None) or view.yet_to_roll[0]
        left, right = self._choosing(view, key) if choosing else self._watching(shown, whose)
        result = self.board("result", drawing.roll(self.game, shown, whose))
        onward = self._onward(view, shown)
        # Each place has a button of its own, since a box is known by what it holds.
        place = "under the odds" if view.yet_to_roll else "under the result"
        next_turn = self.part(place, partial(self._next_turn, view, choosing or onward is not None))
        yield self.column(
            whose in shown.results and result, onward, not view.yet_to_roll and next_turn, cls="up-rolled"
        )
        # Apart from the folds, whose fields would lose the cursor when a button first appears above them.
        play = self.column(right, bool(view.yet_to_roll) and next_turn, not self.bare and self._party(view))
        folds = not self.bare and self.column(self._folds(view, key in view.yet_to_roll), cls="pk-folds")
        yield self.split(self.column(left), self.column(play, folds), cls="up-page")

    def _onward(self, view: State, shown: State) -> Any:
        """From a result to the next character that this screen has to roll for."""
        key = self._next_up(view)
        if self.playing not in shown.results or key not in view.yet_to_roll or key not in self.screen.held:
            return None
        label = f"Next: {view.name(key)}" if shown.turn == view.turn else f"On to turn {view.turn}"
        return self.button(label, self._move_on, "primary", key="Move on", cls="pk-move")

    # A seat that has yet to roll.

    def _choosing(self, view: State, key: str) -> tuple[list[Any], list[Any]]:
        """What goes in each half of the page."""
        game, sheet, turn = self.game, view.sheets[key], (view.turn, key)
        won = before_ante(game, *self._given)[1] if self._given else True
        ante = self.choice("The Ante", (("Won", True), ("Lost", False)), won, about=turn)
        opulent = self.toggle("Opulent turn", about=turn)
        can_pay = game.ante_payment(sheet) is not None
        asked = game, view, key, can_pay and ante.value, opulent.value
        if not self._bidding or self._bidding[0] != asked:
            self._bidding = asked, Bidding(*asked)
        bidding = self._bidding[1]
        bids, indulgences = self._sliders = self._sliders_for(bidding, turn)
        bought, valid = (bids.value, indulgences.value), not (bids.refusal or indulgences.refusal)
        # First, since the chart takes the browser longest.
        chart, odds = self._odds(view, key, bidding, valid)

        def roll() -> Roll:
            return Roll(ante_won=ante.value, bids=bids.value, indulgences=indulgences.value, opulent=opulent.value)

        roller = self.roller(
            advice.roll_label(bidding, bought) if valid else "Pay and roll", roll, key="Roll", about=turn
        )
        roller.faces.placeholder = "5 2"
        goal = not sheet.goal and self.text("Name a new Goal", about=turn)
        name_it = goal and self.move_button(
            "Set the Goal", lambda: SetSheet(goal=goal.value), goal, tone="primary", dim=False
        )
        carries = game.carries(opulent.value) and not self._given
        return [
            self.board("purse", drawing.purse(view.name(key), sheet)),
            self.form_row(goal, name_it, cls="up-naming"),
            self.row(can_pay and ante, not self._given and opulent, cls="up-ante"),
            valid and self._chains(bidding, bought),
            self.row([each for each in self._sliders if each.slider.max], cls="up-sliders"),
            valid and self.board("limits", advice.limits(bidding, bought, carries, not self._given)),
            chart,
        ], [roller, odds]

    def _chains(self, bidding: Bidding, bought: tuple[int, int]) -> Any:
        """A die that is moved sets its slider, which holds the choice."""
        up, down = (offers(self.taps, bidding, at, it.slider.max, it.enter) for at, it in enumerate(self._sliders))
        drawn = chains(bidding.game, bidding.sheet, bidding.dice(*bought), (up, down))
        return self.board("chain", drawn, on_drop=lambda _, place: self.taps.pressed(place))

    def _sliders_for(self, bidding: Bidding, turn: object) -> list[Stepper]:
        """They share a cap: the slider that was moved last has its way, and the other gives ground."""
        tops = [min(bidding.most, room) for room in bidding.game.room(*bidding.free)]
        bids, indulgences = sliders = [
            self.stepper(label, 0, top, about=(turn, top > 0))
            for label, top in zip(("Bids", "Indulge"), tops, strict=True)
        ]
        moved, other = (bids, indulgences) if bids.value != self._last_bids else (indulgences, bids)
        if moved.value + other.value > bidding.most:
            # By way of its limit, so that the panel says so when someone else's move is the cause.
            other.limit(0, bidding.most - moved.value)
            other.limit(0, tops[sliders.index(other)])
        for slider in sliders:
            slider.entered |= bool(slider.value)
        self._last_bids = bids.value
        return sliders

    # A screen with nothing to choose.

    def _watching(self, view: State, key: str) -> tuple[list[Any], list[Any]]:
        """The dice and the odds that someone faced, or starts from."""
        sheet, result = view.sheets[key], view.results.get(key)
        who = h("p", h("b", view.name(key)), h("span.pk-muted", " · as rolled" if result else " · before the Ante"))
        chain = chains(self.game, sheet, _dice_of(view, key))
        chart, odds = self._odds(view, key)
        return [self.board("purse", who), self.board("chain", chain), chart], [odds]

    def _watched_roll(self, view: State, key: str) -> Spread:
        game, dice = self.game, _dice_of(view, key)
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

    # On every screen.

    def _odds(self, view: State, key: str, bidding: Bidding | None = None, valid: bool = True) -> tuple[Any, Any]:
        """The chart and the bar. Odds that cannot be given leave a sentence, and play goes on."""
        bought, rolled = self.read_value(), view.results[key].difference if key in view.results else None
        roll = refusal = None
        if self.game.show_odds and valid:
            try:
                roll = bidding.spread(*bought) if bidding else self._watched_roll(view, key)
            except BadInput as error:
                refusal = drawing.no_odds(error)
        figure = roll and drawing.distribution(roll, _free_roll(bidding), view.bands, rolled)
        chart = self.chart(_CHART, figure, odds=True, key="chart", cls="up-chart")
        if roll is None:
            self._send_ahead(chart, view, None)
            return None, refusal and self.odds_bar(None, refusal)
        self._charted = roll
        better = bidding and not self.bare and advice.better_purchases(bidding, bought)
        caption = "" if bidding else f"The odds for {view.name(key)}"
        bar = self.odds_bar(roll.in_bands(), drawing.band_figures(roll, view.bands), better, caption=caption)
        self._send_ahead(chart, view, bidding)
        return chart, bar

    def _send_ahead(self, chart: Chart, view: State, bidding: Bidding | None) -> None:
        """The chart for each purchase, so that the page can follow a slider without waiting for Python."""
        wanted = bidding and (bidding.most, bidding if bidding.played else (bidding.game, bidding.free), view.bands)
        if self._sent_ahead == wanted:
            return
        self._sent_ahead = wanted

        def charts(bidding: Bidding) -> Iterator[tuple[tuple[int, ...], Any]]:
            free = _free_roll(bidding)
            for bought in sorted(product(*(range(each.slider.max + 1) for each in self._sliders)), key=sum):
                if sum(bought) <= bidding.most:
                    with suppress(BadInput):
                        yield bought, drawing.distribution(bidding.spread(*bought), free, view.bands)

        chart.ahead(self._sliders, charts(bidding) if bidding and bidding.most else ())

    def _next_turn(self, view: State, has_a_roll: bool) -> Iterator[Any]:
        owner = self.screen.owner.key
        allowed = owner is not None and not self.game.check(view, owner, NextTurn())
        late = listed(map(view.name, view.yet_to_roll)) if len(view.yet_to_roll) < 3 else "the rest"
        # With no heading or party table, a bare slider must itself say what its next roll is waiting for.
        if self.bare and late and not has_a_roll:
            yield self.board("waiting", h("p.pk-muted", self.status(view), role="status"))
        if (not has_a_roll and (allowed or self.playing in view.results)) if self.bare else allowed:
            label = f"Start the next turn without {late}" if late and allowed else "Start the next turn"
            yield self.move_button(
                "Roll again" if self._given and not late else label,
                NextTurn,
                tone="quiet" if late else "primary",
                key="Next turn",
                by_gm=True,
                then=self._start_again,
                warn=self._left_out,
            )

    def _start_again(self) -> None:
        """A slider made from plain numbers gets back the dice and the purse that it rolled with."""
        for key, move in self._as_before.items():
            if not self.check(move, seat=key):
                self.play(move, seat=key)

    def _left_out(self) -> str | None:
        view = self.seat.view
        late = listed(map(view.name, view.yet_to_roll))
        return f"{late} will not get to roll in turn {view.turn}." if late else None

    def _party(self, view: State) -> Iterator[Any]:
        key = self.playing or ""
        if key in view.yet_to_roll and view.turn == 1 and is_starter(view.sheets[key]):
            yield self.board("starter", h("p.pk-muted", f"These are starter figures: set your own under {_SHEET}."))
        yield self.board("party", drawing.party(view))

    def _folds(self, view: State, choosing: bool) -> Iterator[Any]:
        if choosing and self._bidding and self.game.show_odds:
            yield self.fold("What money buys", partial(advice.price_list, self, self._bidding[1]))
        # Asked for even while hidden, so that a half-edited sheet outlasts a roll.
        sheet = self.fold(_SHEET, partial(forms.sheet, self, view))
        yield (choosing or self.is_gm) and sheet
        yield self.fold(_LEDGER, partial(ledger, self, view, self._history))
        if self.playing is not None:
            yield self.fold("Download or bring in sheets", partial(transfer, self, view))
        if self.is_gm:
            yield self.fold("GM: change the dice chain", partial(forms.chain, self))
            yield self.fold("GM: name bands of results", partial(forms.bands, self, view))


def _dice_of(view: State, key: str) -> tuple[int, int]:
    dice = view.results.get(key) or view.sheets[key]
    return dice.goal_die, dice.temptation_die


def _free_roll(bidding: Bidding | None) -> Spread | None:
    with suppress(BadInput):
        return bidding.spread(0, 0) if bidding else None
    return None
