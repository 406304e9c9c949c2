"""A dashboard's one row of navigation: the game's tabs, whose turn it is, and a menu for the rest."""

from collections.abc import Sequence

from kit.core import listed
from kit.core.html import Html, h
from kit.pages.cues import Cue
from kit.ui.screen import Screen

MOST_IN_ROW, MOST_LETTERS = 4, 20
"""What fits beside the menu on a phone."""
MOST_NAMED = 3


def in_row(names: Sequence[str]) -> list[str]:
    """The first few of a game's tabs. The others go under the menu."""
    first = names[:MOST_IN_ROW]
    return [name for at, name in enumerate(first) if not at or len("".join(first[: at + 1])) <= MOST_LETTERS]


def some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED + 1
    return listed(names if len(names) <= MOST_NAMED else [*names[: MOST_NAMED - 1], f"{more} more"])


def gms_line(screen: Screen, dropped_off: Sequence[str]) -> list[Html]:
    """Who is keeping the table waiting from another phone, and whose phone has gone."""
    table = screen.table
    state, here = table.state, {*screen.held, *table.bots}
    waited = [state.name(key) for key in table.waiting if key not in here]
    dropped = [state.name(key) for key in dropped_off if key in state.keys]
    return [
        *([h("span", f"Waiting for {some(waited)} ")] if waited else []),
        *([h("b", f"Dropped off: {some(dropped)}")] if dropped else []),
    ]


def top_bar(
    title: object,
    *,
    row: Sequence[str] = (),
    menu: Sequence[str] = (),
    showing: str = "",
    help_tab: str = "",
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
        help_tab
        and h(
            "button.pk-tab.pk-help",
            h("span.pk-unseen", help_tab),
            type="button",
            data_pick=f"tab {help_tab}",
            aria_label=help_tab,
            title=help_tab,
            aria_current="page" if help_tab == showing else None,
        ),
        bool(menu)
        and h(
            "details.pk-menu",
            h("summary.pk-tab", "Menu", cls=showing in menu and "pk-here"),
            h("div.pk-menu-list", map(tab, menu), handy and h("div.pk-handy", handy), rare),
        ),
        cls=len(row) > 1 and "pk-many",
    )
