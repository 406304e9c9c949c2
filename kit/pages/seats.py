"""The GM's controls for a running table: who sits where, and the rulings."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import asdict

from kit.core import Game, Move, State, listed
from kit.core.html import h
from kit.table import ChangeRulings, Join, Leave, MakeGM, Note, Rename, Reorder, SeatBots, StartEvening
from kit.table.hosting import Release
from kit.ui import Panel
from kit.ui.board import chip
from kit.ui.component import confirm
from kit.ui.drafts import remember
from kit.ui.rulings_form import RulingsForm

FREE_ALL = "Release every seat"


class TableSettings(Panel):
    game_type = Game
    title = "Seats and rulings"
    picks_seat = False

    def build(self) -> None:
        self._chosen = ""
        self.rulings = RulingsForm(self, self.game)
        remember(self, "seat", lambda: self._chosen or None, self._restore_choice)

    def status(self, view: State) -> str:
        return "Every change is written in the log."

    def draw(self, view: State) -> Iterator[Any]:
        marks = {"GM": [view.gm], "on a phone": self.table.links.taken, "bot": self.table.bots}
        chips = (
            chip(
                " · ".join([it.name, *(mark for mark in marks if it.key in marks[mark])]),
                it.key,
                it.key == self._chosen,
            )
            for it in view.seats
        )
        label = h("p.pk-label", "Clockwise. Tap a seat to change it.")
        free_all = partial(confirm, self, self._phones, FREE_ALL, self._release_all)
        yield self.split(
            self.column(
                self.board("seats", label, h("div.pk-chips", chips), on_pick=self._choose),
                self._typed("Add", Join, self.text("A newcomer's name")),
                bool(self._on_other_phones()) and (self.button(FREE_ALL, free_all),),
            ),
            self._chosen in view.keys and self.column(self._editor(view, self._chosen)),
        )
        yield self.split(
            self._typed("Start the evening", StartEvening, self.text("A new evening's name", hint="Optional")),
            self._typed("Add the note", Note, self.text("A note for the log")),
        )
        self.rulings.loaded = self.game
        yield self.fold("Rulings", self._rulings)

    def _typed(self, label: str, move: Callable[..., Move], field: Any) -> Any:
        return self.form_row(field, self.move_button(label, move, field, by_gm=True, dim=False))

    def _editor(self, view: State, key: str) -> Iterator[Any]:
        from kit.bots.session import policies

        name = self.text("New name", view.name(key), about=key)
        yield self._typed("Rename", lambda: Rename(key, name.value), name)
        shut_out = "The phone of {} will be shut out, and must scan the table's code again."
        yield (
            self.move_button("Move earlier", partial(self._shifted, -1), by_gm=True),
            self.move_button("Move later", partial(self._shifted, 1), by_gm=True),
            self._asking("Make GM", MakeGM(key), "{} will have the GM's powers, in place of the GM now."),
            key in self.table.links.taken and self._asking("Release the seat", Release(key), shut_out),
            self._asking("Remove", Leave(key), "{} will lose their seat, and all that it holds.", "danger"),
        )
        if key in self.table.bots:
            yield self.form_row(self.button("Take the seat from the bot", partial(self._seat_bot, None), key="bot"))
        elif not (self.game.anyone_may_join or view.seats[view.keys.index(key)].is_computer):
            how = self.select("How the bot plays", ((each.capitalize(), each) for each in policies(self.game)))
            yield self.form_row(how, self.button("Let a bot play", partial(self._seat_bot, how.value), key="bot"))

    def _rulings(self) -> Iterator[Any]:
        yield (fields := self.rulings.draw())
        adopt = "Change the rulings", lambda: ChangeRulings(self.rulings.changes)
        yield self.move_button(*adopt, fields, tone="primary", by_gm=True, dim=False)
        yield self.rulings.file_fold("Load a rulings file", self._load, "Play by these rulings")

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

    def _seat_bot(self, policy: str | None) -> None:
        from kit.bots.company import keep_company

        bots = self.table.bots | {self.table.state.find(self._chosen): policy}
        self.play(SeatBots({key: each for key, each in bots.items() if each}), by_gm=True)
        keep_company(self.table)

    def _asking(self, label: str, move: Move, loss: str, tone: str = "") -> Any:
        def warn() -> str:
            _, *follows = self.mover(by_gm=True).would_say(move)
            return " ".join([loss.format(self.table.state.name(self._chosen)), *follows])

        return self.move_button(label, move, tone=tone, by_gm=True, warn=warn)

    def _choose(self, key: str) -> None:
        self._chosen = "" if key == self._chosen else key

    def _restore_choice(self, key: object) -> None:
        self._chosen = str(key)
        self.refresh()

    def _load(self, game: Game[Any]) -> None:
        if self.play(ChangeRulings(asdict(game)), by_gm=True):
            self.control("Load a rulings file").is_open = False
            self.clear(*self.rulings.fields.values())

    def _shifted(self, by: int) -> Reorder:
        order = self.table.state.keys
        at = order.index(self.table.state.find(self._chosen))
        order.insert((at + by) % len(order), order.pop(at))
        return Reorder(tuple(order))
