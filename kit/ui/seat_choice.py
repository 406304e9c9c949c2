"""Which seat a panel plays: turning to whoever's move it is, and the controls for choosing another."""

from typing import TYPE_CHECKING, Any

from kit.ui.boxes import show
from kit.ui.controls import Select

if TYPE_CHECKING:
    from kit.ui.panel import Panel


class SeatChoice:
    """`waited` and `held` are whom the table waited for, and whose seats the screen had, at the last drawing."""

    def __init__(self, panel: "Panel") -> None:
        self._panel, self._screen = panel, panel.screen
        self.held = panel.screen.held
        self.waited: tuple[str, ...] = ()
        self.picker = Select("Playing as")
        self.picker.forgotten_at_reload = True
        self.picker.add_class("pk-inline")
        self.picker.observe(self._picked, "value")
        self.stand_in = panel.button("", lambda: setattr(panel, "playing", self._absent()), "quiet")

    def usual(self) -> str | None:
        """The seat to turn to after a move: one that this screen holds and the table is waiting for."""
        playing, waiting, held = self._panel.playing, self._screen.table.waiting, self._screen.held
        bots = self._screen.table.bots
        if playing in waiting:
            return playing
        if ready := [key for key in waiting if key in held]:
            return ready[0]
        relieved = playing in self.waited and playing not in held
        on_phones = any(key not in bots for key in waiting)
        return self._screen.home if relieved or (on_phones and playing in held) else playing

    def follow(self, moved: bool) -> bool:
        """Turns the panel to the right seat, and says whether the table or its phones have changed."""
        panel, screen = self._panel, self._screen
        held = screen.held
        # A seat that a phone has just taken must not stay open here.
        if panel.playing not in screen.playable or (panel.playing in self.held and panel.playing not in held):
            panel.playing = screen.home
        if changed := moved or held != self.held:
            panel.playing = panel.next_seat() if panel.picks_seat else screen.owner.key
            self.held, self.waited = held, screen.table.waiting
        return changed

    def allowed(self, who: str | None) -> str | None:
        """The key of a seat that was asked for by key or name, if the screen may turn to it."""
        if who is not None and who not in self._screen.playable:
            who = self._screen.table.state.find(who)
        self._screen.take(who)
        return who

    def draw(self, view: Any) -> None:
        playable = self._screen.playable
        if show(self.picker, self._panel.picks_seat and len(playable) > 1):
            bots = self._screen.table.bots
            labels = [
                view.name(key) + (" (bot)" if key in bots else (" (act for)" if key not in self.held else ""))
                for key in playable
            ]
            self.picker.offer(zip(labels, playable, strict=True), self._panel.playing)
        if show(self.stand_in, absent := self._absent()):
            self.stand_in.description = f"Act for {view.name(absent)}"

    def _absent(self) -> str | None:
        """The one seat that the table is waiting for, if the GM could stand in for it."""
        panel, waiting = self._panel, self.waited
        present = (panel.playing, *self.held, *panel.table.bots)
        if panel.picks_seat and panel.is_gm and len(waiting) == 1 and waiting[0] not in present:
            return waiting[0]
        return None

    def _picked(self, change: Any) -> None:
        if not self._panel._drawing:
            self._panel.guard(lambda: setattr(self._panel, "playing", change.new))()
