"""The reward and punish sequencer."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kit.core import MOST_DICE, Move, figures, listed, percent, whole_number
from kit.core.dice import NoDice
from kit.core.html import Html, h
from kit.games.tqb import ring
from kit.games.tqb.chances import curve, curve_lines, odds
from kit.games.tqb.examples import sample
from kit.games.tqb.moves import Amend, Announce, HandTurn, Pass, Punish, Reward, Roll, SetMotifs, Share
from kit.games.tqb.rules import Game, in_dice
from kit.games.tqb.state import State
from kit.ui import (
    Board,
    Chart,
    Column,
    Fold,
    Form,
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
    show,
)
from kit.ui.odds_bar import figure

_STEPS = {"announce": "announces an action", "circuit": "decides", "roll": "rolls", "share": "names the harmed"}


class RewardSequencer(Panel):
    """The seats round a table, rewarding and punishing in turn. `value` is the number of dice chosen."""

    game_type = Game
    title = "Reward or punish"
    sample = staticmethod(sample)
    styles = (Path(__file__).with_name("tqb.css"),)
    how_to = (
        "On your turn, announce what your character does.",
        "Everyone else, clockwise, rewards you from their own pool, punishes you by taking from yours, or passes. "
        "Playing to your motifs should earn rewards. Lose your last die and the action fails.",
        "Roll as many of your dice as you like. A 1 is a Monologue of Victory. Failing that, a 6 is a Monologue of "
        "Defeat. With neither, the GM says what happens.",
        "The dice rolled are spent. Players whose characters you harmed share them, and the GM takes the rest.",
        "The variant is Andrew Martin's (The Forge, 2004), after The Questing Beast and The Pool.",
    )

    def build(self) -> Iterable[Any]:
        self._asked: object = None
        self._pools: dict[str, int] = {}
        self._before: dict[str, int] = {}
        self.ring, self.motifs, self.result, self.split = Board(), Board(), Board(), Board()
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
        self.motif_form = Fold("Edit motifs", self._build_motifs, self._load_motifs)
        self.gm_tools = Fold("GM: hand on the turn, or amend", self._build_tools, self.refresh)
        self.inputs(self.dice, self.harmed)
        self._announcing = Form(self.action, self.announce)
        self._deciding = Row(self.reward, self.punish, self.decline)
        self._sharing = Column(self.harmed, self.split, self.share)
        steps = (self._announcing, Column(self.dice, self._deciding, self.roller, cls="pk-at-hand"), self._sharing)
        controls = Column(
            self.result, *steps, self.odds, self.chart, Column(self.motif_form, self.gm_tools, cls="pk-folds")
        )
        return [Split(Column(self.ring, self.motifs), controls)]

    def status(self, view: State) -> str:
        return f"{view.name(self.table.waiting[0])} {_STEPS[view.phase]}"

    def read_value(self) -> int:
        return self.dice.value

    def write_value(self, value: Any) -> None:
        self.dice.value = whole_number(value, "The number of dice", 0, 10**6)

    def moved(self) -> None:
        view = self.seat.view
        if view.pools != self._pools:
            self._before, self._pools, self._flight = self._pools, view.pools, len(self.table.log)
        if self._asked != (asked := (view.phase, self.table.waiting)):
            self._asked = asked
            self.dice.value, self.harmed.value, self.action.value = 1, (), ""

    def draw(self, view: State) -> None:
        self.ring.draw(ring.table_top(view, self._before, self._flight))
        self.result.draw(ring.last_roll(view))
        self.motifs.draw(ring.motifs(view))
        held = min(view.pools[view.actor], MOST_DICE)
        deciding, rolling = self.check(Pass()) is None, self.check(Roll(1)) is None
        show(self._announcing, self.check(Announce()) is None)
        show(self.dice, deciding or rolling)
        self.dice.limit(1, held if rolling else max(held, view.pools.get(self.playing or "", 0)))
        dice = self.dice.value

        if show(self._deciding, deciding):
            self.reward.offer(f"Reward {dice}")
            self.punish.offer(f"Punish {dice}")
        self.roller.offer(f"Roll {in_dice(dice)}", rolling)
        if show(self._sharing, self.check(Share()) is None):
            self.harmed.offer((view.name(key), key) for key in view.keys if self.check(Share((key,))) is None)
            self.split.draw(h("p.pk-note.pk-good", self._after(Share(self.harmed.value)).lines[0].text))
        if show(self.odds, view.phase in ("circuit", "roll") and held and self.game.show_odds):
            self._draw_odds(view, held, deciding, rolling)
        if show(self.chart, rolling and self.game.show_odds):
            lines = curve_lines(held, self.game)
            self.chart.draw(figures.figure(lines, x="Dice rolled", percent=True, mark=dice, height=220))
        show(self.motif_form, self.playing is not None)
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
            self.odds.update(odds(dice, game=self.game), self._spending(dice, held), caption=caption)
        else:
            effects = [self._effect(view, move) for move in (Reward(dice), Punish(dice)) if deciding]
            caption = f"If {actor} rolls all {in_dice(held)}:"
            self.odds.update(odds(held, game=self.game), effects, caption=caption)

    def _effect(self, view: State, move: Reward | Punish) -> Html | None:
        if self.check(move):
            return None
        step, actor = self._after(move), view.name(view.actor)
        doing = f"{type(move).__name__}ing {move.dice}"
        left = min(step.state.pools[view.actor], MOST_DICE)
        if not left:
            end = "the action fails at once" if step.outcome == "failed" else "the action fails unless someone rewards"
            return h("p.pk-note", f"{doing} takes the last die from {actor}: {end}.")
        after = odds(left, game=self.game)
        return figure(f"{doing} leaves {actor} {in_dice(left)}: victory {percent(after['victory'])}.", after)

    def _spending(self, dice: int, held: int) -> list[Html]:
        advice = []
        if dice < held:
            more = odds(dice + 1, game=self.game)
            chances = listed(f"{name} {percent(more[name])}" for name in ("victory", "defeat"))
            advice.append(figure(f"One more die makes it {chances}.", more))
        wins = curve(held, game=self.game)["victory"]
        best = wins.index(max(wins)) + 1
        if best != dice:
            text = f"Your best chance of victory is {percent(wins[best - 1])}, with {in_dice(best)}."
            advice.append(figure(text, odds(best, game=self.game)))
        return advice

    def _build_motifs(self) -> Any:
        self.whose, self.text = Select("For"), Text("Motifs", hint="Never takes the stairs")
        self.whose.observe(lambda _: self._show_motifs(), "value")
        save = MoveButton(self, "Save motifs", lambda: SetMotifs(self.text.value, self.whose.value or None), by_gm=True)
        return Form(self.whose, self.text, save)

    def _load_motifs(self) -> None:
        options = [*((seat.name, seat.key) for seat in self.table.seats), ("The game", "")]
        allowed = [each for each in options if self.check(SetMotifs("", each[1] or None), by_gm=True) is None]
        self.whose.offer(allowed, self.playing)
        self._show_motifs()

    def _show_motifs(self) -> None:
        view = self.seat.view
        self.text.value = view.motifs.get(self.whose.value, view.game_motifs)

    def _build_tools(self) -> Any:
        self.to, self.giver, self.taker = Select("Next to act"), Select("From"), Select("To")
        count = Number("Dice to move", 1)
        hand = MoveButton(self, "Hand on the turn", lambda: HandTurn(self.to.value), by_gm=True)
        amend = MoveButton(self, "Amend", lambda: Amend(self.giver.value, self.taker.value, count.value), by_gm=True)
        return Column(Form(self.to, hand), Form(self.giver, self.taker, count, amend))
