"""The lists that a table picks from, and the ways to bring your own."""

from collections.abc import Iterable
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
from kit.games.quiver.widgets.base import QuiverPanel, Watch, folded
from kit.games.quiver.widgets.forms import EntryFields
from kit.table import Seat
from kit.ui import Board, Choice, Column, Fold, Form, MoveButton, Row, Select, Split, Toggle, reset, show
from kit.ui.component import confirm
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

    def build(self) -> Iterable[Any]:
        self._file: File | None = None
        self.kind, self.shown = Choice("", _LABELS), Board()
        self.reads = Select("The file lists", [("Whatever its header says", ""), *_LABELS])
        self.replace = Toggle("Replace the list, samples too")
        self.importer = ListImporter(
            self,
            "a list of your own",
            self._reader,
            self._use,
            action="Use this list",
            hint="Adversary, Die, Armor, Health\nBog Witch, d8, 1, 10",
            controls=[self.replace],
        )
        self.importer.cancel.on_click(lambda _: self._put_away())
        self.reads.observe(self.guard(self._read_again), "value")
        self.by_hand = Fold("Add one by hand", self._build_forms, self.refresh)
        self.editing = Fold("Edit or remove one", self._build_editing, self.refresh)
        self.inputs(self.kind)
        self._adding = Column(self.reads, self.importer, self.by_hand, self.editing)
        return [Split(Column(self.kind, self.shown), self._adding)]

    def _reader(self, file: File) -> ListsReader:
        self._file = file
        return ListsReader(self.reads.value or None)

    def _read_again(self, _change: object) -> None:
        if self._file and (self.importer.grids or self.importer.refusal):
            self.importer.offer(self._file)

    def _use(self, lists: Lists) -> bool:
        """The preview stays open until the list is played, which may wait on a question."""
        move = AddLists(lists, self.replace.value)

        def play() -> None:
            if self.play(move, by_gm=True):
                self._put_away()

        confirm(self, partial(self.warning, move), self.importer.confirm.description, play)
        return False

    def _put_away(self) -> None:
        self.importer.clear()
        reset(self.replace, self.reads)

    def _build_forms(self) -> Any:
        self.new = EntryFields()

        def move() -> AddLists:
            return AddLists(self.new.read(self.kind.value))

        return self.move_form("Add to the list", move, self.new, tone="primary", by_gm=True).add_class("qv-stacked")

    def _build_editing(self) -> Any:
        self.entry, self.edited, self._picked = Select("Entry"), EntryFields(), Watch()
        self.entry.add_class("pk-wide")
        self.inputs(self.entry)

        def edit() -> EditEntry:
            new = self.edited.read(self.kind.value)
            self._saving = " ".join(title_of(getattr(new, self.kind.value)[0]).split())
            return EditEntry(self.entry.value, new)

        def remove() -> RemoveEntry:
            return RemoveEntry(self.kind.value, self.entry.value)

        self.save_entry = MoveButton(self, "Save the entry", edit, "primary", by_gm=True, then=self._follow_entry)
        self.remove_entry = self.move_button("Remove the entry", remove, self.entry, tone="danger", by_gm=True)
        return Column(Form(self.entry, self.edited, self.save_entry, cls="qv-stacked"), Row(self.remove_entry))

    def _follow_entry(self) -> None:
        """Stays on an entry that has just been saved, under what may be a new name."""
        reset(self.edited)
        self.entry.offer(self.entry.options, self._saving)

    def _draw_editing(self, view: State, kind: str) -> None:
        entries = {title_of(entry): entry for entry in getattr(view.lists, kind)}
        self.entry.offer(entries)
        if self._picked.changed(kind, self.entry.value):
            reset(self.edited)
        self.edited.turn_to(kind)
        self.edited.fill(kind, entries[self.entry.value])

    def moved(self) -> None:
        self.aim_undo(parts.LISTS)

    def status(self, view: State) -> str:
        return "Choose a file or paste a list" if self.is_gm else "The GM can add to these"

    def read_value(self) -> str:
        return str(self.kind.value)

    def write_value(self, value: Any) -> None:
        self.kind.offer(self.kind.options, one_of(value, "The kind of list", KINDS))

    def draw(self, view: State) -> None:
        self.kind.offer(each for each in _LABELS if self.is_gm or each[1] != "adversaries")
        kind = self.kind.value
        own = getattr(view.own_lists, kind)
        samples = getattr(view.lists, kind)[len(own) :]
        self.shown.draw(listing(own, kind, "This table's own"), listing(samples, kind, "The kit's own samples"))
        adding = show(self._adding, self.is_gm and not self.bare)
        if folded(self.by_hand, adding):
            self.new.turn_to(kind)
        if folded(self.editing, adding):
            self._draw_editing(view, kind)
