"""The reward and punish sequencer."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from kit.core import MOST_DICE, Move, TooLarge, figures, in_dice, percent, whole_number
from kit.core.dice import NoDice
from kit.core.html import Html, h
from kit.games.tqb.chances import charted, curve, curve_lines, odds
from kit.games.tqb.examples import sample
from kit.games.tqb.rules.game import Game
from kit.games.tqb.rules.moves import Amend, Announce, HandTurn, Pass, Punish, Reward, Roll, SetMotifs, Share
from kit.games.tqb.rules.state import State
from kit.games.tqb.widgets import ring
from kit.table import Entry, Seat, Table
from kit.ui import (
    Board,
    Chart,
    Column,
    Fold,
    Form,
    Moment,
    MoveButton,
    Number,
    OddsBar,
    Panel,
    Picks,
    Roller,
    Row,
    Select,
    Split,
    Stepper,
    Text,
    reset,
    show,
)
from kit.ui.odds_bar import NO_ODDS, figure

MOST_MARKS = 40
"""Places on the slider whose chart is sent ahead."""
_STEPS = {"announce": "announces an action", "circuit": "decides", "roll": "rolls", "share": "names the harmed"}


class RewardSequencer(Panel):
    """The seats round a table, which reward or punish an action in turn before it is rolled.

    >>> sequencer = RewardSequencer(dice=5, bare=True)
    ... sequencer.chances["victory"]

    `table` is a table to play on one screen, or one of its seats. Without it you get a practice table under the
    rules in `game`, and `dice` starts that at a roll of so many dice. `bare=True` shows only the seats, the controls
    and the odds.

    `value` is the number of dice chosen. `chances` is the odds of the coming roll, or None if no roll is coming.
    """

    game_type = Game
    title = "Reward or punish"
    sample = staticmethod(sample)
    styles = (Path(__file__).with_name("tqb.css"),)

    def __init__(
        self,
        table: Table | Seat | None = None,
        *,
        dice: int | None = None,
        bare: bool = False,
        game: Game | None = None,
        **traits: Any,
    ) -> None:
        if dice is not None:
            traits.setdefault("value", dice)
        super().__init__(table, bare=bare, game=game, start={"dice": dice}, **traits)

    def build(self) -> Iterable[Any]:
        self._asked: object = None
        self._sent_ahead: object = None
        self._pools: dict[str, int] = {}
        self._before: dict[str, int] = {}
        self.ring, self.motifs, self.result, self.split = Board(), Board(), Board(), Board()
        self.ring.add_class("tq-table")
        self.result.add_class("tq-result")
        self.action = Text("What does your character do?", hint="Type it, or just say it aloud")
        self.announce = MoveButton(self, "Announce", lambda: Announce(self.action.value), "primary")
        self.dice = Stepper("Dice", 1, 20)
        self.reward = MoveButton(self, "Reward", lambda: Reward(self.dice.value), "primary")
        self.punish = MoveButton(self, "Punish", lambda: Punish(self.dice.value), "danger")
        self.decline = MoveButton(self, "Pass", Pass)
        self.roller = Roller(self, "Roll", lambda: Roll(self.dice.value))
        self.harmed = Picks("Whose characters were harmed?")
        self.share = MoveButton(self, "Share the dice", lambda: Share(self.harmed.value), "primary")
        self.odds = OddsBar()
        self.chart = Chart("The chance of each result, by the number of dice rolled", odds=True)
        self.motif_form = Fold("Edit motifs", self._build_motifs, self.refresh)
        self.gm_tools = Fold("GM: hand on the turn, or amend", self._build_tools, self.refresh)
        self.inputs(self.dice, self.harmed)
        self._announcing = Form(self.action, self.announce)
        self._deciding = Row(self.reward, self.punish, self.decline, cls="pk-buttons")
        self._sharing = Column(self.harmed, self.split, self.share)
        steps = (self._announcing, self.dice, self._deciding, self.roller, self._sharing)
        folds, self._whose_move = Column(self.motif_form, self.gm_tools, cls="pk-folds"), Board()
        for part in (self.motifs, folds):
            show(part, not self.bare)
        controls = Column(self.result, self._whose_move, *steps, self.odds, self.chart, folds)
        return [Split(Column(self.ring, self.motifs), controls)]

    def status(self, view: State) -> str:
        return f"{view.name(self.table.waiting[0])} {_STEPS[view.phase]}"

    @staticmethod
    def moment_of(entry: Entry, game: Game) -> Moment | None:
        return ring.moment(entry)

    def read_value(self) -> int:
        return int(self.dice.value)

    def write_value(self, value: Any) -> None:
        self.dice.value = whole_number(value, "The number of dice", 0, 10**6)

    def moved(self) -> None:
        view = self.seat.view
        if view.pools != self._pools:
            self._before, self._pools, self._flight = self._pools, view.pools, len(self.table.log)
        if self._asked != (asked := (view.phase, self.table.waiting, self.playing)):
            self._asked = asked
            reset(self.dice, self.harmed, self.action, self.roller)

    def draw(self, view: State) -> None:
        self.ring.draw(ring.table_top(view, self._before, self._flight, self.screen.nearest))
        self.result.draw(ring.last_roll(self.game, view))
        self.motifs.draw(ring.motifs(view))
        if show(self._whose_move, self.bare):
            self._whose_move.draw(h("p.pk-muted", self.status(view), role="status"))
        held = min(view.pools[view.actor], MOST_DICE)
        deciding, rolling = self.check(Pass()) is None, self.check(Roll(1)) is None
        show(self._announcing, self.check(Announce()) is None)
        show(self.dice, deciding or rolling)
        self.dice.limit(1, held if rolling else max(held, view.pools.get(self.playing or "", 0)))
        dice, wrong = self.dice.value, self.dice.refusal

        if show(self._deciding, deciding):
            self.reward.offer("Reward" if wrong else f"Reward {dice}")
            self.punish.offer("Punish" if wrong else f"Punish {dice}")
        self.roller.offer("Roll" if wrong else f"Roll {in_dice(dice)}", rolling)
        if show(self._sharing, self.check(Share()) is None):
            self.harmed.offer((view.name(key), key) for key in view.keys if self.check(Share((key,))) is None)
            self.split.draw(h("p.pk-note.pk-good", self._after(Share(self.harmed.value)).lines[0].text))
        if show(self.odds, view.phase in ("circuit", "roll") and held and self.game.show_odds and not wrong):
            with self.odds.attempt():
                self._draw_odds(view, held, deciding, rolling)
        most = charted(held, self.game) if rolling and self.game.show_odds and not self.bare else 0
        if show(self.chart, most):
            chart = partial(figures.figure, curve_lines(most, self.game), x="Dice rolled", percent=True, height=220)
            self.chart.draw(chart(mark=None if wrong or dice > most else dice))
            if self._sent_ahead != (marks := (self.game, most, bool(wrong))):
                self._sent_ahead, near = marks, range(1, min(most, MOST_MARKS) + 1)
                self.chart.ahead([self.dice], (((each,), chart(mark=each)) for each in near if not wrong))
        if show(self.motif_form, self.playing is not None) and self.motif_form.is_open:
            self._draw_motifs(view)
        if show(self.gm_tools, self.is_gm) and self.gm_tools.is_open:
            for choice in (self.to, self.giver, self.taker):
                choice.offer((seat.name, seat.key) for seat in view.seats)

    def _after(self, move: Move) -> Any:
        """What a move that rolls nothing would do. Nothing here is secret, so a view is the whole state."""
        return self.game.play(self.seat.view, self.playing, move, NoDice())

    def _draw_odds(self, view: State, held: int, deciding: bool, rolling: bool) -> None:
        dice, actor = self.dice.value, view.name(view.actor)
        if rolling:
            caption = f"Rolling {in_dice(dice)} keeps {view.pools[view.actor] - dice}:"
            advice = [] if self.bare else self._spending(dice, held)
            self.odds.update(odds(dice, game=self.game), advice, caption=caption)
        else:
            effects = deciding and not self.bare and self._effects(view, dice)
            caption = f"If {actor} rolls all {in_dice(held)}:"
            try:
                self.odds.update(odds(held, game=self.game), effects, caption=caption)
            except TooLarge:
                self.odds.draw(h("div.pk-odds", h("p.pk-muted", NO_ODDS), effects))

    def _effects(self, view: State, dice: int) -> list[Html]:
        """What each verdict would leave the actor: the chances in one line, and anything graver in words."""
        actor, chances, notes = view.name(view.actor), {}, []
        for move in (each for each in (Reward(dice), Punish(dice)) if not self.check(each)):
            step, kind = self._after(move), type(move).__name__
            if left := min(step.state.pools[view.actor], MOST_DICE):
                try:
                    chances[kind.lower()] = odds(left, game=self.game)
                except TooLarge:
                    notes.append(f"{kind}ing {dice} leaves {actor} {in_dice(left)}.")
            else:
                end = "fails at once" if step.outcome == "failed" else "fails unless someone rewards"
                notes.append(f"{kind}ing {dice} takes the last die from {actor}: the action {end}.")
        line = ", ".join(f"{kind} {percent(after['victory'])}" for kind, after in chances.items())
        return [
            *(h("p.pk-note", note) for note in notes),
            *[figure(f"Victory: {line}", *chances.values())] * bool(line),
        ]

    def _spending(self, dice: int, held: int) -> list[Html]:
        advice = []
        if dice < held:
            with suppress(TooLarge):
                more = odds(dice + 1, game=self.game)
                chances = ", ".join(f"{name} {percent(more[name])}" for name in ("victory", "defeat"))
                advice.append(figure(f"One more: {chances}", more))
        if charted(held, self.game) < held:
            return advice
        wins = curve(held, game=self.game)["victory"]
        best = wins.index(max(wins)) + 1
        if best != dice:
            text = f"Your best chance of victory is {percent(wins[best - 1])}, with {in_dice(best)}."
            advice.append(figure(text, odds(best, game=self.game)))
        return advice

    def _build_motifs(self) -> Any:
        self.whose, self.text = Select("For"), Text("Motifs", hint="Never takes the stairs")
        self.whose.observe(lambda _: reset(self.text), "value")
        self.inputs(self.whose)
        self.save_motifs = MoveButton(
            self,
            "Save motifs",
            lambda: SetMotifs(self.text.value, self.whose.value or None),
            by_gm=True,
            then=lambda: reset(self.text),
        )
        return Form(self.whose, self.text, self.save_motifs)

    def _draw_motifs(self, view: State) -> None:
        options = [*((seat.name, seat.key) for seat in view.seats), ("The game", "")]
        allowed = [each for each in options if self.check(SetMotifs("", each[1] or None), by_gm=True) is None]
        # Half-written motifs stay with their character as the turn goes round.
        self.whose.entered |= self.text.entered
        self.whose.offer(allowed, None if self.whose.entered else self.playing)
        self.text.prefill(view.motifs.get(self.whose.value, view.game_motifs))

    def _build_tools(self) -> Any:
        self.to, self.giver, self.taker = Select("Next to act"), Select("From"), Select("To")
        self.moving = Number("Dice to move", 1)
        self.hand = MoveButton(
            self, "Hand on the turn", lambda: HandTurn(self.to.value), by_gm=True, then=lambda: reset(self.to)
        )
        self.amend = MoveButton(
            self,
            "Amend",
            lambda: Amend(self.giver.value, self.taker.value, self.moving.value),
            by_gm=True,
            then=lambda: reset(self.giver, self.taker, self.moving),
        )
        return Column(Form(self.to, self.hand), Form(self.giver, self.taker, self.moving, self.amend))
