"""Whose turn it is, and the latest moment. Both come from what a screen may know already, so neither tells a secret."""

from collections.abc import Mapping
from typing import NamedTuple

import traitlets

from kit.table import Seat
from kit.ui import Panel
from kit.ui.assets import STATIC, Scripted
from kit.ui.moments import drawn, moment_for
from kit.ui.screen import Screen

MOST_MISSED = 4
"""Moves that a page looks back over for a moment, when several arrive at once."""


class Cue(NamedTuple):
    """What a screen is being waited for, and on which tab."""

    text: str
    tab: str
    interrupts: bool


def cue_for(screen: Screen, panels: Mapping[str, type[Panel]]) -> Cue | None:
    """`panels` are by tab, the likeliest first."""
    if not screen.shared:
        asked = ((tab, panel, screen.seat(key)) for key in screen.held for tab, panel in panels.items())
        cues = (Cue(panel.cue_for(seat), tab, panel.interrupts(seat)) for tab, panel, seat in asked)
        return next((cue for cue in cues if cue.text), None)
    # A shared screen is in everyone's sight. With no phones or bots at the table, it is always its turn.
    table, held = screen.table, screen.held
    waited = [key for key in table.waiting if key in held]
    if panels and waited and (table.links.taken or table.bots):
        whose = "Your" if waited[0] == screen.owner.key else f"{table.state.name(waited[0])}'s"
        return Cue(f"{whose} turn", next(iter(panels)), False)
    return None


class Cues(Scripted):
    """The browser's side: the tab's title and icon, a buzz, a sound, the wake lock, and each moment's brief showing."""

    source = STATIC / "cues.js"
    cue = traitlets.Unicode().tag(sync=True)
    interrupts = traitlets.Bool().tag(sync=True)
    awake = traitlets.Bool().tag(sync=True)
    sound = traitlets.Bool().tag(sync=True)
    tab = traitlets.Unicode().tag(sync=True)
    moment = traitlets.Dict().tag(sync=True)
    heard = 0
    """The length of the log at the last look."""

    def catch_up(self, reader: Seat, panel: type[Panel] | None) -> None:
        """Shows the newest moment among the moves since the last look. An undo takes it down, as does no panel."""
        log = reader.log
        heard, self.heard = self.heard, len(log)
        # One at a time: a class's entries hold hundreds of dice.
        for entry in (log[at] for at in reversed(range(heard, self.heard)[-MOST_MISSED:])):
            if entry.undoes or not panel:
                self.moment = {}
                return
            if (
                (entry.lines or entry.dice)
                and not entry.undone
                and (moment := moment_for(panel, entry, reader.table.game))
            ):
                self.moment = {"number": entry.number, "html": str(drawn(moment, entry))}
                return
