"""Draws trials, guesses, tallies and the working, as plain HTML."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from statistics import median

from kit.core import TooLarge, counted, percent
from kit.core.html import Html, h, join
from kit.core.pieces import die, grid
from kit.teaching.questions import Question
from kit.teaching.questions.model import Answer, Figures, Picture, Trial
from kit.ui import odds_bar

BIN, DOT, STACK = 2.5, 1.0, 7.0
"""Guesses within a bin of this many points pile up, in dots this many em apart, to at most this many em."""
CROWD = 30
"""A class of more pupils is drawn smaller."""


class Memo:
    """HTML that is not worked out again until what it depends on changes.

    Every page of a class redraws at every pupil's move, and few of those change much.
    """

    def __init__(self) -> None:
        self._drawn: dict[str, tuple[object, Html]] = {}

    def get(self, name: str, depends_on: object, content: Callable[[], object]) -> Html:
        if name not in self._drawn or self._drawn[name][0] != depends_on:
            self._drawn[name] = depends_on, join(content())
        return self._drawn[name][1]


def _label(trial: Trial) -> str:
    try:
        return trial.case.odds().label(trial.outcome)
    except TooLarge:
        return trial.outcome


def wording(question: Question, *, brief: bool) -> Html:
    """The question's text. A `brief` one is folded under its title on a phone."""
    text = question.text
    return join(
        h("p.ls-question.ls-large", text, cls=brief and "ls-whole"),
        brief and h("details.ls-brief", h("summary", h("span", question.title)), h("p", text)),
    )


def choices(question: Question) -> Html | None:
    """The choices to read, for a page on which none can be picked."""
    return h("ul.ls-choices", (h("li", choice) for choice in question.choices)) if question.choices else None


def heads(done: int, count: int) -> Html | None:
    """A dot for each of `count` pupils. They fill from the left, so that a dot is nobody in particular."""
    dots = (h("i", cls=at < done and "ls-in") for at in range(count))
    return h("div.ls-progress", dots, cls=count > CROWD and "ls-crowd", aria_hidden=True) if count else None


def trials(question: Question, tried: Sequence[Trial], moment: int) -> Html:
    """One try of each case, on felt. The dice tumble when `moment` changes."""

    def row(at: int, trial: Trial) -> Html:
        case, counts = trial.case, trial.outcome == question.event
        pools = (
            h(
                "span.pk-dice.pk-small",
                bool(number) and h("span.pk-muted", case.between),
                (
                    die(face, roll.sides, tone=case.tone(face), key=f"{moment}.{at}.{number}.{place}")
                    for place, face in enumerate(roll.shown)
                ),
            )
            for number, roll in enumerate(trial.rolls)
        )
        return h(
            "div.ls-trial",
            len(tried) > 1 and h("span.pk-muted", case.label),
            h("span.ls-rolled", case.told(trial.rolls) or pools),
            h("b.ls-outcome", "✓ " if counts else "", _label(trial), cls=counts and "ls-counts"),
        )

    return h("div.pk-felt.ls-trials", (row(at, trial) for at, trial in enumerate(tried)))


def _picture(picture: Picture) -> Html:
    rows = (
        h(
            "tr",
            picture.headed and h("th", name, scope="row"),
            (h("td", h("mark", text) if counts else text) for text, counts in cells),
        )
        for name, cells in picture.rows.items()
    )
    return h(
        "table.ls-picture",
        h("caption", picture.caption, h("div.pk-muted", f"{picture.count} of {picture.size} count")),
        picture.headed and h("thead", h("tr", h("td"), (h("th", name, scope="col") for name in picture.columns))),
        h("tbody", rows),
    )


