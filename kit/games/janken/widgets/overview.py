"""The GM's list of every challenge, each with whom it waits for and its own undo."""

from collections.abc import Callable
from functools import partial

from kit.core import IllegalMove, listed
from kit.core.html import Html, h
from kit.games.janken.rules.parts import challenge_part
from kit.games.janken.rules.state import Contest, State
from kit.games.janken.widgets.stage import MOST_SHOWN, figures, stakes, verdict, waiting_for
from kit.table import Seat, Undo
from kit.table.undoing import newest_move
from kit.ui import Actions, Fold, Panel
from kit.ui.component import confirm


class Overview(Fold):
    """It holds nothing while it is closed, as it is at first on a screen that others can see."""

    def __init__(self, panel: Panel, act_for: Callable[[str], None]) -> None:
        self._panel, self._act_for, self.rows = panel, act_for, Actions(panel)
        super().__init__("All challenges", self.rows)
        self.forgotten_at_reload = panel.screen.shared
        self.is_open = panel.is_gm and not panel.screen.shared
        self.observe(lambda _: panel.refresh(), "is_open")

    def update(self, view: State, wanted: bool) -> None:
        self.rows.begin()
        if not (wanted and self.is_open):
            return self.rows.draw()
        going = sorted(view.under_way, key=lambda contest: contest.number)
        ended = [contest for contest in reversed(view.contests) if contest.phase == "over"][:MOST_SHOWN]
        self.rows.draw(
            [self._row(view, contest) for contest in going] or h("p.pk-muted", "None is under way."),
            bool(ended) and h("details", h("summary.pk-link", "Finished"), (self._row(view, each) for each in ended)),
        )

    def _row(self, view: State, contest: Contest) -> Html:
        def side(key: str) -> str:
            said = ", ".join((*contest.staked(key), *figures(contest, key)))
            return view.name(key) + (f" ({said})" if said else "")

        number = newest_move(self._panel.table, about=challenge_part(contest))
        label = f"Undo the last move of {listed(map(view.name, contest.players))}"
        pick = self.rows.tap(label, partial(self._undo, contest, number), number)
        now = waiting_for(view, contest) or verdict(view, contest)
        return h(
            "div.jk-overview",
            h("p", h("b", " vs ".join(map(side, contest.sides))), " ", h("span.pk-muted", stakes(contest))),
            h("p", now),
            h(
                "div.pk-chips",
                (self._stand_in(view, key) for key in contest.asked),
                bool(number)
                and h(
                    "button.pk-button.pk-quiet.pk-move",
                    f"Undo move {number}",
                    type="button",
                    data_pick=pick,
                    title=label,
                ),
            ),
            data_key=contest.number,
        )

    def _stand_in(self, view: State, key: str) -> Html | None:
        panel = self._panel
        if key == panel.playing or view.is_computer(key):
            return None
        if key not in panel.screen.held:
            return self.rows.guarded(f"Act for {view.name(key)}", partial(self._act_for, key))
        label = f"Pass to {view.name(key)}" if panel.screen.shared else "Back to my move"
        return self.rows.guarded(label, partial(setattr, panel, "playing", key))

    def _undo(self, contest: Contest, number: int) -> None:
        panel = self._panel
        if refusal := panel.check(Undo(number), by_gm=True):
            raise IllegalMove(refusal)
        # As its challenger was told it, which is without a difficulty.
        told = Seat(panel.table, contest.challenger) if panel.screen.shared else panel.screen.owner
        said = f"This takes back move {number}. {told.log[number - 1].text}".strip()
        confirm(panel, lambda: said, "Undo it", lambda: panel.play(Undo(number), by_gm=True))
