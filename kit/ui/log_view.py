"""A panel's log: the newest moves, a page at a time, with undo."""

from typing import TYPE_CHECKING

from kit.core import Roll
from kit.core.html import Html, h
from kit.table import Entry, Undo
from kit.ui.board import Board
from kit.ui.component import confirm

if TYPE_CHECKING:
    from kit.ui.panel import Panel

LATEST, PAGE = 3, 15


def _rolled(roll: Roll) -> str:
    dice = f"{len(roll.shown)}d{roll.sides}" if len(roll.shown) > 1 else f"d{roll.sides}"
    return f"{dice}: {' '.join(map(str, roll.shown))}"


def told(entry: Entry, rules: bool = False) -> Html:
    """One entry, with its dice and marks, and if asked the rule behind each line."""
    marks = (entry.real_dice and "real dice", entry.helper and f"played by {entry.helper}", entry.undone and "undone")
    return h(
        "div.pk-entry",
        h("span.pk-count", entry.number),
        h(
            "div",
            h("s" if entry.undone else "span", entry.text),
            ([" ", h("span.pk-faces", _rolled(roll))] for roll in entry.dice if roll.shown),
            ([" ", h("span.pk-badge", mark)] for mark in marks if mark),
            rules and (h("p.pk-rule", rule) for rule in dict.fromkeys(line.rule for line in entry.lines) if rule),
        ),
    )


class LogView(Board):
    def __init__(self, panel: "Panel") -> None:
        super().__init__(on_pick=panel.guard(self._pressed))
        self.add_class("pk-log")
        self._panel = panel
        self._page: int | None = None
        self._drawn: object = None

    def _anothers(self) -> str | None:
        """The newest move may be one that has only just landed, from another phone."""
        screen = self._panel.screen
        if screen.owner.check(Undo()):
            return None
        entry = screen.reader.log[screen.table.standing - 1]
        if entry.seat in screen.held or entry.helper:
            return None
        if entry.is_hidden:
            return f"This takes back move {entry.number}, which this screen cannot see."
        return f"This takes back move {entry.number}, by {entry.name}. {entry.text}".strip()

    def _pressed(self, button: str) -> None:
        if button == "undo":
            confirm(self._panel, self._anothers, "Undo it", lambda: self._panel.play(Undo(), by_gm=True))
        elif button == "all":
            self._page = 0 if self._page is None else None
        elif button in ("older", "newer"):
            last = max(0, len(self._panel.table.log) - 1) // PAGE
            self._page = max(0, min(last, (self._page or 0) + (1 if button == "older" else -1)))
        self.update()

    def update(self) -> None:
        screen = self._panel.screen
        log, whole = screen.reader.log, self._page is not None
        length = len(log)
        if self._drawn == (now := (length, self._page, screen.table._store.revision)):
            return
        self._drawn = now
        end = length - PAGE * (self._page or 0)
        entries = [entry for entry in log[max(0, end - PAGE) : end] if entry.lines][::-1][: PAGE if whole else LATEST]

        def button(label: str, pick: str, cls: object = "", **more: object) -> Html:
            return h("button.pk-button.pk-quiet", label, type="button", cls=cls, data_pick=pick, **more)

        self.draw(
            h(
                "div.pk-log-head",
                h("h3", "Log"),
                button("Fewer" if whole else "Whole log", "all", aria_expanded=whole),
                screen.owner.key is not None
                and button("Undo", "undo", "pk-move" + " pk-refused" * bool(screen.owner.check(Undo()))),
            ),
            # Only the newest entry is read out.
            h(
                "div",
                told(entries[0], whole) if entries else h("p.pk-muted", "Nothing has happened yet."),
                role="status",
            ),
            (told(entry, whole) for entry in entries[1:]),
            whole
            and length > PAGE
            and h(
                "div.pk-log-head",
                h("span.pk-muted", f"Moves {max(1, end - PAGE + 1):,} to {end:,} of {length:,}"),
                button("Newer", "newer", disabled=end == length),
                button("Older", "older", disabled=end <= PAGE),
            ),
        )
