"""Draws what a shared screen asks while its curtain is down, which is nothing secret."""

from functools import partial

from kit.core import HOST, BadInput
from kit.core.html import Html, h, join
from kit.games.janken.rules.moves import Throw
from kit.games.janken.rules.referee import STEPS
from kit.games.janken.rules.state import SIGNS, Contest, Sign, State
from kit.games.janken.widgets.device import Device
from kit.games.janken.widgets.prompts import SIGN_BUTTON, ask
from kit.games.janken.widgets.stage import hand
from kit.ui import Panel

MOST_NAMES = 12
"""Beyond this many, players find themselves in the heading's list."""
SHOW_BOTH = "Show the challenge to both sides"


def curtain(panel: Panel, device: Device, view: State, latest: Contest | None) -> Html | None:
    """Calls the seat in play to the device if their `latest` challenge waits for them, or asks who has it."""
    seat, people = panel.playing, device.people(view)
    if seat and seat not in (HOST, *panel.screen.held):
        people.append(seat)
    if not people:
        return None

    def lift(key: str, label: str = "", tone: str = "") -> Html:
        return panel.taps.guarded(label or f"I am {view.name(key)}", partial(device.lift_curtain, key), tone)

    if seat and latest and seat in latest.asked:
        name = view.name(seat)
        why = "" if latest.private else f": {name} is about to {STEPS[latest.phase]}"
        question, hint = f"Pass the device to {name}.", f"Everyone else, look away{why}."
        buttons = lift(seat, tone="primary")
    else:
        many = not panel.bare and len(people) > MOST_NAMES
        keys = [key for key in people if not many or key == seat]
        question = "Who has the device?"
        hint = "Choose your name under Playing as." if many else "Only you should see your sheet."
        buttons = h(
            "div.pk-chips",
            [lift(key, tone="primary" if len(keys) == 1 else "") for key in keys],
            seat and view.is_computer(seat) and lift(seat, f"Show the sheet of {view.name(seat)}"),
        )
    drawn = h("div.jk-curtain", ask(question), h("p", hint), buttons)
    if not (latest and latest.private and device.has_both_sides(view, latest)):
        return drawn
    label = "Hide the challenge" if device.is_watched else SHOW_BOTH
    return join(drawn, panel.taps.plain(label, partial(device.watch, not device.is_watched), "quiet"))


def passing_on(panel: Panel, device: Device, view: State, contest: Contest) -> Html:
    """For a holder who has seen what happened in a private challenge, which the other side has yet to."""
    waiting = (key for key in contest.asked if key != device.holder)
    return h(
        "div.pk-chips",
        [
            panel.taps.guarded(f"Pass the device to {view.name(key)}", partial(device.pass_to, key), "primary")
            for key in waiting
        ],
        panel.taps.guarded(SHOW_BOTH, partial(device.show_both_sides, contest), "quiet"),
    )


def both_hands(panel: Panel, device: Device, view: State, contest: Contest) -> Html:
    """Both throws, made in the open and then entered."""
    chosen = device.hands
    ready = all(key in chosen for key in contest.asked)

    def button(key: str, sign: Sign) -> Html:
        pick = panel.taps.tap(f"{view.name(key)} threw {sign}", partial(chosen.update, {key: sign}))
        on = chosen.get(key) == sign
        return h(SIGN_BUTTON, hand(sign), sign.title(), type="button", data_pick=pick, aria_pressed=on)

    def row(key: str) -> Html:
        label, signs = f"{view.name(key)} threw", (button(key, sign) for sign in SIGNS)
        return join(h("p.pk-label", label), h("div.jk-signs", signs, role="group", aria_label=label))

    def enter() -> None:
        if not ready:
            raise BadInput("Choose what each player threw.")
        device.watch(True)  # Both are at the device, and will want the verdict.
        for key in contest.asked:
            if not panel.play(Throw(chosen[key], by_hand=True), seat=key):
                return

    return join(
        ask("Throw with your hands, then enter both."),
        map(row, contest.asked),
        panel.taps.guarded("Enter the throws", enter, "primary" if ready else "refused"),
        not contest.tests and h("p.pk-muted", "To relent or spend Willpower first, turn real hands off."),
    )
