"""Things to draw on a `Board`: dice, cards, clocks, tracks, a ring of seats, a table of figures."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import starmap

from kit.core.checks import whole_number
from kit.core.html import Html, h

_LONG_WORD = 12
_PIPS = {1: "e", 2: "cg", 3: "ceg", 4: "acgi", 5: "acegi", 6: "acdfgi"}
_SUITS = {"♥": "hearts", "♠": "spades", "♦": "diamonds", "♣": "clubs"}
_RANKS = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}
_PLAYING_CARD = re.compile(r"(\d\d?|[AKQJ])([♥♠♦♣])[\ufe0e\ufe0f]?")
AS_TEXT = "\ufe0e"
"""After a suit, this keeps a phone from drawing it as an emoji."""
_MOST_SEGMENTS, _MOST_SPACES = 60, 500
_MARKER_COLOURS = 6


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


def card_name(face: str) -> str:
    """A card in words.

    >>> card_name("K♥"), card_name("Duke")
    ('King of hearts', 'Duke')
    """
    suited = _PLAYING_CARD.fullmatch(face)
    return f"{_RANKS.get(suited[1], suited[1])} of {_SUITS[suited[2]]}" if suited else face


def card(
    face: object,
    *,
    down: bool = False,
    mark: str = "",
    caption: str = "",
    badge: str = "",
    label: str = "",
    pick: str = "",
    on: bool = False,
    key: str = "",
    cls: str = "",
    **attributes: object,
) -> Html:
    """A playing card such as "A♠", a card with any short text, or with None the place for one.

    >>> 'aria-label="Ace of spades"' in card("A♠")
    True
    >>> "Duke" in card("Duke"), "Duke" in card("Duke", down=True)
    (True, False)

    A card that is `down` sends nothing of its face. Its back may show a large `mark` and a small `caption`. `badge` is
    a word on its lower edge, and `label` replaces what a screen reader says. `pick` makes it a button, which is raised
    while `on`, and with a `key` it slides when it moves. `cls` and other keywords, such as `data_drag`, are as for `h`.
    """
    inside: list[object]
    if face is None:
        name, side, inside = "No card", "pk-no-card", []
    elif down:
        name, side = f"A card, face down {mark} {caption}".strip(), "pk-face-down"
        inside = [mark and h("span.pk-back-mark", mark), caption and h("small", caption)]
    elif suited := _PLAYING_CARD.fullmatch(str(face)):
        rank, suit = suited.groups()
        name, side = card_name(str(face)), "pk-face-up pk-red" if suit in "♥♦" else "pk-face-up"
        crown = rank in ("J", "Q", "K") and h("i", cls=f"pk-court-{rank}")
        inside = [h("b", rank), crown, h("span.pk-suit", suit, AS_TEXT)]
    else:
        name, side = str(face), "pk-face-up"
        # The type shrinks until the longest word fits across the card, and the whole text down it.
        across = max(1, round(1.4 * len(name) ** 0.5), *map(len, name.split()))
        inside = [h("span.pk-card-text", name, style=f"--pk-letters:{across}")]
    label = label or (f"{name}, {badge}" if badge else name)
    role = {"type": "button", "data_pick": pick, "aria_pressed": on} if pick else {"role": "img"}
    return h(
        "button.pk-playing-card" if pick else "span.pk-playing-card",
        inside,
        badge and h("em", badge),
        cls=f"{side} {cls}".strip(),
        **{"aria_label": label, "title": label, "data_key": key or None, **role, **attributes},
    )


def clock(filled: int, segments: int, label: str = "") -> Html:
    """A progress clock: a circle of `segments`, of which so many are `filled`, clockwise from the top.

    >>> 'aria-label="The alarm: 3 of 8"' in clock(3, 8, "The alarm")
    True

    Ticks past the last segment leave it full.
    """
    segments = whole_number(segments, "A clock's number of segments", 1, _MOST_SEGMENTS)
    filled = max(0, min(filled, segments))
    count = f"{filled} of {segments}"
    spokes = (h("i", style=f"--pk-at:{at}") for at in range(segments) if segments > 1)
    return h(
        "div.pk-clock",
        h("span.pk-dial", spokes, style=f"--pk-filled:{filled};--pk-segments:{segments}"),
        h("span", label and [h("b", label), " "], h("span.pk-muted", count)),
        cls=filled == segments and "pk-full",
        role="img",
        aria_label=f"{label}: {count}" if label else count,
    )


def track(at: int | Iterable[int] | Mapping[str, int], length: int, label: str = "") -> Html:
    """A row of spaces from 1 to `length`, after a start at 0. `at` is a marker's space, several, or each name's.

    >>> 'aria-label="Doom: 3 of 10"' in track(3, 10, "Doom")
    True
    >>> 'aria-label="Race: Ines 4, Omar 0 of 12"' in track({"Ines": 4, "Omar": 0}, 12, "Race")
    True

    A marker beyond either end is drawn at that end, and the words give its true number.
    """
    length = whole_number(length, "A track's length", 1, _MOST_SPACES)
    if isinstance(at, Mapping):
        places = [(str(name), space) for name, space in at.items()]
    else:
        places = [("", space) for space in (at if isinstance(at, Iterable) else [at])]
    initials = [name[:1] for name, _ in places]
    markers: dict[int, list[Html]] = {}
    for number, (name, space) in enumerate(places):
        letters = name[: 1 if initials.count(name[:1]) == 1 else 2]
        colour = f"pk-marker-{number % _MARKER_COLOURS if name else 0}"
        markers.setdefault(max(0, min(space, length)), []).append(h("i.pk-marker", letters, cls=colour))
    where = ", ".join(f"{name} {space}".strip() for name, space in places)
    count = f"{where} of {length}" if places else "No markers"
    spaces = (h("span.pk-space", markers.get(space) or space, " ") for space in range(length + 1))
    return h(
        "div.pk-track",
        h("p", label and [h("b", label), " "], h("span.pk-muted", count)),
        h("div.pk-spaces", spaces),
        role="img",
        aria_label=f"{label}: {count}" if label else count,
    )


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
