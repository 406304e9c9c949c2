"""Controls for an odds function's arguments, with its chances redrawn at every change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import traitlets

from kit import catalogue
from kit.core import BadInput, Odds, TooLarge, one_of
from kit.core.checks import known_keywords
from kit.core.html import Html, h
from kit.teaching.widgets.waiting import FormPart, Part
from kit.ui.drafts import reading
from kit.ui.odds_bar import NO_ODDS, bar, working

Control = range | Sequence[Any] | Mapping[str, Any]
MOST_IN_BAR = 5


class WhatIf(FormPart):
    """Gives an odds function sliders and chips, and charts what it returns at every change.

    >>> WhatIf(tqb.odds, {"Dice": range(1, 21)})
    <WhatIf>

    `odds` is called with one argument for each of `controls`, in order. A control is a `range` for a slider, or for
    chips a list of values or a mapping of label to value. `after` is a `Prediction` or an `AnswerCheck` to wait for.
    `value` maps each control's name to its setting.
    """

    name = "The sandbox"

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

    def read_value(self) -> dict[str, Any]:
        return {name: self.control(name).value for name in self._given}

    def write_value(self, value: dict[str, Any]) -> None:
        for name, held in self.read_value().items():
            # Only where it differs: setting a field wipes what is being typed in it.
            if held != value[name]:
                self.control(name).value = value[name]

    def draw_open(self) -> Iterator[Any]:
        yield self.board("heading", h("p.pk-label", "What if?"))
        fields = [self.field(name, _allowed(given), spread=True) for name, given in self._given.items()]
        try:
            with reading(to_play=True):
                odds = self._odds(*(field.value for field in fields))
        except BadInput as refusal:
            note = h("p.pk-note", NO_ODDS if isinstance(refusal, TooLarge) else str(refusal), role="status")
            yield self.split(self.column(fields, self.board("odds bar", note)))
            self.chances = None
            return
        if not isinstance(odds, Odds):
            raise BadInput("The function given to WhatIf must return a game's odds.")
        figure = odds.chart()
        if len(odds) <= MOST_IN_BAR:
            figure["layout"]["yaxis"]["range"] = [0, 1]  # Or the axis would move, and the bars would not.
        chart = self.chart("The chance of each outcome", figure)
        yield self.split(self.column(fields, self.board("odds bar", _summary(odds))), chart)
        self.chances = odds


def _allowed(given: Control) -> range | Mapping[str, Any]:
    return given if isinstance(given, range | Mapping) else {str(each): each for each in given}


def _summary(odds: Odds[Any, Any]) -> Html:
    if len(odds) <= MOST_IN_BAR:
        return bar(odds)
    return h("details", h("summary.pk-link", "The exact fractions"), working(odds))
