"""Draws what a shared screen shows between holders, which is nothing secret."""

from collections.abc import Mapping, Sequence

from kit.core.html import Html, h, join
from kit.games.janken.rules.referee import STEPS
from kit.games.janken.rules.state import Contest, State
from kit.games.janken.widgets.prompts import ask, sign_buttons

MOST_NAMES = 12
"""Beyond this many, players find themselves in the heading's list."""


def _lift(key: str, label: str, primary: bool = False) -> Html:
    # Guarded like a move, or a double tap would land on whatever the curtain hid.
    return h("button.pk-button.pk-move", label, cls=primary and "pk-primary", type="button", data_pick=f"lift:{key}")


def curtain(view: State, seat: str | None, people: Sequence[str]) -> Html:
    """Calls `seat` to the device if it is their move, and otherwise asks who has it."""
    contest = view.contest(seat)
    if seat and contest and seat in contest.asked:
        name = view.name(seat)
        return h(
            "div.jk-curtain",
            ask(f"Pass the device to {name}."),
            h("p", f"Everyone else, look away: {name} is about to {STEPS[contest.phase]}."),
            _lift(seat, f"I am {name}", primary=True),
        )
    many = len(people) > MOST_NAMES
    names = [key for key in people if not many or key == seat]
    return h(
        "div.jk-curtain",
        ask("Who has the device?"),
        h("p", "Choose your name under Playing as." if many else "Only you should see your sheet."),
        h(
            "div.pk-chips",
            (_lift(key, f"I am {view.name(key)}", primary=True) for key in names),
            seat and view.is_computer(seat) and _lift(seat, f"Show the sheet of {view.name(seat)}"),
        ),
    )


def hands_form(view: State, contest: Contest, chosen: Mapping[str, str]) -> Html:
    """Both throws, made in the open and then entered."""
    rows = (
        join(
            h("p.pk-label", f"{view.name(key)} threw"),
            sign_buttons(f"hand:{at}", f"{view.name(key)} threw", chosen.get(key), moves=False),
        )
        for at, key in enumerate(contest.sides)
        if key in contest.asked
    )
    ready = all(key in chosen for key in contest.asked)
    return join(
        ask("Throw with your hands, then enter both."),
        rows,
        h(
            "button.pk-button.pk-move",
            "Enter the throws",
            cls="pk-primary" if ready else "pk-refused",
            type="button",
            data_pick="hands",
        ),
        not contest.tests and h("p.pk-muted", "To relent or spend Willpower first, turn real hands off."),
    )
