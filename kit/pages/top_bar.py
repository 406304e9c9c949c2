"""A dashboard's one row of navigation: the game's tabs, whose turn it is, and a menu for the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import traitlets

from kit.core import listed
from kit.core.html import Html, h
from kit.ui.assets import STATIC, Scripted

MOST_IN_ROW, MOST_LETTERS = 4, 20
"""What fits beside the menu on a phone."""
MOST_NAMED = 3


class Cue(NamedTuple):
    """What a screen is being waited for, and on which tab."""

    text: str
    tab: str
    interrupts: bool


class Cues(Scripted):
    """The browser's side: the tab's title and icon, a buzz, a sound, the wake lock, and each moment's brief showing."""

    source = STATIC / "cues.js"
    cue = traitlets.Unicode().tag(sync=True)
    interrupts = traitlets.Bool().tag(sync=True)
    awake = traitlets.Bool().tag(sync=True)
    sound = traitlets.Bool().tag(sync=True)
    moment = traitlets.Dict().tag(sync=True)


def in_row(names: Sequence[str]) -> list[str]:
    """The first few of a game's tabs. The others go under the menu."""
    first = names[:MOST_IN_ROW]
    return [name for at, name in enumerate(first) if not at or len("".join(first[: at + 1])) <= MOST_LETTERS]


def some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED + 1
    return listed(names if len(names) <= MOST_NAMED else [*names[: MOST_NAMED - 1], f"{more} more"])


def top_bar(
    title: object,
    *,
    row: Sequence[str] = (),
    menu: Sequence[str] = (),
    showing: str = "",
    cue: Cue | None = None,
    watch: object = None,
    handy: object = None,
    rare: object = None,
) -> Html:
    """`watch` is the GM's line. `handy` controls are in the row where it has room, and `rare` ones in the menu."""

    def tab(name: str) -> Html:
        due = cue is not None and cue.tab == name
        return h(
            "button.pk-tab",
            name,
            type="button",
            cls=due and "pk-due",
            data_pick=f"tab {name}",
            aria_current="page" if name == showing else None,
        )

    return h(
        "header.pk-top",
        bool(row) and h("nav", map(tab, row), aria_label="The game"),
        h("div.pk-title", title),
        watch and h("p.pk-watch", watch),
        cue
        and h(
            "button.pk-button.pk-cue", cue.text, type="button", data_pick="cue", cls=cue.tab == showing and "pk-here"
        ),
        handy and h("div.pk-handy", handy),
        bool(menu)
        and h(
            "details.pk-menu",
            h("summary.pk-tab", "Menu", cls=showing in menu and "pk-here"),
            h("div.pk-menu-list", map(tab, menu), handy and h("div.pk-handy", handy), rare),
        ),
        cls=len(row) > 1 and "pk-many",
    )
