"""Things to draw on a `Board`: dice, a ring of seats, a table of figures."""

from collections.abc import Iterable, Sequence
from itertools import starmap

from kit.core.html import Html, h

_LONG_WORD = 12
_PIPS = {1: "e", 2: "cg", 3: "ceg", 4: "acgi", 5: "acegi", 6: "acdfgi"}


def die(face: int | None, sides: int = 6, *, tone: str = "", pick: str = "", on: bool = False, key: str = "") -> Html:
    """A die, or with None the place for one. `pick` makes it a button, and a new `key` makes it tumble.

    `tone` is "good" or "bad".
    """
    label = f"d{sides}" if face is None else f"d{sides} showing {face}"
    classes = [tone and f"pk-{tone}", "pk-unrolled" if face is None else "", "pk-tumble" if key and face else ""]
    if sides == 6:
        inside = [h("i", cls=f"pk-pip-{spot}") for spot in _PIPS.get(face or 0, "")]
    else:
        inside = [h("b", face or ""), h("small", f"d{sides}")]
        classes.append("pk-numbered")
    cls = " ".join(filter(None, classes))
    if pick:
        return h(
            "button.pk-die",
            inside,
            cls=cls,
            type="button",
            data_pick=pick,
            aria_pressed=on,
            aria_label=label,
            data_key=key or None,
        )
    return h("span.pk-die", inside, cls=cls, role="img", aria_label=label, data_key=key or None)


def tray(dice: Sequence[Html], *beside: object) -> Html:
    """Dice on felt, smaller when there are many, with a headline beside them."""
    size = "pk-tiny" if len(dice) > 40 else "pk-small" if len(dice) > 8 else ""
    return h("div.pk-felt.pk-tray", h("div.pk-dice", dice, cls=size), bool(beside) and h("div.pk-headline", beside))


def ring(seats: Sequence[Html], *centre: object, own: int | None = None) -> Html:
    """Seats round a table, clockwise: from the top, or with the one at the place `own` in the list at the bottom."""
    # A grid, so that no number or length of names can overlap.
    side = (len(seats) - 1) // 2
    rows = max(side, 1)
    places = [(1, 2), *((2 + at, 3) for at in range(side))]
    places += [(rows + 2, 2)] if len(seats) % 2 == 0 else []
    places += [(side + 1 - at, 1) for at in range(side)]
    if own is not None:
        places = [(rows + 3 - row, 4 - column) for row, column in (places[at - own] for at in range(len(places)))]
    seated = h(
        "div.pk-ring",
        h("div.pk-ring-felt.pk-felt"),
        h("div.pk-ring-centre", centre, style=f"grid-row:2/span {rows}"),
        (
            h("div.pk-place", seat, cls=column == 2 and "pk-end", style=f"grid-row:{row};--pk-column:{column}")
            for seat, (row, column) in zip(seats, places, strict=False)
        ),
        cls=" ".join((["pk-pair"] if not side else []) + (["pk-own"] if own is not None else [])),
    )
    return h("div.pk-table", seated, role="group", aria_label="The table", tabindex=0) if len(seats) > 6 else seated


def grid(
    headings: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "", *, row_names: bool = True
) -> Html:
    """A table, whose first column names each row unless `row_names` is False. None is a blank cell."""
    body = [[str(cell) if isinstance(cell, bool) else cell for cell in row] for row in rows]

    def kind(place: int) -> str:
        filled = [row[place] for row in body if place < len(row) and row[place] not in (None, "")]
        return "number" if filled and all(isinstance(cell, int | float) for cell in filled) else ""

    kinds = {place: kind(place) for place in range(len(headings))}

    def cell(place: int, content: object) -> Html:
        long = type(content) is str and any(len(word) > _LONG_WORD for word in content.split())
        cls = "pk-long" if long else kinds.get(place)
        return h("td", content, cls=cls) if place or not row_names else h("th", content, scope="row", cls=long and cls)

    top = (h("th", heading, scope="col", cls=kinds[place]) for place, heading in enumerate(headings))
    return h(
        "table.pk-grid",
        caption and h("caption", caption),
        bool(headings) and h("thead", h("tr", top)),
        h("tbody", (h("tr", starmap(cell, enumerate(row))) for row in body)),
    )


def figures_table(headings: Sequence[object], rows: Iterable[Sequence[object]], caption: str, note: str = "") -> Html:
    """A `grid` with a note under it, for a notebook, where MathJax must leave users' text alone."""
    return h("div.tex2jax_ignore.mathjax_ignore", grid(headings, rows, caption), note and h("small", note))


def progress_bar(done: float, what: str) -> Html:
    whole = int(done * 100)
    return h("label.pk-progress", h("progress", max=100, value=whole), h("span", f" {what}: {whole} of 100"))