def working(question: Question) -> Html:
    """Why the answer is what it is, and for the curious the exact fractions."""
    parts = []
    for part in question.working():
        if isinstance(part, str):
            parts.append(h("p", part))
        elif isinstance(part, Figures):
            parts.append(grid(part.headings, part.rows))
        else:
            parts.append(h("div.ls-pictures", map(_picture, part)))
    exact = (odds_bar.working(case.odds()) for case in question.cases)
    return h("div.ls-prose", parts, h("details", h("summary.pk-link", "The exact fractions"), exact))


def answer(question: Question, guess: Answer | None) -> Html:
    """The answer, and how a guess did."""
    right = guess is not None and question.is_right(guess)
    return h(
        "div.pk-felt.ls-answer",
        h("span.pk-muted", "The answer"),
        h("b", question.answer),
        guess is not None and h("span", "✓ " if right else "", question.verdict(guess)),
        role="status",
    )


def _bar(label: object, share: Fraction, figures: object, exact: Fraction | None = None, tone: str = "") -> Html:
    return h(
        "div.ls-share",
        h("span", label),
        h("span", figures),
        h(
            "div.ls-track",
            h("i", cls=tone, style=f"width:{float(share):.2%}"),
            exact is not None and h("b", style=f"left:{float(exact):.2%}"),
            aria_hidden=True,
        ),
    )


def tally(question: Question, tries: int, hits: Sequence[int], exact: Sequence[Fraction]) -> Html:
    """The share of tries in which the event happened, case by case, and a mark at each `exact` chance given."""
    chances: Sequence[Fraction | None] = exact or [None] * len(question.cases)
    bars = []
    for case, count, chance in zip(question.cases, hits or [0] * len(question.cases), chances, strict=True):
        share = Fraction(count, tries or 1)
        figures = [f"{count:,} of {tries:,} · ", h("b", percent(share))] if tries else ["no rolls yet"]
        if chance is not None:
            figures.append(f" · exactly {percent(chance)}")
        bars.append(_bar(case.label, share, figures, chance))
    return join(bars)


@lru_cache(maxsize=1)
def _piles(numbers: tuple[int, ...]) -> tuple[Html, float]:
    """A dot for each guess, and the height of the tallest pile. The reveal draws the same ones again."""
    step = min(DOT, STACK / max(Counter(round(number / BIN) for number in numbers).values()))
    piled: Counter[int] = Counter()
    dots = []
    for number in numbers:
        pile = round(number / BIN)
        dots.append(h("i", style=f"left:{pile * BIN}%;bottom:{piled[pile] * step:.2f}em"))
        piled[pile] += 1
    return join(dots), max(piled.values()) * step


def guesses(question: Question, shown: Sequence[Answer], exact: Sequence[Fraction]) -> Html:
    """A class's guesses: a bar for each choice, or a dot for each percentage. `exact` chances mark the answer."""
    if not shown:
        return h("p.pk-muted", "Nobody guessed.")
    if question.choices:
        votes, right = Counter(shown), question.answer if exact else None
        return join(
            _bar(
                [choice, choice == right and h("b", " ✓ right")],
                Fraction(votes[choice], len(shown)),
                h("b", votes[choice]),
                tone="" if choice == right else "ls-guessed",
            )
            for choice in question.choices
        )
    numbers = [int(guess) for guess in shown]
    dots, height = _piles(tuple(numbers))
    chance = exact[-1] if exact else None
    least, most = min(numbers), max(numbers)
    spread = f", from {least}% to {most}%. The middle is {median(numbers):g}%" if least < most else f" of {most}%"
    return join(
        h(
            "div.ls-dots",
            dots,
            chance is not None and h("b", h("span", percent(chance)), style=f"left:{float(chance):.2%}"),
            (h("small", f"{tick}%", style=f"left:{tick}%") for tick in range(0, 101, 25)),
            style=f"height:{height + 2.6:.2f}em",
            role="img",
            aria_label="Guesses: " + ", ".join(f"{number}%" for number in numbers),
        ),
        h("p.pk-muted", f"{counted(len(numbers), 'guess', 'guesses')}{spread}."),
    )
