"""Reads a game's moves one by one into the sections of its report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from kit.core import BadInput, counted, figures, percent, signed
from kit.lab.answers import patterned
from kit.lab.reports.luck import Luck, Trial, either, luck_of
from kit.table import Turn
from kit.table.hosting import HostMove

MOST_CHARTED = 16
"""Seats on one chart. The tables list everyone."""
MOST_POINTS = 400
SHORT_NAME = 10

Tally = Counter[str]
Pairs = Counter[tuple[str, str]]


class Section(NamedTuple):
    """One part of a report.

    >>> Section("Scores", "Points at the end.", None, ["Name", "Points"], [["Alex", 12], ["Betty", 9]])
    Section(...)

    `about` is a few words under the `title`, and `chart` is a chart as plain data, or None. `headings` and `rows` make
    its table.
    """

    title: str
    about: str
    chart: figures.Figure | None
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


class Track:
    """One number for each seat over time. Only changes are kept, and in a long game only enough of them to draw."""

    def __init__(self) -> None:
        self.points: dict[str, list[tuple[int, int]]] = {}
        self.last_seen: dict[str, int] = {}
        self.spans: dict[str, tuple[int, int]] = {}

    def note(self, move: int, values: Mapping[str, int]) -> None:
        for key, value in values.items():
            points = self.points.setdefault(key, [])
            if not points or points[-1][1] != value:
                points.append((move, value))
                least, most = self.spans.get(key, (value, value))
                self.spans[key] = min(least, value), max(most, value)
            if len(points) > 2 * MOST_POINTS:
                evenly = {at * MOST_POINTS // (move + 1): (at, each) for at, each in points[1:]}
                points[1:] = evenly.values()
            self.last_seen[key] = move


class Reader:
    """Reads a log for the report. A game subclasses it to say what counts as luck, and to add sections of its own.

    >>> class Banking(Reader):
    ...     good, scores = ("banked",), "Turns banked"

    As it stands, it gives the spotlight, and luck wherever a roll's outcome is one of `good`. `seat` is the key of the
    seat whose knowledge the report may use, or None for the audience.
    """

    good: ClassVar[tuple[str, ...]] = ("success", "victory", "win")
    scores: ClassVar[str] = "Successes"
    about_luck: ClassVar[str] = "Each roll is set against its own odds, under the rulings then in force."
    spotlit: ClassVar[str] = "Moves"
    about_spotlight: ClassVar[str] = "Each seat's share of the moves."

    def __init__(self, seat: str | None) -> None:
        self.seat = seat
        self.names: dict[str, str] = {}
        self.present: list[str] = []
        self.players: dict[str, None] = {}
        """The seats that could have had the spotlight."""
        self.trials: dict[str, Counter[Trial]] = defaultdict(Counter)
        self.spotlight = Tally()
        self.track = Track()
        self.moves = self.unweighed = 0
        self.is_gm = False
        self.rules_since = 0
        """The number of the last move that was played before the rules' code was edited."""

    def take(self, turn: Turn) -> None:
        """Reads a move through what this seat may know of it, so that no report can hold a secret."""
        game, entry = turn.game, turn.entry.seen_by(self.seat, turn.game, self.is_gm)
        before, after = game.view(turn.before, self.seat), game.view(turn.after, self.seat)
        if not self.moves:
            self.look(game, before)
        self.moves += 1
        self.look(game, after)
        if (entry.lines or entry.dice) and not isinstance(turn.move, HostMove):
            self.read(Turn(entry, game, before, None if game.has_secrets else turn.move, after))

    def look(self, game: Any, view: Any) -> None:
        self.names |= {seat.key: seat.name for seat in view.seats}
        self.present = view.keys
        self.players |= dict.fromkeys(self.playing(view))
        self.track.note(self.moves, self.holdings(game, view))

    # What a game's reader supplies.

    def playing(self, view: Any) -> Iterable[str]:
        keys: list[str] = view.keys
        return keys

    def holdings(self, game: Any, view: Any) -> Mapping[str, int]:
        """The number to follow over time, for each seat."""
        return {}

    def read(self, turn: Turn) -> None:
        if turn.entry.seat in self.names:
            self.spotlight[turn.entry.seat] += 1
            if turn.entry.dice and not turn.game.has_secrets:
                chances = self.explored(turn)
                if any(outcome in self.good for outcome in chances):
                    self.weigh(turn.entry.seat, turn, chances, self.good)

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        return ()

    # What it uses.

    def same_rules(self, turn: Turn) -> bool:
        """Whether today's rules are the ones that a move was played by, so that they may be asked about it."""
        return turn.entry.number > self.rules_since

    def explored(self, turn: Turn) -> Mapping[Any, Fraction]:
        """The chances that a roll had. If none were kept they are counted now, unless the rules have been rewritten."""
        if kept := turn.entry.chances:
            return kept
        if turn.move is not None and self.same_rules(turn):
            with suppress(BadInput):
                chances: Mapping[Any, Fraction] = turn.game.outcome_odds(turn.before, turn.entry.seat, turn.move)
                return chances
        self.unweighed += 1
        return {}

    def weigh(self, key: str, turn: Turn, chances: Mapping[Any, Fraction], good: Iterable[object]) -> None:
        """Counts a roll that either went well for a seat or did not."""
        good = tuple(good)
        chance = sum((chances[outcome] for outcome in chances if outcome in good), Fraction())
        if chances:
            self.count(key, either(turn.entry.outcome in good, chance))

    def count(self, key: str, trial: Trial) -> None:
        if trial.chances.get(trial.score):
            self.trials[key][trial] += 1
        else:
            self.unweighed += 1

    def name(self, key: str) -> str:
        name = self.names.get(key, key)
        if key in self.present:
            return name
        namesakes = [other for other in self.names if other not in self.present and self.names[other] == name]
        return f"{name} (left{f', {namesakes.index(key) + 1}' if len(namesakes) > 1 else ''})"

    def labels(self, keys: Sequence[str]) -> list[str]:
        """Names short enough for a phone's chart, each unlike the rest."""
        names = [self.name(key) for key in keys]
        for ending in range(SHORT_NAME // 2 + 1):
            cut = SHORT_NAME - 1 - ending
            short = [
                name if len(name) <= SHORT_NAME else f"{name[:cut]}…{name[len(name) - ending :]}" for name in names
            ]
            if len(set(short)) == len(short):
                return short
        return names

    def among(self, *tallies: Iterable[str]) -> list[str]:
        """The seats that are in any of these, in the order that they sat down."""
        found = {key for tally in tallies for key in tally}
        return [key for key in self.names if key in found]

    def charted(self, keys: Sequence[str], weight: Mapping[str, Any]) -> tuple[list[str], str]:
        """The seats that fit on a chart, and a caption that says so if some do not."""
        if len(keys) <= MOST_CHARTED:
            return list(keys), ""
        most = sorted(keys, key=lambda key: -weight.get(key, 0))[:MOST_CHARTED]
        return [key for key in keys if key in most], f"The {MOST_CHARTED} busiest of {len(keys)} seats"

    def bars(
        self, keys: Sequence[str], series: Mapping[str, Mapping[str, Any]], y: str, weight: Mapping[str, Any]
    ) -> figures.Figure:
        keys, title = self.charted(keys, weight)
        traces = []
        for at, (label, values) in enumerate(series.items()):
            found = [values.get(key, 0) for key in keys]
            tone = ("good", "info", "warn")[at % 3]
            bars = figures.bars(label, self.labels(keys), found, tones=tone, labels=map(_number, found))
            traces.append(patterned(bars, at))
        return _whole_ticks(figures.figure(traces, title=title, y=y, categories=True, height=240 + 5 * len(keys)))

    def tallied(
        self,
        title: str,
        about: str,
        y: str,
        series: Mapping[str, Tally],
        keys: Iterable[str],
        **more: Mapping[str, Any],
    ) -> Section | None:
        """Bars and a table of counts for each seat. `more` are columns for the table alone."""
        if not any(any(tally.values()) for tally in series.values()):
            return None
        seats, columns = self.among(keys, *series.values()), {**series, **more}
        rows = [[self.name(key), *(column.get(key, 0) for column in columns.values())] for key in seats]
        chart = self.bars(seats, series, y, sum(series.values(), Tally()))
        return Section(title, about, chart, ["Seat", *columns], rows)

    def over_time(self, title: str, about: str, y: str) -> Section | None:
        points = self.track.points
        if not points or all(len(each) == 1 for each in points.values()):
            return None
        seats = self.among(points)
        keys, caption = self.charted(seats, {key: len(points[key]) for key in seats})
        traces = []
        for at, (key, label) in enumerate(zip(keys, self.labels(keys), strict=True)):
            kept = points[key][:: len(points[key]) // MOST_POINTS + 1]
            kept = list({**dict(kept), self.track.last_seen[key]: points[key][-1][1]}.items())
            traces.append(figures.line(label, *zip(*kept, strict=True), index=at, shape="hv"))
        chart = figures.figure(traces, title=caption, x="Move", y=y, height=300 + 10 * len(keys))
        chart["layout"] |= {"showlegend": True, "hovermode": "closest"}
        values = {key: [value for _, value in points[key]] for key in seats}
        rows = [[self.name(key), each[0], _span(*self.track.spans[key]), each[-1]] for key, each in values.items()]
        return Section(title, about, _whole_ticks(chart), ["Seat", "Start", "Range", "End"], rows)

    def between(self, title: str, about: str, pairs: Pairs, headings: tuple[str, str, str]) -> Section | None:
        """Who did how much to whom: a heat map, and the same as a list from the most down."""
        if not (pairs := +pairs):
            return None
        weight = Tally()
        for (one, other), amount in pairs.items():
            weight.update({one: amount, other: amount})
        keys, caption = self.charted(self.among(weight), weight)
        labels = self.labels(keys)
        amounts: list[list[float | None]] = [[pairs[one, other] for other in keys] for one in keys]
        cells = figures.heat(
            headings[2], labels, labels, amounts, [[str(each or "") for each in row] for row in amounts]
        )
        chart = figures.figure([cells], title=caption, x=headings[1], y=headings[0], height=130 + 28 * len(keys))
        chart["layout"]["yaxis"]["autorange"] = "reversed"
        rows = [[self.name(one), self.name(other), amount] for (one, other), amount in pairs.most_common()]
        return Section(title, about, chart, headings, rows)

    # The sections that every game has.

    def luck(self) -> dict[str, Luck]:
        return {key: luck_of(self.trials[key]) for key in self.among(self.trials)}

    def luck_section(self, luck: Mapping[str, Luck]) -> Section | None:
        if not luck:
            unweighed = (
                f"{counted(self.unweighed, 'roll')} cannot be weighed by today's rules, and there are no others."
            )
            return Section("Luck", unweighed, None, [], []) if self.unweighed else None
        about = f"{self.about_luck} The chances are exact, over every way that those same rolls could have gone."
        if self.unweighed:
            about += f" It leaves out {counted(self.unweighed, 'roll')} that today's rules cannot weigh."
        series: dict[str, Mapping[str, Any]] = {
            self.scores: {key: each.score for key, each in luck.items()},
            "Expected": {key: each.expected for key, each in luck.items()},
        }
        chart = self.bars(list(luck), series, self.scores, {key: each.rolls for key, each in luck.items()})
        rows = [
            [
                self.name(key),
                f"{_number(each.score)} in {counted(each.rolls, 'roll')}; expected {_number(each.expected)}",
                each.verdict,
            ]
            for key, each in luck.items()
        ]
        return Section("Luck", about, chart, ["Seat", self.scores, "How unusual"], rows)

    def shares(self) -> dict[str, Fraction]:
        total = self.spotlight.total()
        return {key: Fraction(self.spotlight[key], total) for key in self.among(self.players, self.spotlight) if total}

    def spotlight_section(self) -> Section | None:
        shares = {key: percent(share) for key, share in self.shares().items()}
        series = {self.spotlit: self.spotlight}
        return self.tallied("Spotlight", self.about_spotlight, self.spotlit, series, self.players, Share=shares)


def _whole_ticks(chart: figures.Figure) -> figures.Figure:
    """Left to itself, plotly marks half a die on a short axis."""
    if all(abs(value) <= 5 for trace in chart["data"] for value in trace["y"]):
        chart["layout"]["yaxis"]["dtick"] = 1
    return chart


def _number(value: int | Fraction) -> str:
    if value.denominator == 1:
        return signed(int(value)) if value < 0 else f"{int(value):,}"
    return f"{float(value):,.2f}".replace("-", "−")


def _span(least: int, most: int) -> str:
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"
