"""The lists that a table picks from, and the ways to bring your own."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from kit.core import one_of
from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.files import File, Reading
from kit.games.quiver.files import preview_lists
from kit.games.quiver.rules.entries import summary
from kit.games.quiver.rules.moves import AddLists
from kit.games.quiver.rules.samples import KINDS, Lists
from kit.games.quiver.rules.sheet import NEEDED, Item
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets.base import QuiverPanel, folded
from kit.games.quiver.widgets.forms import AdversaryFields, ItemFields
from kit.ui import Board, Choice, Column, Fold, Select, Split, Text, Toggle, reset, show
from kit.ui.component import confirm
from kit.ui.importer import Importer

_LABELS = [(kind.capitalize(), kind) for kind in KINDS]


def _about(item: Item) -> str:
    counts = item.use and f"counts as {NEEDED.get(item.use, item.use)}"
    facts = (item.signature and "Signature", *item.tags, item.origin, item.name not in NEEDED.values() and counts)
    return ". ".join(filter(None, (", ".join(fact for fact in facts if fact), item.effect)))


def listing(entries: tuple[Any, ...], kind: str, caption: str) -> Html | None:
    if not entries:
        return None
    if kind == "items":
        table = grid(["Item", "Details"], ((item.name, _about(item)) for item in entries))
    elif kind == "adversaries":
        rows = ((each.name, f"d{each.die}", each.armor, each.health) for each in entries)
        table = grid(["Adversary", "Die", "Armor", "Health"], rows)
    else:
        table = h("p", ", ".join(entries)) if kind == "words" else h("ul", (h("li", bond) for bond in entries))
    return h("div", h("h3", caption), h("div.pk-scroll", table, tabindex=0, role="group", aria_label=caption))


class QuiverLists(QuiverPanel):
    """The table's items, adversaries, Words and bonds, to which the GM adds. Only the GM is shown the adversaries.

    >>> QuiverLists(value="words", bare=True)

    `table` is a table or a seat. Without one it makes a practice table under the rules in `game`. `bare=True` shows the
    lists without the forms that add to them. `value` is the kind in view: "items", "adversaries", "words" or "bonds".
    """

    title = "Lists"
    picks_seat = False
    shows_gm_secrets = True

    def build(self) -> Iterable[Any]:
        self._file: File | None = None
        self.kind, self.shown = Choice("", _LABELS), Board()
        self.reads = Select("The file lists", [("Whatever its header says", ""), *_LABELS])
        self.replace = Toggle("Replace the list, samples too")
        self.importer = Importer(
            self,
            "a list of your own",
            self._read,
            self._preview,
            self._use,
            action="Use this list",
            hint="Adversary, Die, Armor, Health\nBog Witch, d8, 1, 10",
            controls=[self.replace],
        )
        self.importer.cancel.on_click(lambda _: self._put_away())
        self.reads.observe(self.guard(self._read_again), "value")
        self.by_hand = Fold("Add one by hand", self._build_forms, self.refresh)
        self.inputs(self.kind)
        self._adding = Column(self.reads, self.importer, self.by_hand)
        return [Split(Column(self.kind, self.shown), self._adding)]

    def _read(self, file: File) -> Reading[Lists]:
        self._file = file
        return preview_lists(file, self.reads.value or None)

    def _read_again(self, _change: object) -> None:
        if self._file and (self.importer.reading or self.importer.refusal):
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

    def _preview(self, lists: Lists) -> list[Html | None]:
        return [listing(getattr(lists, kind), kind, summary(Lists(**{kind: getattr(lists, kind)}))) for kind in KINDS]

    def _build_forms(self) -> Any:
        item, adversary, word, bond = ItemFields(), AdversaryFields(), Text("Word"), Text("Bond")
        self._forms = {"items": item, "adversaries": adversary, "words": word, "bonds": bond}
        entry: dict[str, Callable[[], Any]] = {
            "items": item.item,
            "adversaries": adversary.adversary,
            "words": lambda: word.value,
            "bonds": lambda: bond.value,
        }

        def move() -> AddLists:
            return AddLists(Lists(**{self.kind.value: (entry[self.kind.value](),)}))

        form = self.move_form("Add to the list", move, *self._forms.values(), tone="primary", by_gm=True)
        return form.add_class("qv-stacked")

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
        if folded(self.by_hand, show(self._adding, self.is_gm and not self.bare)):
            for name, form in self._forms.items():
                show(form, name == kind)
