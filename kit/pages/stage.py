"""The stage: a game for a TV or a projector, with only what anyone may know."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from kit.core.html import Html, h
from kit.table import Entry, SaveError, Seat
from kit.table.seat import SeatLost
from kit.ui import Panel
from kit.ui.assets import STATIC, Scripted
from kit.ui.board import chip
from kit.ui.drafts import remember
from kit.ui.moments import drawn, moment_for
from kit.ui.surface import Card

RECENT, LOOK_BACK = 3, 250
"""Lines of the log on show, and how many moves ago the last result may be."""


class _Fit(Scripted):
    source = STATIC / "fit.js"


class Stage(Card):
    """`audience` is the seat that watches. `join_code` draws the code, and is given only on the host's own page."""

    styles = (Path(__file__).with_name("stage.css"),)
    frame = "pk-stage"

    def __init__(
        self, audience: Seat, panels: Sequence[type[Panel]], join_code: Callable[[], Html] | None = None
    ) -> None:
        super().__init__()
        self._audience, self._panels, self._join_code = audience, panels, join_code
        self._inviting = False
        self.scene: Panel | None = None
        self.fill(self._body, _Fit(_dom_classes=["pk-hidden"]))
        remember(self, "code", lambda: self._inviting or None, self._switch_code)
        self._follow(audience.table, self.refresh)
        self.refresh()

    def _switch_code(self, _pick: object) -> None:
        self._inviting = not self._inviting
        self.refresh()

    def _newest(self) -> Iterator[Entry]:
        log = self._audience.log
        return (
            entry for entry in log._newest_first(log.numbers(None)[-LOOK_BACK:]) if entry.lines and not entry.undone
        )

    def _last_result(self, panel: type[Panel]) -> Html | None:
        for entry in self._newest():
            if moment := moment_for(panel, entry, self._audience.table.game):
                # A new key makes the page draw it afresh, and so play its beat.
                return h("div", drawn(moment, entry), data_key=entry.number)
        return None

    def draw(self) -> Iterator[Any]:
        try:
            view = self._audience.view
        except (SeatLost, SaveError):
            lost = h("p.pk-status", "This screen's link no longer works: ask the host for the new one.")
            yield self.board("heading", lost, cls="pk-stage-head")
            return
        panel = next((each for each in self._panels if each.is_needed(view, None)), self._panels[0])
        # A game with no stage of its own shows its component, as the audience sees it.
        if type(self.scene) is not (kind := panel.stage_type or panel):
            self.forget("scene")
        self.scene = scene = self.keep("scene", lambda: kind(self._audience))
        heading = h("h2", self._audience.table.title), h("p.pk-status", scene.status(view), role="status")
        switch = self._join_code and chip("Join code", "code", self._inviting)
        yield self.board("heading", heading, switch, on_pick=self._switch_code, cls="pk-stage-head")
        yield self.column(scene, cls="pk-fit pk-scene")
        code = self._inviting and self._join_code and self._join_code()
        side = {
            "code": code,
            # A component that keeps its log out of sight, as a class does, draws its own results.
            "result": panel.shows_log and self._last_result(panel),
            "recent": scene.shows_log and not code and [h("p", it.text) for it in islice(self._newest(), RECENT)],
        }
        boards = ((name, self.board(name, content)) for name, content in side.items())
        yield self.column(
            (side[name] and self.column(board, cls=f"pk-fit pk-{name}") for name, board in boards), cls="pk-side"
        )
