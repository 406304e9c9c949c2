"""Moments: the moves that a table looks up for."""

from typing import Any, Literal, NamedTuple

from kit.core.html import Html, h
from kit.core.pieces import die
from kit.table import Entry, RollDice, WriteNote

Beat = Literal["roll", "push", "wound", "fumble", "give", "reveal"]
_SIGNS = {"roll": "", "push": "↻", "wound": "✖", "fumble": "!", "give": "➜", "reveal": ""}
"""Tell the beats apart where nothing may move."""
MOST_DRAWN = 12


class Moment(NamedTuple):
    """A move worth a brief beat on every page that may see it, and the stage's last result.

    >>> Moment("roll", "Victory", tone="good")
    Moment(beat='roll', headline='Victory', tone='good', picture=None, detail=None)

    `beat` is "roll", "push", "wound", "fumble", "give" or "reveal", and each looks different. `headline` is the result
    in a few words, and `tone` is "good", "bad" or blank. `picture` stands in for the move's dice, and `detail` for its
    line in the log.
    """

    beat: Beat
    headline: str
    tone: str = ""
    picture: object = None
    detail: str | None = None


def moment_for(panel: Any, entry: Entry, game: Any) -> Moment | None:
    """The panel's own, bar the tray's moves, of which a game knows nothing."""
    if entry.kind == RollDice.__name__:
        return Moment("roll", f"{entry.name} rolls {entry.outcome}")
    if entry.kind == WriteNote.__name__:
        return Moment("give", f"A note from {entry.name}")
    moment: Moment | None = panel.moment_of(entry, game)
    return moment


def drawn(moment: Moment, entry: Entry) -> Html:
    rolled = [(face, roll.sides) for roll in entry.dice for face in roll.shown]
    picture = moment.picture or (len(rolled) <= MOST_DRAWN and [die(face, sides) for face, sides in rolled])
    return h(
        "div.pk-moment",
        _SIGNS[moment.beat] and h("span.pk-moment-sign", _SIGNS[moment.beat], aria_hidden=True),
        picture and h("div.pk-dice", picture),
        h("div.pk-moment-words", h("b", moment.headline), " ", h("p", moment.detail or entry.text)),
        cls=f"pk-beat-{moment.beat}" + (f" pk-{moment.tone}" if moment.tone else ""),
    )
