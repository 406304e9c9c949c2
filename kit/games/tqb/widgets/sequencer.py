"""The reward and punish sequencer."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from kit.core import MOST_DICE, BadInput, Move, TooLarge, figures, in_dice, percent, whole_number
from kit.core.html import Html, h
from kit.games.tqb.chances import Outlook, foreseen
from kit.games.tqb.examples import sample
from kit.games.tqb.rules import words
from kit.games.tqb.rules.game import Game
from kit.games.tqb.rules.moves import Amend, Announce, HandTurn, Pass, Punish, Reward, Roll, SetMotifs, Share
from kit.games.tqb.rules.state import State
from kit.games.tqb.widgets import ring
from kit.games.tqb.widgets.hand import hand
from kit.table import Entry, Seat, Table
from kit.ui import Moment, Panel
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

    def build(self) -> None:
        self._sent_ahead: object = None
        self._outlook: Outlook | None = None
        self._pools: dict[str, int] = {}
        self._before: dict[str, int] = {}

    def status(self, view: State) -> str:
        first = "After the tale, " if view.phase == "share" else ""
        return f"{first}{view.name(self.game.waiting(view)[0])} {_STEPS[view.phase]}"

    @staticmethod
    def moment_of(entry: Entry, game: Game) -> Moment | None:
        return ring.moment(entry)

    def read_value(self) -> int:
        return int(self.control("Dice").value)

    def write_value(self, value: Any) -> None:
        self.control("Dice").value = whole_number(value, "The number of dice", 0, 10**6)

    def _follow_moves(self, view: State) -> Outlook:
        if view.pools != self._pools:
            self._before, self._pools, self._flight = self._pools, view.pools, len(self.table.log)
        game = self.game
        if not self._outlook or (self._outlook.game, self._outlook.state) != (game, view):
            self._outlook = Outlook(game, view)
        return self._outlook

    def _may(self, view: State, move: Move, by_gm: bool = False) -> bool:
        """Asked of the view, which is the whole state, since the table may move on in the middle of a drawing."""
        key = self.mover(by_gm).key
        return key is not None and self.game.check(view, key, move) is None

    def draw(self, view: State) -> Iterator[Any]:
        outlook = self._follow_moves(view)
        seats = ring.table_top(self.game, view, self._before, self._flight, self.screen.own_place)
        motifs = not self.bare and self.board("motifs", view.phase != "share" and ring.motifs(view))
        step = view.phase, self.game.waiting(view), self.playing
        controls = self.part("step", partial(self._step, view, outlook), about=step)
        yield self.split(
            self.column(self.board("ring", seats, cls="tq-table"), motifs),
            self.column(controls, not self.bare and self.column(self._folds(view), cls="pk-folds")),
        )

    def _step(self, view: State, outlook: Outlook) -> Iterator[Any]:
        yield self.board("result", ring.last_roll(self.game, view), cls="tq-result")
        if self.bare:
            yield self.board("whose move", h("p.pk-muted", self.status(view), role="status"))
        if self._may(view, Announce()):
            action = self.text("What does your character do?", hint="Or say it aloud")
            yield self.form_row(action, self.move_button("Announce", Announce, action, tone="primary"))
        held = min(view.pools[view.actor], MOST_DICE)
        deciding, rolling = self._may(view, Pass()), self._may(view, Roll(1))
        most = held if rolling else max(held, view.pools.get(self.playing or "", 0))
        dice = self.stepper("Dice", 1, most, cls="tq-slider")
        if deciding or rolling:
            choice = words.reading_ahead(self.game, self.game.one_and_six) if rolling else words.JUDGING
            yield [self.board("hand", h("p.tq-choice", choice), hand(self.taps, dice, most)), dice]
        if deciding:
            verdicts = [
                self.move_button(name if dice.refusal else f"{name} {dice.value}", kind, dice, tone=tone, key=name)
                for name, kind, tone in (("Reward", Reward, "primary"), ("Punish", Punish, "danger"))
            ]
            yield self.row(verdicts, self.move_button("Pass", Pass), cls="pk-buttons")
        if rolling:
            yield self.roller("Roll" if dice.refusal else f"Roll {in_dice(dice.value)}", Roll, dice, key="Roll")
        if self._may(view, Share()):
            may_be_harmed = ((view.name(key), key) for key in view.keys if self._may(view, Share((key,))))
            yield (harmed := self.picks("Once it is told: was anyone harmed?", may_be_harmed))
            step = foreseen(self.game, view, self.playing or "", Share(harmed.value))
            yield self.board("split", step and h("p.tq-split", " ".join(line.text for line in step.lines)))
            yield self.move_button("Share the dice", Share, harmed, tone="primary")
        if view.phase in ("circuit", "roll") and held and self.game.show_odds and not dice.refusal:
            yield self._odds(outlook, dice.value, deciding, rolling)
        if rolling and self.game.show_odds and not self.bare and outlook.curve["victory"]:
            yield self._curve(outlook, dice)

    def _curve(self, outlook: Outlook, dice: Any) -> Any:
        most, wrong = len(outlook.curve["victory"]), bool(dice.refusal)
        marked = partial(figures.figure, outlook.lines, x="Dice rolled", percent=True, height=220)
        now = marked(mark=None if wrong or dice.value > most else dice.value)
        chart = self.chart("The chance of each result, by the number of dice rolled", now, odds=True, key="curve")
        if self._sent_ahead != (marks := (outlook.lines, wrong)):
            self._sent_ahead, near = marks, range(1, min(most, MOST_MARKS) + 1)
            chart.ahead([dice], (((each,), marked(mark=each)) for each in near if not wrong))
        return chart

    def _odds(self, outlook: Outlook, dice: int, deciding: bool, rolling: bool) -> Any:
        view, advice = outlook.state, []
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
            return self.odds_bar(None, h("div.pk-odds", h("p.pk-muted", why), advice))
        advice = self._spending(outlook, dice) if rolling and not self.bare else advice
        return self.odds_bar(chances, advice, caption=caption, cls="" if rolling else "tq-judging")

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

    def _folds(self, view: State) -> Iterator[Any]:
        if self.playing is not None:
            yield self.fold("Edit motifs", partial(self._motifs, view))
        if self.is_gm:
            tools = (HandTurn, "Hand on the turn"), (Amend, "Amend")
            yield self.fold("GM: hand on the turn, or amend", lambda: [self.form(*it, by_gm=True) for it in tools])

    def _motifs(self, view: State) -> Any:
        options = [*((seat.name, seat.key) for seat in view.seats), ("The game", "")]
        allowed = [each for each in options if self._may(view, SetMotifs("", each[1] or None), by_gm=True)]
        whose = self.select("For", allowed, self.playing)
        written = view.motifs.get(whose.value, view.game_motifs)
        text = self.text("Motifs", written, "Never takes the stairs", about=whose.value)
        # Half-written motifs stay with their character as the turn goes round.
        whose.entered |= text.entered
        save = self.move_button("Save motifs", lambda: SetMotifs(text.value, whose.value or None), text, by_gm=True)
        return self.form_row(whose, text, save)
