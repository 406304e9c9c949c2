"""The GM's controls for a running table: who sits where, and the rulings."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import asdict

from kit.core import Game, Move, State, listed
from kit.core.html import h
from kit.table import ChangeRulings, Join, Leave, MakeGM, Note, Rename, Reorder, SeatBots, StartEvening
from kit.table.hosting import Release
from kit.ui import Board, Column, Fold, Form, MoveButton, Panel, Row, Select, Split, Text, show
from kit.ui.board import chip
from kit.ui.component import confirm
from kit.ui.drafts import remember
from kit.ui.rulings_form import RulingsForm

FREE_ALL = "Release every seat"


class TableSettings(Panel):
    game_type = Game
    title = "Seats and rulings"
    picks_seat = False

    def build(self) -> Iterable[Any]:
        self._chosen = ""
        self.seats = Board(on_pick=self.guard(self._choose))
        self.new_name, self.newcomer = Text("New name"), Text("A newcomer's name")
        self.rename = MoveButton(self, "Rename", lambda: Rename(self._chosen, self.new_name.value), by_gm=True)
        self.add = MoveButton(self, "Add", lambda: Join(self.newcomer.value), by_gm=True, then=self.newcomer.reset)
        self.earlier = MoveButton(self, "Move earlier", lambda: self._shifted(-1), by_gm=True)
        self.later = MoveButton(self, "Move later", lambda: self._shifted(1), by_gm=True)
        self.crown = self._asking("Make GM", MakeGM, "{} will have the GM's powers, in place of the GM now.")
        self.remove = self._asking("Remove", Leave, "{} will lose their seat, and all that it holds.", "danger")
        self.release = self._asking(
            "Release the seat", Release, "The phone of {} will be shut out, and must scan the table's code again."
        )
        self.release_all = self.button(FREE_ALL, lambda: confirm(self, self._phones, FREE_ALL, self._release_all))
        self.bot, self._policy = self.button("", self._switch_bot), Select("How the bot plays")
        self.note, self.evening = Text("A note for the log"), Text("A new evening's name", hint="Optional")
        self.add_note = MoveButton(
            self, "Add the note", lambda: Note(self.note.value), by_gm=True, then=self.note.reset
        )
        self.begin = MoveButton(
            self, "Start the evening", lambda: StartEvening(self.evening.value), by_gm=True, then=self.evening.reset
        )
        remember(self, "seat", lambda: self._chosen or None, self._restore_choice)
        self.rulings = RulingsForm(self.game)
        self.adopt = MoveButton(
            self,
            "Change the rulings",
            lambda: ChangeRulings(self.rulings.changes),
            "primary",
            by_gm=True,
            then=self.rulings.clear,
        )
        self._editor = Column(
            Form(self.new_name, self.rename),
            Row(self.earlier, self.later, self.crown, self.release, self.remove),
            Form(self._policy, self.bot),
        )
        self.rulings_file = Fold(
            "Load a rulings file",
            lambda: self.rulings.importer(self, self._load, "Play by these rulings"),
        )
        self._rulings = Column(self.rulings, self.adopt, self.rulings_file)
        return [
            Split(Column(self.seats, Form(self.newcomer, self.add), Row(self.release_all)), self._editor),
            Split(Form(self.evening, self.begin), Form(self.note, self.add_note)),
            Fold("Rulings", self._rulings),
        ]

    def _on_other_phones(self) -> list[str]:
        taken, own = self.table.links.taken, [] if self.screen.shared else self.screen.held
        return [key for key in self.table.state.keys if key in taken and key not in own]

    def _phones(self) -> str:
        names = listed(map(self.table.state.name, self._on_other_phones()))
        return f"The phones of {names} will be shut out, and must scan the table's code again."

    def _release_all(self) -> None:
        with self.table.together():
            for key in self._on_other_phones():
                self.screen.owner.play(Release(key), seen=len(self.table.log))

    def _switch_bot(self) -> None:
        from kit.bots.company import keep_company

        bots = self.table.bots
        if bots.pop(self._chosen, None) is None:
            bots[self.table.state.find(self._chosen)] = self._policy.value
        self.play(SeatBots(bots), by_gm=True)
        keep_company(self.table)

    def _asking(self, label: str, kind: Callable[[str], Move], loss: str, tone: str = "") -> MoveButton:
        def warn() -> str:
            _, *follows = self.mover(by_gm=True).would_say(kind(self._chosen))
            return " ".join([loss.format(self.table.state.name(self._chosen)), *follows])

        return MoveButton(self, label, lambda: kind(self._chosen), tone, by_gm=True, warn=warn)

    def status(self, view: State) -> str:
        return "Every change is written in the log."

    def draw(self, view: State) -> None:
        taken, bots = self.table.links.taken, self.table.bots
        show(self.release_all, self._on_other_phones())
        chips = (
            chip(
                seat.name
                + (" · GM" if seat.gm else "")
                + (" · on a phone" if seat.key in taken else "")
                + (" · bot" if seat.key in bots else ""),
                seat.key,
                seat.key == self._chosen,
            )
            for seat in view.seats
        )
        self.seats.draw(h("p.pk-label", "Clockwise. Tap a seat to change it."), h("div.pk-chips", chips))
        if show(self._editor, self._chosen in view.keys):
            show(self.release, self._chosen in taken)
            from kit.bots.session import policies

            can_be_bot = not (self.game.anyone_may_join or view.seats[view.keys.index(self._chosen)].is_computer)
            if show(self.bot, can_be_bot):
                self.bot.description = "Take the seat from the bot" if self._chosen in bots else "Let a bot play"
            if show(self._policy, can_be_bot and self._chosen not in bots):
                self._policy.offer((name.capitalize(), name) for name in policies(self.game))
            for button in (self.earlier, self.later, self.crown, self.remove):
                button.offer()
        if self.rulings.loaded != self.game:
            self.rulings.load(self.game)

    def _choose(self, key: str) -> None:
        self._chosen = "" if key == self._chosen else key
        self.new_name.value = self.table.state.name(self._chosen)
        self.refresh()

    def _restore_choice(self, key: object) -> None:
        self._chosen = str(key)
        self.new_name.prefill(self.table.state.name(self._chosen))
        self.refresh()

    def _load(self, game: Game[Any]) -> None:
        if self.play(ChangeRulings(asdict(game)), by_gm=True):
            self.rulings_file.is_open = False
            self.rulings.clear()

    def _shifted(self, by: int) -> Reorder:
        order = self.table.state.keys
        at = order.index(self.table.state.find(self._chosen))
        order.insert((at + by) % len(order), order.pop(at))
        return Reorder(tuple(order))
