"""Chances as a bar, whose figures open into their working."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import traitlets

from kit.catalogue import with_imports
from kit.core import BadInput, Odds, TooLarge
from kit.core.html import Html, h
from kit.core.odds import as_fraction
from kit.core.pieces import grid
from kit.core.words import quoted
from kit.ui.board import Board

NO_ODDS = "No odds here: under these rules there are too many rolls to count exactly."


def working(odds: Odds[Any, Any], labels: Mapping[Any, str] | None = None) -> Html:
    """Each outcome's fraction and count, how they were found, and the Python that gives them."""
    counts = any(odds.counted(outcome) for outcome in odds)
    rows = (
        [(labels or {}).get(outcome, odds.label(outcome)), odds.written(outcome)]
        + ([as_fraction(chance)] if odds.exact else [])
        + ([odds.counted(outcome)] if counts else [])
        for outcome, chance in odds.items()
    )
    headings = ["Outcome", "Chance", *(["Exactly"] if odds.exact else []), *(["Ways"] if counts else [])]
    return h(
        "div.pk-working",
        grid(headings, rows, odds.title),
        (odds.caveat or odds.working) and h("p", f"{odds.caveat} {odds.working}".strip()),
        odds.code and h("code", with_imports(odds.code)),
    )


def figure(text: object, *odds: Odds[Any, Any]) -> Html:
    """A sentence of advice that opens into the working of the odds that it quotes."""
    return h("details.pk-odds.pk-advice", h("summary", h("span", text)), map(working, odds))


def bar(odds: Odds[Any, Any], labels: Mapping[Any, str] | None = None, caption: object = "") -> Html:
    """The bar and its legend. `labels` renames outcomes."""
    names = {outcome: (labels or {}).get(outcome, odds.label(outcome)) for outcome in odds}
    parts = (
        h("i", cls=f"pk-{odds.tone(outcome)}", style=f"flex-grow:{float(chance) * 100:.3f}", hidden=not chance)
        for outcome, chance in odds.items()
    )
    legend = (
        h(
            "span.pk-key",
            h("i", cls=f"pk-{odds.tone(outcome)}"),
            f"{names[outcome]} ",
            h("b", odds.written(outcome)),
            " ",
        )
        for outcome in odds
    )
    return h(
        "div.pk-odds",
        caption and h("p.pk-muted", caption),
        h("div.pk-bar", parts, aria_hidden=True),
        h("details", h("summary.pk-legend", legend, h("span.pk-link", "Show the maths")), working(odds, names)),
        odds.caveat and h("p.pk-muted", odds.caveat),
    )


class OddsBar(Board):
    """Chances as a bar, which opens into their working.

    >>> bar = OddsBar(tqb.odds(3))
    >>> link = ipywidgets.dlink((RewardSequencer(), "chances"), (bar, "odds"))

    `odds` is what it shows, or None. It can be set and linked.
    """

    odds: Any = traitlets.Any(None)

    def __init__(
        self,
        *content: object,
        on_pick: Callable[[str], object] | None = None,
        on_drop: Callable[[str, str], object] | None = None,
    ) -> None:
        given = content[0] if content and isinstance(content[0], Odds) else None
        super().__init__(*content[bool(given) :], on_pick=on_pick, on_drop=on_drop)
        self._updating = False
        self.odds = given

    @traitlets.validate("odds")
    def _drawn(self, proposal: Any) -> Any:
        if not self._updating:
            if not isinstance(proposal.value, Odds | None):
                raise BadInput(f"An odds bar shows a game's odds, not {quoted(proposal.value)}.")
            if proposal.value or self.odds:
                super().draw(proposal.value and bar(proposal.value))
        return proposal.value

    def draw(self, *content: object) -> None:
        self._show(None, *content)

    def _show(self, odds: Odds[Any, Any] | None, *content: object) -> None:
        super().draw(*content)
        self._updating = True
        try:
            self.odds = odds
        finally:
            self._updating = False

    def update(
        self, odds: Odds[Any, Any], *advice: object, labels: Mapping[Any, str] | None = None, caption: object = ""
    ) -> None:
        """Shows these odds, with any advice under them. `labels` renames outcomes."""
        self._show(odds, bar(odds, labels, caption), h("div.pk-odds", advice))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Odds too large to count end this block and leave a sentence here, and play goes on."""
        try:
            yield
        except TooLarge:
            self.draw(h("p.pk-odds.pk-muted", NO_ODDS))
