"""The stage: a game for a TV or a projector, with only what anyone may know."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from kit.core.html import Html, h
from kit.table import Entry, SaveError, Seat
from kit.table.seat import SeatLost
from kit.ui import Board, Column, Component, Panel, show
from kit.ui.assets import STATIC, Scripted
from kit.ui.board import chip
from kit.ui.drafts import remember
from kit.ui.lifetime import discard
from kit.ui.moments import drawn, moment_for

RECENT, LOOK_BACK = 3, 250
"""Lines of the log on show, and how many moves ago the last result may be."""


class _Fit(Scripted):
    source = STATIC / "fit.js"


class Stage(Component):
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
        self.heading, self.result, self.recent = Board(on_pick=self.guard(self._switch_code)), Board(), Board()
        self.code = Board()
        self._scene = Column(cls="pk-fit pk-scene")
        self._side = Column(
            Column(self.code, cls="pk-fit pk-code"),
            Column(self.result, cls="pk-fit pk-result"),
            Column(self.recent, cls="pk-fit pk-recent"),
            cls="pk-side",
        )
        self.fill(self.heading, self._scene, self._side, _Fit(_dom_classes=["pk-hidden"]))
        remember(self, "code", lambda: self._inviting or None, self._switch_code)
        self._follow(audience.table, self.refresh)
        self.refresh()

    def _switch_code(self, _pick: object) -> None:
        self._inviting = not self._inviting
        self.refresh()

    def _turn_to(self, panel: type[Panel]) -> Panel:
        """A game with no stage of its own shows its component, as the audience sees it."""
        if type(self.scene) is not (kind := panel.stage_type or panel):
            self.scene = kind(self._audience)
            before, self._scene.children = self._scene.children, (self.scene,)
            for each in before:
                discard(each)
        assert self.scene
        return self.scene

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

    def refresh(self) -> None:
        try:
            view = self._audience.view
        except (SeatLost, SaveError):
            self.heading.draw(h("p.pk-status", "This screen's link no longer works: ask the host for the new one."))
            for part in (self._scene, self._side):
                show(part, False)
            return
        table = self._audience.table
        panel = next((each for each in self._panels if each.is_needed(view, None)), self._panels[0])
        scene = self._turn_to(panel)
        self.heading.draw(
            h("h2", table.title),
            h("p.pk-status", scene.status(view), role="status"),
            self._join_code and chip("Join code", "code", self._inviting),
        )
        # A component that keeps its log out of sight, as a class does, draws its own results.
        result = self._last_result(panel) if panel.shows_log else None
        recent = list(islice(self._newest(), RECENT)) if scene.shows_log else []
        code = self._inviting and self._join_code and self._join_code()
        self.code.draw(code)
        self.result.draw(result)
        self.recent.draw(h("p", entry.text) for entry in recent)
        parts = zip(self._side.children, (code, result, recent and not code), strict=True)
        for part, content in parts:
            show(part, content)
