"""The GM's list of every challenge, each with whom it waits for and its own undo."""

from functools import partial
from typing import Any

from kit.core import IllegalMove, listed
from kit.core.html import Html, h
from kit.games.janken.rules.parts import challenge_part
from kit.games.janken.rules.state import Contest, State
from kit.games.janken.widgets.device import Device
from kit.games.janken.widgets.stage import MOST_SHOWN, figures, stakes, verdict, waiting_for
from kit.table import Seat, Undo
from kit.table.undoing import newest_move
from kit.ui import Panel
from kit.ui.component import confirm

OVERVIEW = "All challenges"


def overview(panel: Panel, device: Device, view: State) -> Any:
    """A fold that holds nothing while it is closed, as it is at first on a screen that others can see."""

    def rows() -> Any:
        row = partial(_row, panel, device, view)
        going = sorted(view.under_way, key=lambda contest: contest.number)
        ended = [contest for contest in reversed(view.contests) if contest.phase == "over"][:MOST_SHOWN]
        return panel.board(
            "overview",
            list(map(row, going)) or h("p.pk-muted", "None is under way."),
            bool(ended) and h("details", h("summary.pk-link", "Finished"), map(row, ended)),
        )

    return panel.fold(OVERVIEW, rows, starts_open=not panel.screen.shared, cls="jk-all")


def _row(panel: Panel, device: Device, view: State, contest: Contest) -> Html:
    def side(key: str) -> str:
        said = ", ".join((*contest.staked(key), *figures(contest, key)))
        return view.name(key) + (f" ({said})" if said else "")

    def turn_to(key: str) -> Html | None:
        if key == panel.playing or view.is_computer(key):
            return None
        if key not in panel.screen.held:
            return panel.taps.guarded(f"Act for {view.name(key)}", partial(device.lift_curtain, key))
        label = f"Pass to {view.name(key)}" if panel.screen.shared else "Back to my move"
        return panel.taps.guarded(label, partial(setattr, panel, "playing", key))

    return h(
        "div.jk-overview",
        h("p", h("b", " vs ".join(map(side, contest.sides))), " ", h("span.pk-muted", stakes(contest))),
        h("p", waiting_for(view, contest) or verdict(view, contest)),
        h("div.pk-chips", map(turn_to, contest.asked), _undo_button(panel, view, contest)),
        data_key=contest.number,
    )


def _undo_button(panel: Panel, view: State, contest: Contest) -> Html | None:
    if not (number := newest_move(panel.table, about=challenge_part(contest))):
        return None

    def undo() -> None:
        if refusal := panel.check(Undo(number), by_gm=True):
            raise IllegalMove(refusal)
        # As its challenger was told it, which is without a difficulty.
        told = Seat(panel.table, contest.challenger) if panel.screen.shared else panel.screen.owner
        said = f"This takes back move {number}. {told.log[number - 1].text}".strip()
        confirm(panel, lambda: said, "Undo it", lambda: panel.play(Undo(number), by_gm=True))

    title = f"Undo the last move of {listed(map(view.name, contest.players))}"
    pick = panel.taps.tap(title, undo, number)
    return h("button.pk-button.pk-quiet.pk-move", f"Undo move {number}", type="button", data_pick=pick, title=title)
