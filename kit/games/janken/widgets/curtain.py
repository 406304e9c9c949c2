"""Draws what a shared screen shows between holders, which is nothing secret."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from kit.core.html import Html, h, join
from kit.games.janken.rules.referee import STEPS
from kit.games.janken.rules.state import SIGNS, Contest, Sign, State
from kit.games.janken.widgets.prompts import SIGN_BUTTON, ask
from kit.games.janken.widgets.stage import hand
from kit.ui import Actions

MOST_NAMES = 12
"""Beyond this many, players find themselves in the heading's list."""


def curtain(
    buttons: Actions,
    view: State,
    seat: str | None,
    people: Sequence[str],
    lift: Callable[[str], None],
    *,
    contest: Contest | None,
    has_list: bool,
) -> Html:
    """Calls `seat` to the device if it is their move in `contest`, and otherwise asks who has it."""
    if seat and contest and seat in contest.asked:
        name = view.name(seat)
        why = "" if contest.private else f": {name} is about to {STEPS[contest.phase]}"
        return h(
            "div.jk-curtain",
            ask(f"Pass the device to {name}."),
            h("p", f"Everyone else, look away{why}."),
            buttons.guarded(f"I am {name}", partial(lift, seat), "primary"),
        )
    many = has_list and len(people) > MOST_NAMES
    names = [key for key in people if not many or key == seat]
    return h(
        "div.jk-curtain",
        ask("Who has the device?"),
        h("p", "Choose your name under Playing as." if many else "Only you should see your sheet."),
        h(
            "div.pk-chips",
            (
                buttons.guarded(f"I am {view.name(key)}", partial(lift, key), "primary" if len(names) == 1 else "")
                for key in names
            ),
            seat
            and view.is_computer(seat)
            and buttons.guarded(f"Show the sheet of {view.name(seat)}", partial(lift, seat)),
        ),
    )


def hands_form(
    buttons: Actions,
    view: State,
    contest: Contest,
    chosen: Mapping[str, Sign],
    choose: Callable[[str, Sign], None],
    enter: Callable[[], None],
) -> Html:
    """Both throws, made in the open and then entered."""

    def button(key: str, sign: Sign) -> Html:
        pick, on = buttons.tap(f"{view.name(key)} threw {sign}", partial(choose, key, sign)), chosen.get(key) == sign
        return h(SIGN_BUTTON, hand(sign), sign.title(), type="button", data_pick=pick, aria_pressed=on)

    def row(key: str) -> Html:
        label, signs = f"{view.name(key)} threw", (button(key, sign) for sign in SIGNS)
        return join(h("p.pk-label", label), h("div.jk-signs", signs, role="group", aria_label=label))

    ready = all(key in chosen for key in contest.asked)
    return join(
        ask("Throw with your hands, then enter both."),
        map(row, contest.asked),
        buttons.guarded("Enter the throws", enter, "primary" if ready else "refused"),
        not contest.tests and h("p.pk-muted", "To relent or spend Willpower first, turn real hands off."),
    )
