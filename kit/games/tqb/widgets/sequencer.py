"""The reward and punish sequencer."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from kit.core import MOST_DICE, BadInput, Move, TooLarge, figures, in_dice, percent, whole_number
from kit.core.html import Html, h
from kit.games.tqb.chances import Outlook, foreseen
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
    >>> sequencer.chances["victory"]
    Fraction(4651, 7776)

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
        self._outlook: Outlook | None = None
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
        return f"{view.name(self.game.waiting(view)[0])} {_STEPS[view.phase]}"

    @staticmethod
    def moment_of(entry: Entry, game: Game) -> Moment | None:
        return ring.moment(entry)

    def read_value(self) -> int:
        return int(self.dice.value)

    def write_value(self, value: Any) -> None:
        self.dice.value = whole_number(value, "The number of dice", 0, 10**6)

    def _follow_moves(self, view: State) -> Outlook:
        """Resets what was chosen for an earlier step. Not in `moved`, which is given no view."""
        if view.pools != self._pools:
            self._before, self._pools, self._flight = self._pools, view.pools, len(self.table.log)
        game = self.game
        if self._asked != (asked := (view.phase, game.waiting(view), self.playing)):
            self._asked = asked
            reset(self.dice, self.harmed, self.action, self.roller)
        if not self._outlook or (self._outlook.game, self._outlook.state) != (game, view):
            self._outlook = Outlook(game, view)
        return self._outlook

    def _may(self, view: State, move: Move, by_gm: bool = False) -> bool:
        """Asked of the view, which is the whole state, since the table may move on in the middle of a drawing."""
        key = self.mover(by_gm).key
        return key is not None and self.game.check(view, key, move) is None

    def draw(self, view: State) -> None:
        outlook = self._follow_moves(view)
        self.ring.draw(ring.table_top(view, self._before, self._flight, self.screen.own_place))
        self.result.draw(ring.last_roll(self.game, view))
        self.motifs.draw(ring.motifs(view))
        if show(self._whose_move, self.bare):
            self._whose_move.draw(h("p.pk-muted", self.status(view), role="status"))
        held = min(view.pools[view.actor], MOST_DICE)
        deciding, rolling = self._may(view, Pass()), self._may(view, Roll(1))
        show(self._announcing, self._may(view, Announce()))
        show(self.dice, deciding or rolling)
        self.dice.limit(1, held if rolling else max(held, view.pools.get(self.playing or "", 0)))
        dice, wrong = self.dice.value, self.dice.refusal

        if show(self._deciding, deciding):
            self.reward.offer("Reward" if wrong else f"Reward {dice}")
            self.punish.offer("Punish" if wrong else f"Punish {dice}")
        self.roller.offer("Roll" if wrong else f"Roll {in_dice(dice)}", rolling)
        if show(self._sharing, self._may(view, Share())):
            self.harmed.offer((view.name(key), key) for key in view.keys if self._may(view, Share((key,))))
            step = foreseen(self.game, view, self.playing or "", Share(self.harmed.value))
            self.split.draw(step and h("p.pk-note.pk-good", " ".join(line.text for line in step.lines)))
        if show(self.odds, view.phase in ("circuit", "roll") and held and self.game.show_odds and not wrong):
            self._draw_odds(outlook, deciding, rolling)
        most = len(outlook.curve["victory"]) if rolling and self.game.show_odds and not self.bare else 0
        if show(self.chart, most):
            chart = partial(figures.figure, outlook.lines, x="Dice rolled", percent=True, height=220)
            self.chart.draw(chart(mark=None if wrong or dice > most else dice))
            if self._sent_ahead != (marks := (outlook.lines, bool(wrong))):
                self._sent_ahead, near = marks, range(1, min(most, MOST_MARKS) + 1)
                self.chart.ahead([self.dice], (((each,), chart(mark=each)) for each in near if not wrong))
        if show(self.motif_form, self.playing is not None) and self.motif_form.is_open:
            self._draw_motifs(view)
        if show(self.gm_tools, self.is_gm) and self.gm_tools.is_open:
            for choice in (self.to, self.giver, self.taker):
                choice.offer((seat.name, seat.key) for seat in view.seats)

    def _draw_odds(self, outlook: Outlook, deciding: bool, rolling: bool) -> None:
        view, dice, advice = outlook.state, self.dice.value, []
        if rolling:
            keeps = "" if outlook.played else f" keeps {view.pools[view.actor] - dice}"
            caption = f"Rolling {in_dice(dice)}{keeps}:"
        else:
            advice = self._effects(view, dice) if deciding and not self.bare else []
            dice, first = outlook.held, "the rest pass and " if outlook.played and view.deciding else ""
            caption = f"If {first}{view.name(view.actor)} rolls all {in_dice(dice)}:"
        try:
            chances = outlook.odds(dice)
        except BadInput as refusal:
            why = NO_ODDS if isinstance(refusal, TooLarge) else f"No odds here. {refusal}"
            self.odds.draw(h("div.pk-odds", h("p.pk-muted", why), advice))
            return
        self.odds.update(
            chances, self._spending(outlook, dice) if rolling and not self.bare else advice, caption=caption
        )

    def _effects(self, view: State, dice: int) -> list[Html]:
        """What each verdict would leave the actor: the chances in one line, and anything graver in words."""
        actor, chances, notes = view.name(view.actor), {}, []
        for move in (Reward(dice), Punish(dice)):
            if not (step := foreseen(self.game, view, self.playing or "", move)):
                continue
            kind, left = type(move).__name__, step.state.pools[view.actor]
            if not left:
                end = "fails at once" if step.outcome == "failed" else "fails unless someone rewards"
                notes.append(f"{kind}ing {dice} takes the last die from {actor}: the action {end}.")
                continue
            try:
                after = Outlook(self.game, step.state)
                chances[kind.lower()] = after.odds(after.held)
            except BadInput:
                notes.append(f"{kind}ing {dice} leaves {actor} {in_dice(left)}.")
        line = ", ".join(f"{kind} {percent(after['victory'])}" for kind, after in chances.items())
        return [
            *(h("p.pk-note", note) for note in notes),
            *([figure(f"Victory: {line}", *chances.values())] if line else []),
        ]

    def _spending(self, outlook: Outlook, dice: int) -> list[Html]:
        advice = []
        if dice < outlook.held:
            with suppress(BadInput):
                more = outlook.odds(dice + 1)
                chances = ", ".join(f"{name} {percent(more[name])}" for name in ("victory", "defeat"))
                advice.append(figure(f"One more: {chances}", more))
        wins = outlook.curve["victory"]
        if len(wins) == outlook.held and (best := wins.index(max(wins)) + 1) != dice:
            text = f"Your best chance of victory is {percent(wins[best - 1])}, with {in_dice(best)}."
            advice.append(figure(text, outlook.odds(best)))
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
        allowed = [each for each in options if self._may(view, SetMotifs("", each[1] or None), by_gm=True)]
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
