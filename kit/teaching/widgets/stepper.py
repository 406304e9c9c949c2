"""Steps forwards and back through a worked example, on the game's own component."""

from collections.abc import Iterator
from typing import Any

import traitlets
from msgspec.structs import replace

from kit import catalogue
from kit.core import BadInput, Example, whole_number
from kit.core.html import Html, h
from kit.table import replay
from kit.teaching.widgets.waiting import Part
from kit.ui import Column, Panel
from kit.ui.drafts import remember
from kit.ui.lifetime import discard


class ExampleStepper(Part):
    """Replays one of a game's `EXAMPLES` a step at a time, with the rule behind each step.

    >>> ExampleStepper(tqb.EXAMPLES[0], odds=False)
    <ExampleStepper>

    `panel` is the component's class, if it is not the game's usual one. `seat` shows the example through one player's
    eyes rather than the audience's, and `odds=False` keeps the chances out of sight. `after` is a `Prediction` or an
    `AnswerCheck` to wait for. `value` is the number of steps taken.
    """

    name = "An example"
    value: Any = traitlets.Any(0)

    def __init__(
        self,
        example: Example | None = None,
        panel: type[Panel] | None = None,
        *,
        seat: str | None = None,
        odds: bool = True,
        after: Part | None = None,
        **traits: Any,
    ) -> None:
        self.comm = None
        if example is None:
            example = catalogue.showcase().part("examples").EXAMPLES[0]
        if not isinstance(example, Example):
            raise BadInput("ExampleStepper takes one example, such as the first of a game's EXAMPLES.")
        if panel is None:
            usual = (each for folder in catalogue.folders_of(example.game) for each in folder.components.values())
            panel = next(usual, None)
        if not (isinstance(panel, type) and issubclass(panel, Panel)):
            raise BadInput("Give the class of the game's component too, as in ExampleStepper(example, MyPanel).")
        self.example = replace(example, game=example.game.changed(show_odds=odds))
        self._kind, self._seat = panel, seat
        self.panel: Panel | None = None
        super().__init__(after, **traits)

    def build(self) -> None:
        remember(self, "step", lambda: self.value or None, lambda step: setattr(self, "value", step))
        self._stage = Column(cls="ls-stage")
        self._replay()

    def draw_open(self) -> Iterator[Any]:
        step, last = self.value, len(self.example.beats)
        label = h("p.pk-label", f"Step {step} of {last}" if step else "A worked example")
        back = self.button("Back", lambda: self._step(-1), cls="" if step else "pk-refused")
        onward, tone = ("Next step", "primary") if step < last else ("Start over", "")
        buttons = back, self.button(onward, lambda: self._step(1), tone, key="Next step")
        yield self.row(self.board("heading", label, h("h3", self.example.title)), buttons, cls="pk-head ls-steps")
        yield self.board("narration", self._narration())
        yield self._stage

    def _narration(self) -> Html:
        lines = self._table.audience.log[-1].lines if self.value else ()
        rules = dict.fromkeys(line.rule for line in lines if line.rule)
        return h(
            "div.ls-narration",
            h("p", " ".join(line.text for line in lines) or "This is the table as the example begins."),
            (h("p.pk-rule", h("b", "The rule: "), rule) for rule in rules),
            not self.value and h("p.pk-muted", "Press Next step, and watch the table below."),
            role="status",
        )

    def _draft_place(self) -> str:
        return f"{super()._draft_place()} {self.example.title}"

    def _step(self, by: int) -> None:
        if self.value + by < 0:
            raise BadInput("This is the start of the example.")
        self.value = (self.value + by) % (len(self.example.beats) + 1)

    @traitlets.validate("value")
    def _within(self, proposal: Any) -> int:
        return whole_number(proposal.value, "The step", 0, len(self.example.beats))

    @traitlets.observe("value")
    def _stepped(self, change: Any) -> None:
        if not self.is_open:
            return
        example, table = self.example, self._table
        # One step on is played on the same table, so that the pieces slide: unless the reader has played on it too.
        if change.new == change.old + 1 and len(table.log) == len(example.setup) + change.old:
            beat = example.beats[change.old]
            (table.gm if beat.seat == table.state.gm else table[beat.seat]).play(beat.move, beat.dice)
        else:
            self._replay()
        self.refresh()

    def _replay(self) -> None:
        """Puts a new table on the stage, played up to the present step."""
        table = replay(self.example, self.value)
        old, self.panel = self.panel, self._kind(table.audience if self._seat is None else table[self._seat])
        self._stage.children, self._table = (self.panel,), table
        if old:
            discard(old)
