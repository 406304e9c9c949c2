"""The GM's controls for a running table: who sits where, and the rulings."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from kit.core import Game, IllegalMove, State
from kit.core.html import h
from kit.pages.bring import rulings_importer
from kit.table import ChangeRulings, Join, Leave, MakeGM, Note, Rename, Reorder
from kit.ui import Board, Column, Fold, Form, MoveButton, Panel, Row, Split, Text, show
from kit.ui.board import chip
from kit.ui.rulings_form import RulingsForm


class TableSettings(Panel):
    game_type = Game
    title = "Seats and rulings"
    picks_seat = False

    def build(self) -> Iterable[Any]:
        self._chosen, self._loaded = "", self.game
        self.seats = Board(on_pick=self.guard(self._choose))
        self.new_name, self.newcomer = Text("New name"), Text("A newcomer's name")
        self.rename = MoveButton(self, "Rename", lambda: Rename(self._chosen, self.new_name.value), by_gm=True)
        self.add = MoveButton(self, "Add", lambda: Join(self.newcomer.value), by_gm=True, then=self._added)
        self.earlier = MoveButton(self, "Move earlier", lambda: self._shifted(-1), by_gm=True)
        self.later = MoveButton(self, "Move later", lambda: self._shifted(1), by_gm=True)
        self.crown = MoveButton(self, "Make GM", lambda: MakeGM(self._chosen), by_gm=True)
        self.remove = MoveButton(self, "Remove", lambda: Leave(self._chosen), "danger", by_gm=True)
        self.release = self.button("Release the seat", self._release)
        self.rulings = RulingsForm(self.game)
        self.adopt = MoveButton(
            self, "Change the rulings", lambda: ChangeRulings(self.rulings.changes), "primary", by_gm=True
        )
        self._editor = Column(
            Form(self.new_name, self.rename), Row(self.earlier, self.later, self.crown, self.release, self.remove)
        )
        self.rulings_file = Fold(
            "Load a rulings file",
            lambda: rulings_importer(self, lambda: self.game, self._load, "Play by these rulings"),
        )
        self._rulings = Column(self.rulings, self.adopt, self.rulings_file)
        return [Split(Column(self.seats, Form(self.newcomer, self.add)), self._editor), Fold("Rulings", self._rulings)]

    def status(self, view: State) -> str:
        return "Every change is written in the log, and can be undone."

    def draw(self, view: State) -> None:
        taken = self.table.links.taken
        chips = (
            chip(
                seat.name + " · GM" * seat.gm + " · on a phone" * (seat.key in taken),
                seat.key,
                seat.key == self._chosen,
            )
            for seat in view.seats
        )
        self.seats.draw(h("p.pk-label", "Clockwise. Tap a seat to change it."), h("div.pk-chips", chips))
        if show(self._editor, self._chosen in view.keys):
            show(self.release, self._chosen in taken)
            for button in (self.earlier, self.later, self.crown, self.remove):
                button.offer()
        if self._loaded != self.game:
            self._loaded = self.game
            self.rulings.load(self.game)

    def _choose(self, key: str) -> None:
        self._chosen = "" if key == self._chosen else key
        self.new_name.value = self.table.state.name(self._chosen)
        self.refresh()

    def _load(self, game: Game[Any]) -> None:
        if self.play(ChangeRulings(asdict(game)), by_gm=True):
            self.rulings_file.is_open = False

    def _added(self) -> None:
        self.newcomer.value = ""

    def _shifted(self, by: int) -> Reorder:
        order = self.table.state.keys
        at = order.index(self.table.state.find(self._chosen))
        order.insert((at + by) % len(order), order.pop(at))
        return Reorder(tuple(order))

    def _release(self) -> None:
        with self.table.together():
            if self._chosen not in self.table.links.taken:
                raise IllegalMove("No phone has that seat.")
            name = self.table.state.name(self._chosen)
            # The note comes first: playing it is what checks that this screen is the GM's.
            if self.play(Note(f"The seat of {name} is released, and can be taken again."), by_gm=True):
                self.table.links.withdraw("seat", self._chosen)
