"""Rolls a question through the real rules, and charts the results settling on the exact chances."""

import asyncio
import random
import textwrap
import time
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import log10
from typing import Any

import msgspec
import traitlets

from kit.core import BadInput, RandomDice, TooLarge, figures, percent, whole_number
from kit.core.html import h
from kit.table.followers import LOCK
from kit.teaching.questions import Question
from kit.teaching.questions.model import Trial
from kit.teaching.widgets import drawing
from kit.teaching.widgets.prediction import Prediction, asked_by, kept_as
from kit.teaching.widgets.waiting import Part
from kit.ui.odds_bar import NO_ODDS

BATCHES = {"Roll once": 1, "Roll 100": 100, "Roll 10,000": 10_000}
EXACT = figures.TONES["info"]
FEW, MANY, MOST_ROLLS = 10, 5000, 1_000_000
FRAMES, FRAME_SECONDS = 16, 0.08
"""A batch is spread over this many drawings, so that it can be watched, and the page never falls silent."""
SPACING = 1.12
"""The running share is noted each time the count has grown by this much."""
_Kept = tuple[list[dict[str, int]], list[tuple[int, list[int]]]]
"""For a reload: each case's outcomes, and the number of rolls and the hits at each point of the path."""


class Convergence(Part):
    """Rolls a question's cases again and again, and charts the results against the exact chances.

    >>> Convergence("quiver-three", seed=1, value=100)
    <Convergence>

    `source` is a `Question`, its key, or a `Prediction`, whose guess it then waits for. `seed` makes the rolls
    repeatable. `value` is the number of rolls asked for so far: raise it to roll more, or lower it to start again.
    """

    name = "The experiment"
    value: Any = traitlets.Any(0)

    def __init__(
        self, source: Prediction | Question | str | None = None, *, seed: int | None = None, **traits: Any
    ) -> None:
        self.comm = None
        self.question = asked_by(source)
        self._prediction = source if isinstance(source, Prediction) else None
        self._random = random.Random(None if seed is None else whole_number(seed, "A seed", 0, 2**64))
        self._rolling = False
        self._moment, self._stride = 0, 1
        self._clear()
        super().__init__(self._prediction, **traits)
        if self._prediction:
            self._prediction.experiments.append(self)

    def _clear(self) -> None:
        self.rolls = 0
        self.counts: list[Counter[str]] = [Counter() for _ in self.question.cases]
        self._path: list[tuple[int, list[Fraction]]] = []
        self._last: list[Trial] = []

    def build(self) -> None:
        try:
            self._odds = [case.odds() for case in self.question.cases]
        except TooLarge:
            self._odds = []
        self._bookmark = self._lasting_bookmark(f"rolls {kept_as(self.question)}", self._resume, in_view=False)

    def draw_open(self) -> Iterator[Any]:
        asked = self.question
        yield self.board("heading", h("p.pk-label", "Try it"), not self._prediction and h("p.ls-question", asked.text))
        suggested = next((count for count in BATCHES.values() if self.value < count), None)
        batches = [
            self.button(label, partial(self.roll, count), "primary" if count == suggested else "")
            for label, count in BATCHES.items()
        ]
        yield batches, self.value and self.button("Start again", lambda: setattr(self, "value", 0), "quiet")
        if not self.rolls:
            said = "The kit plays each roll by the game's own rules, and keeps count."
            yield self.board("summary", h("p.pk-muted", said))
            return
        if self._last:
            yield self.board(
                "latest", h("p.pk-label", "The latest roll"), drawing.trials(asked, self._last, self._moment)
            )
        bars = self._bars() if self._odds else None
        yield self.split(
            bars and self.chart("The share of rolls so far, against the exact chance", bars, key="bars"),
            self.chart("The share so far, as the rolls mount up", self._running(), key="running"),
        )
        # Only the last drawing of a batch is read out.
        remark = h("span", self.rolls == self.value and (self._remark(bars) if bars else NO_ODDS), role="status")
        yield self.board("summary", h("p", h("b", f"{self.rolls:,} roll{'s' if self.rolls > 1 else ''}. "), remark))

    def _save_rolls(self) -> None:
        # An untouched one keeps nothing, or it would never be handed what the tab has.
        if self.rolls or self._bookmark.kept is not None:
            path = [(rolls, [int(share * rolls) for share in shares]) for rolls, shares in self._path]
            self._bookmark.kept = msgspec.json.encode((self.counts, path)).decode()

    def _resume(self, kept: object) -> None:
        try:
            counts, path = msgspec.json.decode(str(kept), type=_Kept)
        except msgspec.DecodeError:
            return
        cases, rolls = len(self.question.cases), sum(counts[0].values()) if counts else 0
        if (
            0 < rolls <= MOST_ROLLS
            and [sum(map(abs, count.values())) for count in counts] == [rolls] * cases
            and all(0 < at <= rolls and len(hits) == cases for at, hits in path)
        ):
            self.counts = [Counter(count) for count in counts]
            self._path = [(at, [Fraction(each, at) for each in hits]) for at, hits in path]
            self.rolls = self.value = rolls

    def opened(self) -> None:
        self._advance()

    def roll(self, count: int = 1) -> None:
        """Rolls this many more. On a page they arrive over a second or so."""
        count = whole_number(count, "The number of rolls", 1, MOST_ROLLS)
        if self.value + count > MOST_ROLLS:
            raise BadInput(f"The chart holds at most {MOST_ROLLS:,} rolls: start again to roll more.")
        self.value += count

    @traitlets.validate("value")
    def _countable(self, proposal: Any) -> int:
        return whole_number(proposal.value, "The number of rolls", 0, MOST_ROLLS)

    @traitlets.observe("value")
    def _asked(self, _change: object) -> None:
        with LOCK:
            if self.value < self.rolls:
                self._clear()
            self._moment += 1
            self._stride = -((self.rolls - self.value) // FRAMES)
            if self.is_open and not self._rolling:
                self._advance()

    def _advance(self) -> None:
        with LOCK:
            self._rolling = False
            if self.comm is None:
                return
            try:
                loop = asyncio.get_running_loop()
            except RuntimeError:
                loop = None
            goal = min(self.value, self.rolls + self._stride) if loop else self.value
            deadline = time.monotonic() + 3 * FRAME_SECONDS
            while self.rolls < goal and (not loop or time.monotonic() < deadline):
                self._try()
            self._save_rolls()
            self.refresh()
            if loop and self.rolls < self.value:
                self._rolling = True
                loop.call_later(FRAME_SECONDS, self._advance)

    def _try(self) -> None:
        self._last = self.question.try_once(RandomDice(self._random))
        self.rolls += 1
        for count, trial in zip(self.counts, self._last, strict=True):
            count[trial.outcome] += 1
        if not self._path or self.rolls >= self._path[-1][0] * SPACING:
            self._path.append((self.rolls, self.shares))

    @property
    def shares(self) -> list[Fraction]:
        """The share of the rolls so far in which the event happened, case by case."""
        return [Fraction(count[self.question.event], self.rolls or 1) for count in self.counts]

    def _remark(self, bars: figures.Figure) -> str:
        if self.rolls < FEW:
            return "That tells you almost nothing. The outlines are the exact chances: roll more, and watch the bars."
        gap = max(abs(share - exact) for share, exact in zip(*(each["y"] for each in bars["data"]), strict=True))
        said = f"The biggest gap between a bar and its outline is {gap * 100:.1f} percentage points."
        if self.rolls < MANY:
            return f"{said} Luck can still push the bars about, so roll more."
        return f"{said} Each roll is as wild as ever, but a streak of luck can hardly shift so many."

    def _bars(self) -> figures.Figure:
        asked = self.question
        if len(asked.cases) == 1:
            (odds,), (count,) = self._odds, self.counts
            names, tones = [odds.label(each) for each in odds], [odds.tone(each) for each in odds]
            shares, exact = [Fraction(count[each], self.rolls) for each in odds], list(odds.values())
            title = "How the rolls came out"
        else:
            names, tones = [case.label for case in asked.cases], [odds.tone(asked.event) for odds in self._odds]
            shares, exact = self.shares, [odds[asked.event] for odds in self._odds]
            title = f"{asked.counted}: the share of rolls"
        rolled = figures.bars("Rolled", names, map(float, shares), tones=tones, labels=map(percent, shares))
        outline = figures.bars("Exact", names, map(float, exact), labels=map(percent, exact))
        rolled["width"] = 0.52
        outline |= {"width": 0.68, "marker": {"color": "rgba(0,0,0,0)", "line": {"color": EXACT, "width": 2}}}
        plain = figures.figure([rolled, outline], title=title, percent=True, categories=True, height=250)
        plain["layout"]["barmode"] = "overlay"
        wrapped = ["<br>".join(map(figures.text, textwrap.wrap(name, 36 // len(names)))) for name in names]
        ticks = [
            f"{name}<br><b>{figures.text(percent(share))}</b>" for name, share in zip(wrapped, shares, strict=True)
        ]
        plain["layout"]["xaxis"] |= {"tickvals": rolled["x"], "ticktext": ticks, "tickangle": 0}
        return plain

    def _running(self) -> figures.Figure:
        asked = self.question
        path = dict([*self._path, (self.rolls, self.shares)])
        lines, rules = [], []
        for at, case in enumerate(asked.cases):
            shares = [each[at] for each in path.values()]
            lines.append(figures.line(case.label, path, map(float, shares), index=at, labels=map(percent, shares)))
        for odds in self._odds:
            level = float(odds[asked.event])
            style = {"color": EXACT, "width": 1}
            rules.append({"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": level, "y1": level, "line": style})
        title = f"{asked.counted}: the share as the rolls mount up"
        plain = figures.figure(lines, title=title, x="Rolls", percent=True, height=250)
        reach = log10(max(self.value, 100)) + 0.2
        plain["layout"]["xaxis"] |= {"type": "log", "dtick": 1, "tickformat": ",", "range": [-0.1, reach]}
        plain["layout"]["yaxis"]["range"] = [-0.04, 1.04]
        plain["layout"]["shapes"] = rules
        return plain
