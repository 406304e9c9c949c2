"""Chances, with their working, and the one way that the kit writes a percentage."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from itertools import cycle
from math import ceil, floor, lcm, log10
from numbers import Integral, Real
from types import SimpleNamespace
from typing import Any, Generic, Self, TypeVar

import kit.core.figures as figures
from kit.core.errors import BadInput, NotFound
from kit.core.html import Html, h
from kit.core.pieces import figures_table
from kit.core.words import quoted, signed, suggest

K = TypeVar("K", bound=Hashable)
P = TypeVar("P", Fraction, float)


def percent(chance: Fraction | float) -> str:
    """Writes a `chance` from 0 to 1 as a percentage, to one decimal place and with halves rounded up.

    >>> percent(Fraction(91, 216))
    '42.1%'

    Only the impossible is written 0%, and only the certain 100%.
    """
    if not hasattr(chance, "__float__") or chance != chance:
        raise BadInput(f"A chance must be a number from 0 to 1, not {quoted(chance)}.")
    if chance <= 0 or chance >= 1:
        return "0%" if chance <= 0 else "100%"
    tenths = int(Fraction(chance) * 1000 + Fraction(1, 2))
    return "<0.1%" if tenths == 0 else ">99.9%" if tenths == 1000 else f"{tenths // 10}.{tenths % 10}%"


def points(margin: float) -> str:
    """A margin in percentage points, rounded up to two figures."""
    places = max(0, 1 - floor(log10(margin * 100)))
    return f"{ceil(margin * 100 * 10**places) / 10**places:.{places}f}"


def as_fraction(chance: Fraction | float) -> str:
    """A chance as its fraction, or as a decimal where it is a float or the fraction is too long to read."""
    if isinstance(chance, Fraction) and chance.denominator < 10**24:
        return str(chance)
    if 0 < 1 - chance < 1e-9:
        return f"1 − {as_fraction(1 - chance)}"
    return f"{float(chance):.10g}" if float(chance) or not chance else "under 1e-300"


class Odds(Mapping[K, P], Generic[K, P]):
    """A read-only mapping of outcome to chance, which draws itself in a notebook.

    >>> odds = Odds(explore(lambda dice: dice.pool(2).total()), title="Two dice")
    >>> odds[7], odds.mean
    (Fraction(1, 6), Fraction(7, 1))

    `code` is the line of Python that gives it, `working` says how it was counted and what it assumes, and `tones`
    colours the outcomes "good", "bad", "warn" or "plain". `rolls` is the number of equally likely rolls that were
    counted, where there is one. `signed` writes +2 for 2, as befits a difference; it is so if any outcome is below 0.
    `margin` is how far a chance may be out, which is 0 if they are `exact`, and `trials` is the size of an estimate.
    """

    def __init__(
        self,
        chances: Mapping[K, P],
        *,
        title: str = "",
        code: str = "",
        working: str = "",
        tones: Mapping[K, str] | None = None,
        rolls: int | None = None,
        signed: bool | None = None,
        margin: float = 0,
        trials: int = 0,
    ) -> None:
        if callable(chances):
            raise BadInput("Odds takes each outcome's chance: for a rule, write Odds(explore(rule)).")
        self._chances: dict[K, P] = dict(chances)
        self._tones = tones or {}
        self._rolls = rolls
        self._signed = any(isinstance(each, int) and each < 0 for each in self) if signed is None else signed
        self.title, self.code, self.working = title, code, working
        self.margin, self.trials = margin, trials

    @property
    def exact(self) -> bool:
        return not self.margin

    @property
    def caveat(self) -> str:
        """What must be said wherever they are shown. Blank if they are exact."""
        if self.exact:
            return ""
        within = f"within {points(self.margin)} percentage points"
        return f"Estimated: each chance is {within}." if self.trials else f"Not quite exact: each chance is {within}."

    def written(self, outcome: K) -> str:
        """Its chance as a percentage. What no trial showed is not thereby impossible."""
        chance = self[outcome]
        if self.trials:
            return "nearly all" if chance == 1 else f"≈{percent(chance)}" if chance >= 0.0005 else "nearly none"
        return percent(chance)

    @property
    def mean(self) -> P:
        """The average outcome, where the outcomes are numbers."""
        if strange := [outcome for outcome in self if not isinstance(outcome, Real)]:
            raise BadInput(f"These odds have no mean, because {quoted(strange[0])} is not a number.")
        pairs: Any = self.items()
        mean: Any = sum(chance * outcome for outcome, chance in pairs)
        return mean  # type: ignore[no-any-return]

    def __getitem__(self, outcome: K) -> P:
        if outcome in self._chances:
            return self._chances[outcome]
        some = next(iter(self._chances), None)
        if not self.exact or (isinstance(outcome, Integral) and isinstance(some, int)):
            return next(iter(self._chances.values()), 0.0) * 0  # type: ignore[return-value]
        raise NotFound(f"There is no outcome {quoted(outcome)}{suggest(outcome, self._chances)}")

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._chances

    def __iter__(self) -> Iterator[K]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        chances = ", ".join(f"{outcome}: {self.written(outcome)}" for outcome in self)
        return f"Odds({chances}{self.caveat and f'. {self.caveat}'})"

    def label(self, outcome: K) -> str:
        """An outcome as a reader sees it."""
        text = str(outcome)
        return signed(outcome) if self._signed and isinstance(outcome, int) else text[:1].upper() + text[1:]

    def tone(self, outcome: K) -> str:
        return self._tones.get(outcome, "plain")

    def toned(self) -> Self:
        """Gives its outcomes colours that tell them apart, where it has none."""
        usual: dict[Any, str] = dict.fromkeys(("success", "victory", "win"), "good") | dict.fromkeys(
            ("failure", "defeat", "bust"), "bad"
        )
        others = (outcome for outcome in self if outcome not in usual)
        self._tones = self._tones or {**usual, **dict(zip(others, cycle(("info", "warn", "plain")), strict=False))}
        return self

    def counted(self, outcome: K) -> str:
        """How many of the equally likely cases give `outcome`: "91 of 216". Blank for floats and vast counts."""
        chance = self[outcome]
        if not (isinstance(chance, Fraction) and self.exact):
            return ""
        rolls = self._rolls or lcm(*(Fraction(each).denominator for each in self.values()))
        return f"{int(chance * rolls):,} of {rolls:,}" if rolls < 10**24 else ""

    def chart(self) -> figures.Figure:
        """The bar chart as plain data, which `Chart` draws without importing plotly."""
        bars = figures.bars(
            "Chance",
            [self.label(outcome) for outcome in self],
            [float(chance) for chance in self.values()],
            tones=[self.tone(outcome) for outcome in self],
            labels=[*map(self.written, self)],
        )
        title = f"{self.title} {self.caveat}".strip()
        return figures.figure([bars], title=title, x="Outcome", y="Chance", percent=True, categories=True)

    def figure(self) -> Any:
        """A plotly bar chart."""
        return figures.as_plotly(self.chart())

    def _repr_html_(self) -> str:
        tallest = max(self.values(), default=0) or 1

        def bar(outcome: K) -> Html:
            colour = figures.TONES[self.tone(outcome)]
            width = f"{float(self[outcome] / tallest) * 12:.2f}em"
            return h("div", style=f"height:1em;border-radius:3px;width:{width};background:{colour}")

        rows = ([self.label(it), bar(it), self.written(it), as_fraction(self[it]) if self.exact else ""] for it in self)
        return figures_table([], rows, self.title, f"{self.caveat} {self.working}".strip())

    def _display_(self) -> object:
        """For marimo, which would show any mapping as a dict."""
        return SimpleNamespace(_repr_html_=self._repr_html_)
