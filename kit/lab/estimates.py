"""A figure that says whether it is exact or simulated, and how far it can be trusted."""

from dataclasses import dataclass
from fractions import Fraction
from math import hypot, inf, isfinite, isnan, nan, sqrt
from typing import TYPE_CHECKING, Literal, NamedTuple

from kit.core import percent
from kit.core.odds import points

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Unit = Literal["chance", "share", "count", "number", "points", "change"]
"""A yes or no; a part of a whole; a number never below 0; any number; a change in the first two; in the others."""

Z = 1.959963984540054
# Student's t at 97.5% for 1 to 5 degrees of freedom, where the series in `_student` is too rough.
_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)


class Measure(NamedTuple):
    """Something that a question reports."""

    label: str
    unit: Unit = "chance"


def written(value: Fraction | float, unit: Unit) -> str:
    """A value as a reader sees it. Only zero is written as zero."""
    if unit in ("chance", "share"):
        return percent(value)
    size = abs(float(value)) * (100 if unit == "points" else 1)
    if size == int(size) or size >= 1000:
        digits = f"{size:,.0f}"
    elif size < 0.1:
        digits = f"{size:.1g}" if unit == "points" else f"{size:.2g}"
    else:
        digits = f"{min(size, 99.9):.1f}" if unit == "points" else f"{size:.2f}"
    return ("−" if value < 0 else "+" if value > 0 and unit in ("points", "change") else "") + digits


@dataclass(frozen=True)
class Estimate:
    """One figure from the lab: a `value`, with its 95% interval from `low` to `high`.

    >>> won = lab.ask("quiver.duel")["win"]
    >>> won.value, won.exact, 0.5 in won
    (0.9863..., True, False)

    `sessions` is the number of simulated sessions behind it. An exact figure has None there, and its interval has no
    width. One from `odds_of` that is not exact has None there too, and its margin as its interval.
    """

    value: Fraction | float
    low: Fraction | float
    high: Fraction | float
    unit: Unit = "chance"
    sessions: int | None = None

    @property
    def exact(self) -> bool:
        return self.sessions is None and not self.low < self.high

    def __float__(self) -> float:
        return float(self.value)

    def __contains__(self, value: Fraction | float) -> bool:
        """Whether the interval holds a value."""
        return self.low <= value <= self.high

    @property
    def figure(self) -> str:
        """The value alone. What no session showed is not thereby impossible, so it is never 0% or 100%."""
        if isnan(self.value):
            return "–"
        if not self.exact and self.unit in ("chance", "share") and self.value in (0, 1):
            return "all" if self.value else "none"
        return written(self.value, self.unit) + (" points" if self.unit == "points" else "")

    @property
    def basis(self) -> str:
        """Either "exact", or "simulated" with the interval."""
        if isnan(self.value):
            return "not worked out" if self.exact else "no session showed it"
        if self.exact:
            return "exact"
        if self.sessions is None:
            return f"not exact, within {points(float(max(self.high - self.value, self.value - self.low)))} points"
        if not isfinite(self.high):
            return "simulated, too few sessions for an interval"
        if self.low == self.high:
            return "simulated, the same in every session"
        return f"simulated, {written(self.low, self.unit)} to {written(self.high, self.unit)}"

    def __repr__(self) -> str:
        return f"{self.figure} ({self.basis})"

    def minus(self, other: "Estimate") -> "Estimate":
        """The difference, with the two intervals combined as Newcombe does."""
        unit: Unit = "points" if self.unit in ("chance", "share") else "change"
        change = self.value - other.value
        if self.sessions is None or other.sessions is None:
            return Estimate(change, self.low - other.high, self.high - other.low, unit)
        down = hypot(self.value - self.low, other.high - other.value)
        up = hypot(self.high - self.value, other.value - other.low)
        return Estimate(change, change - down, change + up, unit, min(self.sessions, other.sessions))


def exactly(value: Fraction | float, unit: Unit = "chance") -> Estimate:
    return Estimate(value, value, value, unit)


def within(chance: Fraction | float, margin: float) -> Estimate:
    return Estimate(chance, max(0, chance - margin), min(1, chance + margin)) if margin else exactly(chance)


def estimated(results: "NDArray[np.float64]", unit: Unit) -> Estimate:
    """The mean of one result from each session. A session in which the measure did not arise holds NaN."""
    import numpy as np  # Here, since bots use this module, and a published page would have to fetch numpy for them.

    results = results[~np.isnan(results)]
    count = len(results)
    if not count:
        return Estimate(nan, nan, nan, unit, 0)
    is_part = unit in ("chance", "share")
    if is_part and np.isin(results, (0, 1)).all():
        hits = int(results.sum())
        return Estimate(hits / count, *_wilson(hits, count), unit, count)
    least, most = (0.0, 1.0) if is_part else (0.0, inf) if unit == "count" else (-inf, inf)
    if count == 1:
        return Estimate(float(results[0]), least, most, unit, count)
    if results.min() == results.max():
        # No spread was seen, but a session that differs may only be rare.
        same, unseen = float(results[0]), _wilson(0, count)[1] if is_part else 0.0
        return Estimate(same, same - same * unseen, same + (1 - same) * unseen, unit, count)
    mean, margin = float(results.mean()), _student(count - 1) * float(results.std(ddof=1)) / sqrt(count)
    return Estimate(mean, max(least, mean - margin), min(most, mean + margin), unit, count)


def _wilson(hits: int, count: int) -> tuple[float, float]:
    centre, spread = hits + Z**2 / 2, Z * sqrt(hits * (count - hits) / count + Z**2 / 4)
    low, high = (centre - spread) / (count + Z**2), (centre + spread) / (count + Z**2)
    return low if hits else 0.0, high if hits < count else 1.0


def _student(freedom: int) -> float:
    if freedom <= len(_FEW):
        return _FEW[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
