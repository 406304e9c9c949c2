"""Controls for an odds function's arguments, with its chances redrawn at every change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import traitlets

from kit import catalogue
from kit.core import BadInput, Odds, TooLarge, one_of
from kit.core.checks import known_keywords
from kit.core.html import h
from kit.teaching.widgets.waiting import Part
from kit.ui import Board, Chart, Column, Split, show
from kit.ui.drafts import reading
from kit.ui.fields import field_for
from kit.ui.odds_bar import NO_ODDS, bar, working

Control = range | Sequence[Any] | Mapping[str, Any]
MOST_IN_BAR = 5


class WhatIf(Part):
    """Gives an odds function sliders and chips, and charts what it returns at every change.

    >>> WhatIf(tqb.odds, {"Dice": range(1, 21)})
    <WhatIf>

    `odds` is called with one argument for each of `controls`, in order. A control is a `range` for a slider, or for
    chips a list of values or a mapping of label to value. `after` is a `Prediction` or an `AnswerCheck` to wait for.
    `value` maps each control's name to its setting.
    """

    name = "The sandbox"
    value: Any = traitlets.Any()

    def __init__(
        self,
        odds: Callable[..., Odds[Any, Any]] | None = None,
        controls: Mapping[str, Control] | None = None,
        *,
        after: Part | None = None,
        **traits: Any,
    ) -> None:
        self.comm = None
        if odds is None:
            odds, controls = catalogue.showcase().part("chances").odds, controls or {"Dice": range(1, 31)}
        if not callable(odds) or not isinstance(controls, Mapping) or not controls:
            raise BadInput('WhatIf takes a function and its controls, as in WhatIf(odds, {"Dice": range(1, 21)}).')
        for name, given in controls.items():
            if isinstance(given, str) or not isinstance(given, Sequence | Mapping) or not given:
                raise BadInput(f"The control {name} needs a range, or a list of values.")
        self._odds, self._given = odds, dict(controls)
        self._controls: dict[str, Any] = {}
        self._setting = False
        super().__init__(after, **traits)

    def _draft_place(self) -> str:
        return f"{super()._draft_place()} {list(self._given)}"

    def _values(self, name: str) -> Sequence[Any]:
        given = self._given[name]
        return list(given.values()) if isinstance(given, Mapping) else given

    @traitlets.default("value")
    def _firsts(self) -> dict[str, Any]:
        return {name: self._values(name)[0] for name in self._given}

    @traitlets.validate("value")
    def _offered(self, proposal: Any) -> dict[str, Any]:
        if not isinstance(proposal.value, Mapping):
            raise BadInput("The value maps the names of controls to their settings.")
        known_keywords(proposal.value, self._given, "This sandbox", "control")
        settings: dict[str, Any] = self.value
        return settings | {name: one_of(each, name, self._values(name)) for name, each in proposal.value.items()}

    def build(self) -> Iterable[Any]:
        for name, given in self._given.items():
            allowed = given if isinstance(given, range | Mapping) else {str(each): each for each in given}
            control = field_for(name, allowed, spread=True)
            control.observe(lambda _: self._setting or self.guard(self._read)(), "value")
            self._controls[name] = control
        self.bar, self.chart = Board(), Chart("The chance of each outcome")
        return [Board(h("p.pk-label", "What if?")), Split(Column(*self._controls.values(), self.bar), self.chart)]

    def _read(self) -> None:
        with reading(to_play=False):
            settings = {name: control.value for name, control in self._controls.items()}
        if settings == self.value:
            self._draw()  # A field's text has turned bad, or good again.
        self.value = settings

    @traitlets.observe("value")
    def opened(self, _change: object = None) -> None:
        if not self.is_open:
            return
        self._setting = True
        try:
            with reading(to_play=False):
                for name, control in self._controls.items():
                    # Only where it differs: setting a field wipes what is being typed in it.
                    if control.value != self.value[name]:
                        control.value = self.value[name]
        finally:
            self._setting = False
        self._draw()

    def _draw(self) -> None:
        self.bar.draw()
        try:
            with reading(to_play=True):
                odds = self._odds(*(control.value for control in self._controls.values()))
        except BadInput as refusal:
            self.bar.draw(h("p.pk-note", NO_ODDS if isinstance(refusal, TooLarge) else str(refusal), role="status"))
            show(self.chart, False)
            self.chances = None
            return
        if not isinstance(odds, Odds):
            raise BadInput("The function given to WhatIf must return a game's odds.")
        few = len(odds) <= MOST_IN_BAR
        self.bar.draw(bar(odds) if few else h("details", h("summary.pk-link", "The exact fractions"), working(odds)))
        chart = odds.chart()
        if few:
            chart["layout"]["yaxis"]["range"] = [0, 1]  # Or the axis would move, and the bars would not.
        show(self.chart)
        self.chart.draw(chart)
        self.chances = odds
