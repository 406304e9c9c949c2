"""The preview in which a list is put right: each line can be ticked in or out and corrected, and each column named."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from kit.core import BadInput, counted
from kit.core.html import Html, h
from kit.files import File, ListReader, Reading
from kit.files.grid import Grid, Line, Shape
from kit.files.layout import unused
from kit.files.rows import Found, missing
from kit.ui.assets import STATIC, supporting_widgets
from kit.ui.board import chip
from kit.ui.boxes import show
from kit.ui.component import Component
from kit.ui.importer import Importer, notes_of

STYLE = STATIC / "lists.css"
PAGE, FEW = 40, 12
"""Lines drawn at first, and those that need no search."""
MOST_PLACES = 40
UNTICKED = "as you have unticked it"
_SHAPES: dict[Shape, str] = {"table": "Columns", "lines": "One to a line", "cells": "One to a cell"}


class ListImporter(Importer):
    """An `Importer` for anything that a `ListReader` reads. A wrong line shows its cause, and holds up no other.

    >>> ListImporter(Component(), "a list of names", lambda file: Roster(), print)
    ListImporter(...)

    `reader` gives the reader for a file, and `use` gets the ticked lines as its `gather` gives them. `changed` is given
    that value whenever the preview changes. With `one`, a single line is ticked. A list longer than `ticks` starts with
    none ticked. The rest is as for an `Importer`.
    """

    def __init__(
        self,
        owner: Component,
        what: str,
        reader: Callable[[File], ListReader[Any]],
        use: Callable[[Any], object],
        *,
        changed: Callable[[Any], object] = lambda value: None,
        one: bool = False,
        ticks: int | None = None,
        **more: Any,
    ) -> None:
        super().__init__(owner, what, lambda file: reader(file).preview(file), changed, use, **more)
        self._reader_for, self._one, self._ticks = reader, one, 1 if one else ticks
        self.grids: list[Grid] = []
        self.shown.on_pick, self.shown.on_edit = owner.guard(self._picked), owner.guard(self._edited)
        self.children += tuple(supporting_widgets(STYLE))

    def _lay_out(self, file: File, shape: Shape | None = None, sheet: str = "") -> None:
        reader = self._reader_for(file)
        self.grids, self._reader, self._file = reader.grids(file, shape, sheet), reader, file
        self._lines = [(grid, line) for grid in self.grids for line in grid.lines]
        self._open: Line | None = None
        self._search, self._most_shown = "", PAGE
        for grid in self.grids:
            if self._ticks and len(grid.kept) > self._ticks:
                grid.leave_out(grid.kept, UNTICKED)
            for column in grid.columns:
                if column.required and grid.place_of(column.key) is None:
                    grid.doubt = grid.doubt or missing(grid)
                    grid.point(max(*grid.meanings, -1, *(len(line.cells) - 1 for line in grid.lines)) + 1, column.key)

    def _show(self, files: list[File]) -> None:
        self._lay_out(files[0])
        self._draw()

    def _withdraw(self) -> None:
        super()._withdraw()
        self.grids, self._lines = [], []

    # What the user does. A browser can send anything, so each thing is looked up.

    def _line(self, place: str) -> tuple[Grid, Line]:
        if not (place.isdecimal() and len(place) < 9 and int(place) < len(self._lines)):
            raise BadInput("That list has gone: choose the file again.")
        return self._lines[int(place)]

    def _matches(self) -> list[tuple[int, Grid, Line]]:
        wanted = self._search.strip().casefold()
        return [(at, grid, it) for at, (grid, it) in enumerate(self._lines) if wanted in " ".join(it.cells).casefold()]

    def _picked(self, pick: str) -> None:
        action, _, rest = pick.partition(" ")
        if not self.grids:
            return
        if action in ("shape", "sheet"):
            self._lay_out(
                self._file,
                next((each for each in _SHAPES if pick == f"shape {each}"), None),
                rest if action == "sheet" else "",
            )
        elif action == "tick":
            grid, line = self._line(rest)
            ticking, grid.doubt = bool(line.left_out), ""
            grid.leave_out(grid.kept if self._one else [line], UNTICKED)
            line.left_out = "" if ticking else UNTICKED
        elif action == "correct":
            grid, line = self._line(rest)
            self._open_places = [place for place in self._places(grid) if place in grid.meanings or line.at(place)]
            if self._open is line:
                line.fault = ""  # They have seen what goes where.
            self._open = None if self._open is line else line
        elif action == "all" and not self._one:
            for _, _, line in self._matches():
                line.left_out = "" if line.left_out == UNTICKED else line.left_out
        elif action == "none":
            for _, grid, line in self._matches():
                grid.leave_out([line], UNTICKED)
        elif action == "more":
            self._most_shown *= 3
        self._draw()

    def _edited(self, what: str, text: str) -> None:
        match what.split():
            case ["search"]:
                self._search = text[:100]
            case ["cell", at, place] if self.grids and place.isdecimal() and len(place) < 5:
                grid, line = self._line(at)
                line.correct(int(place), text)
            case ["column", at, place] if self.grids and place.isdecimal() and len(place) < 5:
                grid = self._line(at)[0]
                grid.point(int(place), text if text in (column.key for column in grid.columns) else "")
                grid.doubt = ""
        if self.grids:
            self._draw()

    # What they see.

    def _draw(self) -> None:
        found = self._reader.read(self.grids)
        self.reading, self.refusal = None, ""
        try:
            if found.entries:
                self.reading = Reading(value := self._reader.gather(found), tuple(dict.fromkeys(found.notes)))
                self._preview(value)
        except BadInput as refusal:
            self.reading, self.refusal = None, str(refusal)
        matches = self._matches()
        # Every wrong line is drawn, however far down it is.
        wrong = [each for each in matches[self._most_shown :] if each[2] in found.faults][: self._most_shown]
        drawn = [*matches[: self._most_shown], *wrong]
        columns = [note for grid in self.grids for note in unused(grid, lines=False)]
        self.shown.draw(
            self._heading(self._file.name or "the text"),
            [h("p.pk-note", grid.doubt) for grid in self.grids if grid.doubt],
            self._readings(),
            [self._columns(grid, at) for at, (grid, line) in enumerate(self._lines) if line is grid.lines[0]],
            self._count(found),
            self._search_box(),
            h("ol.pk-lines", (self._drawn(*each, found) for each in drawn)),
            len(drawn) < len(matches) and _button(f"Show more of the {len(matches):,} lines", "more"),
            notes_of([*columns, *dict.fromkeys(found.notes)]),
            self.refusal and h("p.pk-note.pk-bad", self.refusal, role="alert"),
        )
        show(self._decision)

    def _confirmed(self) -> None:
        if self.grids and self.reading is None:
            raise BadInput(self.refusal or f"Tick a {self._reader.noun} first, or correct one.")
        super()._confirmed()

    def _count(self, found: Found) -> Html:
        wrong = f"{counted(len(found.faults), 'line')} will be left out unless corrected." if found.faults else ""
        taken = counted(len(found.entries), self._reader.noun, self._reader.nouns)
        return h(
            "p.pk-count-line", h("b", f"{taken} to import. "), wrong and h("b.pk-wrong-words", wrong), role="status"
        )

    def _search_box(self) -> Html | None:
        if len(self._lines) <= FEW:
            return None
        box = h("input", type="search", value=self._search, data_edit="search")
        every = not self._one and (_button("Tick all", "all"), _button("Untick all", "none"))
        return h("div.pk-row", h("label.pk-field", h("span.pk-label", "Find"), box), every)

    def _readings(self) -> Iterable[Html]:
        grid = self.grids[0]
        if len(grid.sheets) > 1 and len(self.grids) == 1:
            yield _chips("Sheet", (chip(name, f"sheet {name}", name == grid.sheet) for name in grid.sheets))
        has_parts = grid.shape or any(line.cells[1:] or "," in line.cells[0] for line in grid.lines)
        if has_parts and not grid.sheet and (grid.doubt or grid.shape or not grid.header or not grid.header.cells[1:]):
            now = grid.shape or ("table" if any(line.cells[1:] for line in grid.lines) else "lines")
            yield _chips("Read it as", (chip(name, f"shape {shape}", shape == now) for shape, name in _SHAPES.items()))

    def _places(self, grid: Grid) -> list[int]:
        filled = {place for line in grid.lines for place, cell in enumerate(line.cells) if cell}
        return sorted({*sorted(filled)[:MOST_PLACES], *grid.meanings})

    def _columns(self, grid: Grid, first: int) -> Html | None:
        def choice(place: int) -> Html:
            sample = next((line.at(place) for line in grid.kept if line.at(place)), "")
            named = grid.heading(place) or f"Column {place + 1}" + (f": {sample[:20]}" if sample else "")
            titles = {"": "Not used"} | {column.key: column.title for column in grid.columns}
            options = (
                h("option", title, value=key, selected=grid.meanings.get(place, "") == key)
                for key, title in titles.items()
            )
            return h(
                "label.pk-field", h("span.pk-label", named), h("select", options, data_edit=f"column {first} {place}")
            )

        if len(places := self._places(grid)) == len(grid.meanings) == 1:
            return None
        title = "What each column holds" + (f" in {grid.sheet}" if self.grids[1:] else "")
        unsure = grid.doubt or not grid.header or len(places) <= 4
        return h("details", h("summary.pk-link", title), h("div.pk-fields", map(choice, places)), open=bool(unsure))

    def _drawn(self, at: int, grid: Grid, line: Line, found: Found) -> Html:
        entry = found.entries.get(line)
        if line.left_out == UNTICKED:
            entry = next(
                iter(self._reader.read([replace(grid, lines=[replace(line, left_out="")])]).entries.values()), None
            )
        name, *facts = self._reader.describe(entry) if entry is not None else [" · ".join(line.filled)[:200]]
        why = f"Left out, {line.left_out}." if line.left_out not in ("", UNTICKED) else found.faults.get(line)
        label = f"{'Import' if line is not grid.header else 'Import the header,'} {name[:60]}"
        tick = {"role": "checkbox", "aria_checked": not line.left_out, "aria_label": label}
        is_open = line is self._open
        return h(
            "li",
            h("button.pk-tick", type="button", data_pick=f"tick {at}", **tick),
            h("div.pk-said", h("b", name), facts and h("span", " ", " · ".join(facts)), why and h("p", why)),
            _button(
                "Done" if is_open else "Correct",
                f"correct {at}",
                aria_label=f"{'Done with' if is_open else 'Correct'} line {line.number}",
            ),
            is_open and self._editor(at, grid, line),
            cls="pk-out" if line.left_out else "pk-faulty" if line in found.faults else "",
        )

    def _editor(self, at: int, grid: Grid, line: Line) -> Html:
        titles = {column.key: column.title for column in grid.columns}

        def box(place: int) -> Html:
            name = (
                titles.get(grid.meanings.get(place, "")) or f"{grid.heading(place) or f'Column {place + 1}'} (left out)"
            )
            cell, edit = line.at(place), f"cell {at} {place}"
            entered = (
                h("textarea", cell, rows=3, data_edit=edit) if "\n" in cell else h("input", value=cell, data_edit=edit)
            )
            return h("label.pk-field", h("span.pk-label", name), entered)

        return h("div.pk-fields", map(box, self._open_places), data_bring=True)


def _button(label: str, pick: str, **more: object) -> Html:
    return h("button.pk-button.pk-quiet", label, type="button", data_pick=pick, **more)


def _chips(label: str, chips: Iterable[Html]) -> Html:
    return h("div", h("p.pk-label", label), h("div.pk-chips", chips, role="group", aria_label=label))
