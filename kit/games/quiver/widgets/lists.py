"""The lists that a table picks from, and the ways to bring your own."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kit.core import one_of
from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.files import File
from kit.games.quiver.files.lists import ListsReader
from kit.games.quiver.rules import parts
from kit.games.quiver.rules.entries import facts
from kit.games.quiver.rules.moves import AddLists, EditEntry, RemoveEntry
from kit.games.quiver.rules.samples import KINDS, Lists, title_of
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets.base import QuiverPanel
from kit.games.quiver.widgets.forms import BLANK_ITEM, PLAIN, adversary_fields, item_fields
from kit.table import Seat
from kit.ui import Select, Toggle
from kit.ui.list_importer import ListImporter

_LABELS = [(kind.capitalize(), kind) for kind in KINDS]


def listing(entries: tuple[Any, ...], kind: str, caption: str) -> Html | None:
    if not entries:
        return None
    if kind == "items":
        table = grid(["Item", "Details"], ((item.name, ", ".join(facts(item))) for item in entries))
    elif kind == "adversaries":
        rows = ((each.name, f"d{each.die}", each.armor, each.health) for each in entries)
        table = grid(["Adversary", "Die", "Armor", "Health"], rows)
    else:
        table = h("p", ", ".join(entries)) if kind == "words" else h("ul", (h("li", bond) for bond in entries))
    return h("div", h("h3", caption), h("div.pk-scroll", table, tabindex=0, role="group", aria_label=caption))


class QuiverLists(QuiverPanel):
    """The table's items, adversaries, Words and bonds, which the GM edits. Only the GM is shown the adversaries.

    >>> QuiverLists(value="words", bare=True)
    <QuiverLists>

    `table` is a table or a seat. Without one it makes a practice table under the rules in `game`. `bare=True` shows the
    lists without the forms that change them. `value` is the kind in view: "items", "adversaries", "words" or "bonds".
    """

    title = "Lists"
    picks_seat = False
    shows_gm_secrets = True

    @staticmethod
    def cue_for(seat: Seat) -> str:
        return ""

    def moved(self) -> None:
        self.aim_undo(parts.LISTS)

    def status(self, view: State) -> str:
        return "Choose a file or paste a list" if self.is_gm else "The GM can add to these"

    def read_value(self) -> str:
        return str(self.control("Kind").value)

    def write_value(self, value: Any) -> None:
        kind = one_of(value, "The kind of list", KINDS)
        self.control("Kind").value = kind if self._may_see(kind) else KINDS[0]

    def _may_see(self, kind: str) -> bool:
        return self.is_gm or kind != "adversaries"

    def draw(self, view: State) -> Iterator[Any]:
        kind = self.choice("", (each for each in _LABELS if self._may_see(each[1])), key="Kind")
        entries, own = getattr(view.lists, kind.value), getattr(view.own_lists, kind.value)
        listings = (
            listing(own, kind.value, "This table's own"),
            listing(entries[len(own) :], kind.value, "The kit's own samples"),
        )
        yield self.split(
            self.column(kind, self.board("lists", listings)),
            self.is_gm and not self.bare and self.column(self._tools(kind.value, entries)),
        )

    def _tools(self, kind: str, entries: tuple[Any, ...]) -> Iterator[Any]:
        yield (reads := self.select("The file lists", [("Whatever its header says", ""), *_LABELS]))
        yield self.keep("importer", partial(self._importer, reads, self.toggle("Replace the list, samples too")))
        yield self.fold("Add one by hand", partial(self._adding, kind))
        yield self.fold("Edit or remove one", partial(self._editing, kind, entries))

    def _importer(self, reads: Select, replace: Toggle) -> ListImporter:
        latest: File | None = None

        def reader(file: File) -> ListsReader:
            nonlocal latest
            latest = file
            return ListsReader(reads.value or None)

        def read_again(_change: object) -> None:
            if latest and (importer.grids or importer.refusal):
                importer.offer(latest)

        def put_away() -> None:
            importer.clear()
            self.clear(replace, reads)

        def use(lists: Lists) -> bool:
            self.ask_and_play(AddLists(lists, replace.value), importer.confirm.description, put_away, by_gm=True)
            return False  # The preview stays open until it is played.

        hint = "Adversary, Die, Armor, Health\nBog Witch, d8, 1, 10"
        importer = ListImporter(
            self, "a list of your own", reader, use, action="Use this list", hint=hint, controls=[replace]
        )
        importer.cancel.on_click(lambda _: put_away())
        reads.observe(self.guard(read_again), "value")
        return importer

    def _entry_fields(self, kind: str, entry: Any = None) -> tuple[Any, Callable[[], Lists]]:
        """The fields for one entry, and a way to read them as a list of one."""
        read: Any
        if kind == "items":
            fields, read = item_fields(self, entry or BLANK_ITEM)
        elif kind == "adversaries":
            fields, read = adversary_fields(self, entry or PLAIN)
        else:
            text = self.text("Word" if kind == "words" else "Bond", entry or "")
            fields, read = text, lambda: text.value
        return self.column(fields), lambda: Lists(**dict[str, Any]({kind: (read(),)}))

    def _adding(self, kind: str) -> Any:
        forms = {each: self._entry_fields(each) for each in KINDS}
        (fields, typed), clear = forms[kind], partial(self.clear, *(box for box, _ in forms.values()))
        return self.move_form(
            "Add to the list",
            lambda: AddLists(typed()),
            fields,
            then=clear,
            tone="primary",
            by_gm=True,
            cls="qv-stacked",
        )

    def _editing(self, kind: Any, entries: tuple[Any, ...]) -> Iterator[Any]:
        by_title = {title_of(entry): entry for entry in entries}
        chosen = self.select("Entry", by_title, cls="pk-wide")
        with self.within("entry", about=(kind, chosen.value)):
            fields, typed = self._entry_fields(kind, by_title[chosen.value])
        saved_as = chosen.value

        def edit() -> EditEntry:
            nonlocal saved_as
            saved_as = " ".join(title_of(getattr(typed(), kind)[0]).split())
            return EditEntry(chosen.value, typed())

        def follow() -> None:
            if (saved_as, saved_as) in chosen.options:
                chosen.value = saved_as

        button = partial(self.move_button, dim=False, by_gm=True)
        save = button("Save the entry", edit, fields, tone="primary", then=follow)
        yield self.form_row(chosen, fields, save, cls="qv-stacked")
        yield self.row(button("Remove the entry", lambda: RemoveEntry(kind, chosen.value), chosen, tone="danger"))
