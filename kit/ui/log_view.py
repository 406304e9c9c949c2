"""A panel's log: the newest moves, a page at a time, with undo."""

from typing import TYPE_CHECKING

from kit.core import IllegalMove, Roll, counted
from kit.core.html import Html, h
from kit.table import Entry, StaleMove, Undo, undoing
from kit.ui.board import Board, chip
from kit.ui.component import confirm
from kit.ui.screen import Screen

if TYPE_CHECKING:
    from kit.ui.panel import Panel

LATEST, PAGE = 3, 15


def _rolled(roll: Roll) -> str:
    if roll.cards:
        return ", ".join(roll.cards)
    dice = f"{len(roll.shown)}d{roll.sides}" if len(roll.shown) > 1 else f"d{roll.sides}"
    return f"{dice}: {' '.join(map(str, roll.shown))}"


def told(entry: Entry, rules: bool = False) -> Html:
    """One entry, with its dice and marks. With `rules` it opens into the rule behind each line."""
    marks = (entry.real_dice and "real dice", entry.helper and f"played by {entry.helper}", entry.undone and "undone")
    rolled = " · ".join(_rolled(roll) for roll in entry.dice if roll.shown or roll.cards)
    line = (
        h("span.pk-count", entry.number),
        h(
            "div",
            h("s" if entry.undone else "span", entry.text),
            rolled and [" ", h("span.pk-faces", rolled)],
            ([" ", h("span.pk-badge", mark)] for mark in marks if mark),
        ),
    )
    if behind := [h("p.pk-rule", rule) for rule in dict.fromkeys(each.rule for each in entry.lines) if rule and rules]:
        return h("details", h("summary.pk-entry", line, h("span.pk-link", "Rule")), behind, data_key=entry.number)
    return h("div.pk-entry", line)


def undo_label(undo: Undo | None) -> str:
    """Names what an undo will take back."""
    if undo is None:
        return "Undo"
    return f"Undo move {undo.number}" + (f" and {len(undo.answers)} more" if undo.answers else "")


def gms_log_switch(screen: Screen) -> Html | None:
    if not screen.keeps_gms_log:
        return None
    about = (
        "It holds private play: keep this screen to yourself." if screen.shows_gms_log else "Private play is hidden."
    )
    return h(
        "div.pk-log-head.pk-switch", chip("Show the GM's log", "gm", screen.shows_gms_log), h("span.pk-muted", about)
    )


class LogView(Board):
    def __init__(self, panel: "Panel") -> None:
        super().__init__(on_pick=panel.guard(self._pressed))
        self.add_class("pk-log")
        self._panel = panel
        self._page: int | None = None
        self._evening: int | None = None
        self._drawn: object = None
        self._undo_pick = ""

    def _undo(self) -> Undo | None:
        """What the button offers: for the GM the newest move, and on a phone the newest by any of its seats."""
        panel, screen = self._panel, self._panel.screen
        if not screen.gm:
            return undoing.offered(panel.table, screen.held)
        about = panel.undo_about()
        return undoing.offered(panel.table, None, (about and undoing.newest_move(panel.table, about=about)) or None)

    def _undoer(self, undo: Undo) -> str | None:
        """The screen's owner, unless the move is by another of a phone's seats."""
        screen = self._panel.screen
        maker = screen.table.log[undo.number - 1].seat if undo.number and not screen.gm else None
        return maker if maker in screen.held else screen.owner.key

    def _question(self, undo: Undo) -> str | None:
        """Only a screen's own move, at the head of its log, goes without one."""
        screen, log = self._panel.screen, self._panel.screen.reader.log
        if not undo.number or self._panel.check(undo, seat=self._undoer(undo)):
            return None
        entry = log[undo.number - 1]
        if entry.is_hidden:
            return f"This takes back move {entry.number}, which this screen cannot see."
        head = log.newest("stands in sight", lambda each: each.stands and not each.is_hidden)
        if entry.number == head and not entry.bot and (entry.seat in screen.held or entry.helper):
            return None
        too = f" and {counted(len(undo.answers), 'move')} that bots made in answer" if undo.answers else ""
        return f"This takes back move {entry.number}, by {entry.name}{too and f',{too}'}. {entry.text}".strip()

    def _take_back(self, named: list[str]) -> None:
        """Takes back the moves that the button named when it was tapped, or nothing."""
        panel = self._panel
        numbers = [int(each) for each in named if each.isdecimal() and len(each) < 10]
        if not numbers:
            raise IllegalMove("There is nothing to undo." if panel.is_gm else "You have no move of your own to undo.")
        if not 0 < numbers[0] <= len(panel.table.log):
            raise StaleMove("The table moved on before that arrived, so nothing was undone.")
        undo = Undo(numbers[0], tuple(numbers[1:]))
        confirm(panel, lambda: self._question(undo), "Undo it", lambda: panel.play(undo, seat=self._undoer(undo)))

    def press_undo(self) -> None:
        """As if Undo were tapped."""
        self.pick(self._undo_pick)

    def _pressed(self, button: str) -> None:
        if button.startswith("undo"):
            self._take_back(button.split()[1:])
        elif button.startswith("evening "):
            self._evening = (
                None if button == f"evening {self._evening}" else int(button[8:].isdecimal() and button[8:12])
            )
            self._page = 0
        elif button == "gm":
            self._panel.screen.show_gms_log(not self._panel.screen.shows_gms_log)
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
        looking = self._page, self._evening, screen.held, screen.reader.key, self._panel.undo_about()
        if self._drawn == (now := (len(log), looking, log.revision)):
            return
        self._drawn, numbers, undo = now, self._numbers(), self._undo()
        self._undo_pick = " ".join(map(str, ["undo", *((undo.number, *undo.answers) if undo else ())]))
        refused = not undo or self._panel.check(undo, seat=self._undoer(undo))
        length = len(numbers)
        end = length - PAGE * (self._page or 0)
        shown = numbers[max(0, end - PAGE) : end]
        entries = [entry for entry in log.within(shown) if entry.lines or entry.dice][::-1][: PAGE if whole else LATEST]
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
                and button(undo_label(undo), self._undo_pick, "pk-move pk-refused" if refused else "pk-move"),
            ),
            gms_log_switch(screen),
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
