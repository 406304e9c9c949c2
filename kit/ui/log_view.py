"""A panel's log: the newest moves, a page at a time, with undo."""

from typing import TYPE_CHECKING

from kit.core import Roll
from kit.core.html import Html, h
from kit.table import Entry, Undo
from kit.table.undoing import newest_move
from kit.ui.board import Board, chip
from kit.ui.component import confirm

if TYPE_CHECKING:
    from kit.ui.panel import Panel

LATEST, PAGE = 3, 15


def _rolled(roll: Roll) -> str:
    dice = f"{len(roll.shown)}d{roll.sides}" if len(roll.shown) > 1 else f"d{roll.sides}"
    return f"{dice}: {' '.join(map(str, roll.shown))}"


def told(entry: Entry, rules: bool = False) -> Html:
    """One entry, with its dice and marks. With `rules` it opens into the rule behind each line."""
    marks = (entry.real_dice and "real dice", entry.helper and f"played by {entry.helper}", entry.undone and "undone")
    line = (
        h("span.pk-count", entry.number),
        h(
            "div",
            h("s" if entry.undone else "span", entry.text),
            ([" ", h("span.pk-faces", _rolled(roll))] for roll in entry.dice if roll.shown),
            ([" ", h("span.pk-badge", mark)] for mark in marks if mark),
        ),
    )
    if behind := [h("p.pk-rule", rule) for rule in dict.fromkeys(each.rule for each in entry.lines) if rule and rules]:
        return h("details", h("summary.pk-entry", line, h("span.pk-link", "Rule")), behind, data_key=entry.number)
    return h("div.pk-entry", line)


class LogView(Board):
    def __init__(self, panel: "Panel") -> None:
        super().__init__(on_pick=panel.guard(self._pressed))
        self.add_class("pk-log")
        self._panel = panel
        self._page: int | None = None
        self._evening: int | None = None
        self._drawn: object = None

    def _undo(self) -> Undo:
        """By number where the move can be picked out, so that it is still the right one after another phone's."""
        panel, screen = self._panel, self._panel.screen
        if about := panel.undo_about():
            number = newest_move(panel.table, about=about)
        else:
            number = 0 if screen.gm else newest_move(panel.table, panel.playing)
        return Undo(number if number and panel.table.log[number - 1].about else None)

    def _undoer(self, undo: Undo) -> str | None:
        """The screen's owner, unless the move is by another of a phone's seats."""
        screen, number = self._panel.screen, undo.number or self._panel.table.standing
        maker = screen.table.log[number - 1].seat if number and not screen.gm else None
        return maker if maker in screen.held else screen.owner.key

    def _anothers(self) -> str | None:
        """The newest move may be one that has only just landed, from another phone."""
        screen = self._panel.screen
        if self._panel.check(undo := self._undo(), seat=self._undoer(undo)):
            return None
        entry = screen.reader.log[(undo.number or screen.table.standing) - 1]
        if entry.seat in screen.held or entry.helper:
            return None
        if entry.is_hidden:
            return f"This takes back move {entry.number}, which this screen cannot see."
        return f"This takes back move {entry.number}, by {entry.name}. {entry.text}".strip()

    def _pressed(self, button: str) -> None:
        if button == "undo":
            undo = self._undo()
            confirm(self._panel, self._anothers, "Undo it", lambda: self._panel.play(undo, seat=self._undoer(undo)))
        elif button.startswith("evening "):
            self._evening = (
                None if button == f"evening {self._evening}" else int(button[8:].isdecimal() and button[8:12])
            )
            self._page = 0
        elif button == "all":
            self._page = 0 if self._page is None else None
        elif button in ("older", "newer"):
            last = max(0, len(self._numbers()) - 1) // PAGE
            self._page = max(0, min(last, (self._page or 0) + (1 if button == "older" else -1)))
        self.update()

    def _numbers(self) -> range:
        log = self._panel.screen.reader.log
        if self._page is None or not 0 < (self._evening or 0) <= len(log.evenings()):
            self._evening = None
        return log.numbers(self._evening)

    def update(self) -> None:
        screen = self._panel.screen
        log, whole = screen.reader.log, self._page is not None
        looking = self._page, self._evening, self._panel.playing, self._panel.undo_about()
        if self._drawn == (now := (len(log), looking, screen.table._store.revision)):
            return
        self._drawn, numbers, undo = now, self._numbers(), self._undo()
        length = len(numbers)
        end = length - PAGE * (self._page or 0)
        shown = numbers[max(0, end - PAGE) : end]
        entries = [entry for entry in log.within(shown) if entry.lines][::-1][: PAGE if whole else LATEST]
        # Other people's private moves may have filled the page.
        entries = entries or [entry for entry in [log.last()] if entry and not whole]
        evenings = log.evenings() if whole else []

        def button(label: str, pick: str, cls: object = "", **more: object) -> Html:
            return h("button.pk-button.pk-quiet", label, type="button", cls=cls, data_pick=pick, **more)

        self.draw(
            h(
                "div.pk-log-head",
                h("h3", "Log"),
                button("Fewer" if whole else "Whole log", "all", aria_expanded=whole),
                screen.owner.key is not None
                and button(
                    "Undo", "undo", "pk-move" + " pk-refused" * bool(self._panel.check(undo, seat=self._undoer(undo)))
                ),
            ),
            len(evenings) > 1
            and h(
                "div.pk-chips",
                (chip(each.title, f"evening {at}", at == self._evening) for at, each in enumerate(evenings, 1)),
                role="group",
                aria_label="Show one evening",
            ),
            # Only the newest entry is read out.
            h(
                "div",
                told(entries[0], whole)
                if entries
                else h("p.pk-muted", "Nothing to show here." if length else "Nothing has happened yet."),
                role="status",
            ),
            (told(entry, whole) for entry in entries[1:]),
            whole
            and length > PAGE
            and h(
                "div.pk-log-head",
                h("span.pk-muted", f"Moves {shown.start:,} to {shown.stop - 1:,} of {len(log):,}"),
                button("Newer", "newer", disabled=end == length),
                button("Older", "older", disabled=end <= PAGE),
            ),
        )
