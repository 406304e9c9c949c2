"""A lesson on paper: a worksheet, and its answer key."""

from kit.core.html import Html, h, join
from kit.core.pieces import grid
from kit.files import html_page
from kit.teaching.questions import Lesson, Question
from kit.teaching.widgets import drawing

_STYLE = """
section { break-inside: avoid; }
.blank { display: inline-block; width: 9em; height: 1.8em; border-bottom: 1px solid var(--ink); }
.room { height: 6em; border: 1px solid var(--line); border-radius: 6px; }
.choice { display: inline-block; margin-right: 1.5em; }
.tally td { height: 3em; border: 1px solid var(--line); }
.tally td:first-of-type { width: 36%; }
.ls-pictures { display: flex; flex-wrap: wrap; gap: 0 2em; align-items: flex-start; }
.ls-picture { width: auto; break-inside: avoid; }
.ls-picture :is(td, th) { padding: .1em .4em; border: 1px solid var(--line); text-align: center; }
mark { background: none; color: inherit; font-weight: 800; text-decoration: underline; }
details { display: none; }
"""
_BLANK = h("span.blank")


def _asked(number: int, asked: Question) -> Html:
    choices = [h("span.choice", "☐ ", choice) for choice in asked.choices]
    rows = ([case.label, "", "", "", ""] for case in asked.cases)
    return h(
        "section",
        h("h2", f"Question {number}"),
        h("p", asked.text),
        h("p", h("b", "Guess first: "), choices or [_BLANK, " %"]),
        h("p", h("b", "Then try it. "), f"Count the rolls that end in “{asked.event}”. ", asked.by_hand),
        h("div.tally", grid(["Situation", "Tally", "Rolls", "Counted", "Share"], rows)),
        h("p", h("b", "Now work it out.")),
        h("div.room"),
    )


def worksheet(lesson: Lesson) -> str:
    body = join(
        h("h1", lesson.title),
        h("p", "Name ", _BLANK, _BLANK, " Date ", _BLANK),
        (_asked(number, asked) for number, asked in enumerate(lesson.questions, 1)),
        lesson.puzzle
        and h("section", h("h2", "A puzzle"), h("p", lesson.puzzle.text), h("div.room"), h("p", "Answer ", _BLANK)),
    )
    return html_page(f"{lesson.title}: worksheet", body, style=_STYLE)


def answer_key(lesson: Lesson) -> str:
    title = f"{lesson.title}: answer key"
    parts = [h("h1", title)]
    for number, asked in enumerate(lesson.questions, 1):
        parts += [h("h2", f"Question {number}: {asked.title}"), h("p.soft", asked.text)]
        parts += [h("p", h("b", f"Answer: {asked.answer}")), drawing.working(asked)]
    if puzzle := lesson.puzzle:
        parts += [h("h2", "A puzzle"), h("p.soft", puzzle.text), h("p", h("b", f"Answer: {puzzle.told}"))]
        parts.append(h("p", puzzle.solution))
    return html_page(title, join(parts), style=_STYLE)
