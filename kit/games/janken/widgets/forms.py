"""The sheet editor and the GM's tools. Each can hold secrets, so each forgets them when the holder changes."""

from collections import Counter
from itertools import count
from typing import Any

from msgspec.structs import replace

from kit.core import BadInput, counted, listed
from kit.core.html import h
from kit.core.words import quoted
from kit.files import file_name
from kit.games.janken.examples import COMPUTER
from kit.games.janken.files.spreadsheet import sheets_csv
from kit.games.janken.rules.moves import Amend, CallOff, NewSession, StaticChallenge, WriteSheet
from kit.games.janken.rules.sheets import CATEGORIES, FIELDS, STARTER, Character, from_typed, typed
from kit.games.janken.rules.state import State
from kit.games.janken.widgets.cast import cast_importer
from kit.table import Join, Note, Seat
from kit.ui import Board, Column, Fold, Form, MoveButton, Number, Panel, Row, Select, Text, TextArea, reset, show
from kit.ui.component import confirm
from kit.ui.download import Download
from kit.ui.drafts import remember

_HINTS = {
    "physical": "Brutal, Quick x2",
    "mental": "Alert, Clever",
    "social": "Charming, Witty",
    "abilities": "Brawl, Dodge x2",
    "negative": "Clumsy, Gullible",
}


class SheetEditor(Fold):
    """What is typed waits for its player while the curtain is down. Only their own device keeps it over a reload."""

    forgotten_at_reload = True

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._holder: str | None = None
        self._unsaved: dict[str, dict[str, str]] = {}
        self.fields: dict[str, Any] = {}
        super().__init__("Edit the sheet", self._form, panel.refresh)
        remember(panel, "sheet", lambda: None if panel.screen.shared else self._changes() or None, self._restore)

    def _form(self) -> Any:
        panel = self._panel
        self.fields = {field: TextArea(field.title(), hint=hint, rows=2) for field, hint in _HINTS.items()}
        self.fields["willpower"] = Text("Willpower", hint="3")
        self.save = MoveButton(panel, "Save the sheet", self._typed, "primary", then=self._forget)
        self.discard = panel.button("Discard my changes", self._discard, "quiet")
        self.picker = cast_importer(panel, "a whole sheet", "Use this sheet", self._bring, self._replaced, many=False)
        form = Form(*self.fields.values(), self.save)
        self.download = Download(
            panel, "Download the sheet", lambda: file_name(self._whose().name, "sheet", suffix=".csv"), self._csv
        )
        about = h("p.pk-muted", "The download is the saved sheet as CSV. Any table can bring it in, at full strength.")
        return Column(form, Row(self.discard, self.download), Board(about, h("h3", "Or bring a sheet")), self.picker)

    def _whose(self) -> Seat:
        if self._holder is None:
            raise BadInput("Say who has the device first.")
        return self._panel.screen.seat(self._holder)

    def _csv(self) -> str:
        seat = self._whose()
        return sheets_csv([(seat.name, seat.view.sheets[seat.key])])

    def update(self, view: State, holder: str | None) -> None:
        if holder != self._holder:
            if self._holder:
                self._unsaved[self._holder] = self._changes()
            self._holder = holder
            self._forget()
            self._type(self._unsaved.pop(holder or "", {}))
        if holder and self.is_open:
            lines = typed(view.sheets[holder].character)
            for name, field in self.fields.items():
                field.prefill(lines.get(name, ""))
            negative = self.fields["negative"]
            show(negative, self._panel.game.negative_traits or negative.value or negative.entered)

    def _changes(self) -> dict[str, str]:
        return {name: field.value for name, field in self.fields.items() if field.entered}

    def _type(self, changes: dict[str, str]) -> None:
        for name, text in changes.items():
            self.is_open = True
            self.fields[name].enter(text)

    def _restore(self, kept: object) -> None:
        if isinstance(kept, dict) and not self._panel.screen.shared:
            self._type({name: text for name, text in kept.items() if name in FIELDS and isinstance(text, str)})

    def _writing(self, character: Character) -> WriteSheet:
        self._whose()
        return WriteSheet(character)

    def _typed(self) -> WriteSheet:
        return self._writing(from_typed({name: field.value for name, field in self.fields.items()}))

    def _replaced(self, _cast: list[Character]) -> str | None:
        view, holder = self._panel.seat.view, self._holder
        if holder and (self._changes() or view.sheets[holder].character != STARTER):
            return f"This replaces the traits, Abilities and Willpower of {view.name(holder)}."
        return None

    def _bring(self, cast: list[Character]) -> None:
        if self._panel.play(self._writing(cast[0])):
            self._forget()

    def _discard(self) -> None:
        def loss() -> str | None:
            changed = listed(name.title() for name in self._changes())
            return f"What you typed under {changed} will be lost." if changed else None

        confirm(self._panel, loss, self.discard.description, self._forget)

    def _forget(self) -> None:
        if self.content is not None:
            self.is_open = False
            self.picker.clear()
            reset(*self.fields.values())


class StaticForm(Fold):
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        super().__init__("Set a static challenge", self._form)
        self.observe(lambda _: panel.refresh(), "is_open")

    def _form(self) -> Any:
        self.tested, self.category = Select("Who is tested"), Select("On traits", [(c.title(), c) for c in CATEGORIES])
        self.difficulty, self.task = Number("Difficulty", 5), Text("To do what?", hint="Pick the lock")
        self.send = MoveButton(self._panel, "Set the challenge", self._challenge, by_gm=True, then=self._sent)
        about = "The difficulty counts as an opponent's traits, and is secret until a tie or an overbid."
        form = Form(self.tested, self.category, self.difficulty, self.task, self.send)
        return Column(form, Board(h("p.pk-muted", about)))

    def _challenge(self) -> StaticChallenge:
        if not self.tested.value:
            raise BadInput("Choose who is tested first.")
        return StaticChallenge(self.tested.value, self.category.value, self.difficulty.value, self.task.value)

    def _sent(self) -> None:
        reset(self.tested, self.task)
        if self._panel.screen.shared:  # Others can see it, and the difficulty is secret.
            reset(self.difficulty)
        self.is_open = False

    def update(self, view: State) -> None:
        if self.content is not None:
            people = [(seat.name, seat.key) for seat in view.seats if not seat.is_computer]
            self.tested.offer([("Choose someone", ""), *people])

    def forget(self) -> None:
        if self.content is not None:
            self.is_open = False
            reset(self.tested, self.difficulty, self.task)


class GMTools(Fold):
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        super().__init__("GM tools", self._tools, panel.refresh)

    def _tools(self) -> Any:
        panel = self._panel
        self.change, self.challenge, self._hint = Select("Amend this sheet"), Select("Challenge to call off"), Board()
        self.amend = MoveButton(panel, "Amend", self._amendment, by_gm=True, then=self.change.reset)
        self.call_off = MoveButton(
            panel,
            "Call off",
            lambda: CallOff(self.challenge.value),
            by_gm=True,
            then=self.challenge.reset,
            warn=self._called_off,
        )
        self.new_session = MoveButton(
            panel, "New session: restore every sheet", NewSession, by_gm=True, warn=self._session_lost
        )
        self.add_computer = MoveButton(panel, "Add a computer opponent", self._computer, by_gm=True)
        self.picker = cast_importer(panel, "characters", "Seat those picked", self._seat, self._replaced, many=True)
        self.download = Download(
            panel, "Every sheet as CSV", lambda: file_name(panel.table.title, "sheets", suffix=".csv"), self._csv
        )
        self._amending, self._calling = Form(self.change, self.amend), Form(self.challenge, self.call_off)
        table_wide, heading = (
            Row(self.new_session, self.add_computer, self.download),
            Board(h("h3", "Seat characters from a file")),
        )
        return Column(self._hint, self._amending, self._calling, table_wide, heading, self.picker)

    def _csv(self) -> str:
        """The note is refused to anyone but the GM, and tells the players that their sheets have been seen."""
        gm = self._panel.screen.owner
        gm.play(Note(f"{gm.name} downloads every sheet, and can see their secrets."))
        state = gm.table.state
        return sheets_csv((seat.name, state.sheets[seat.key]) for seat in state.seats if not seat.is_computer)

    def update(self, view: State, holder: str | None, overseen: State) -> None:
        if self.content is None:
            return
        amendments = _amendments(view, holder) if holder and not view.contest(holder) else []
        self.change.offer(amendments)
        show(self._amending, amendments)
        self._hint.draw(not amendments and h("p.pk-muted", "To amend a sheet, open that seat between challenges."))
        going = (overseen if self.is_open else view).under_way
        self.challenge.offer((" and ".join(map(overseen.name, each.sides)), each.challenger) for each in going)
        show(self._calling, going)

    def forget(self) -> None:
        if self.content is not None:
            self.is_open = False
            self.change.offer(())
            self.picker.clear()

    def _amendment(self) -> Amend:
        if not isinstance(self.change.value, Amend):
            raise BadInput("Open the sheet that you want to amend first.")
        return self.change.value

    def _called_off(self) -> str:
        return f"The challenge between {self.challenge.label} will end with no result. What was spent stays spent."

    def _session_lost(self) -> str:
        panel, view = self._panel, self._panel.screen.owner.view
        going = len(view.under_way)
        ends = f", and calls off {counted(going, 'challenge')}" if going else ""
        if panel.screen.shared and (panel.game.private or view.uncounted):  # A player may be looking.
            ends = ", and calls off any challenge under way"
        return f"This wipes every sheet's record of lost traits and spent Abilities and Willpower{ends}."

    def _replaced(self, cast: list[Character]) -> str | None:
        # Whether a seat still has the starter character is secret, so every sheet is asked about.
        names = {character.name.casefold() for character in cast}
        seated = listed(seat.name for seat in self._panel.table.seats if seat.name.casefold() in names)
        return f"This replaces the traits, Abilities and Willpower of {seated}." if seated else None

    def _computer(self) -> Join:
        taken = {seat.name.casefold() for seat in self._panel.table.seats}
        names = (COMPUTER.name if number == 1 else f"{COMPUTER.name} {number}" for number in count(1))
        return Join(replace(COMPUTER, name=next(name for name in names if name.casefold() not in taken)))

    def _seat(self, cast: list[Character]) -> None:
        table, gm = self._panel.table, self._panel.screen.owner
        if not all(character.name for character in cast):
            raise BadInput("A character needs a name to be seated: add a line such as Name: Mara.")
        ((name, times),) = Counter(character.name.casefold() for character in cast).most_common(1)
        if times > 1:
            twin = next(character.name for character in cast if character.name.casefold() == name)
            raise BadInput(f"{times} of those picked are called {quoted(twin)}: pick one.")
        seated = {seat.name.casefold(): seat.key for seat in table.seats}
        with table.together():
            for character in cast:
                key = seated.get(character.name.casefold())
                if key is None:
                    gm.play(Join(character.name))
                    key = table.seats[-1].key
                gm.play(WriteSheet(character, key))
        self._panel.say(f"Seated {counted(len(cast), 'character')}.", "good")


def _amendments(view: State, key: str) -> list[tuple[str, Amend]]:
    sheet = view.sheets[key]
    options = []
    for strike, verb in ((False, "Give back"), (True, "Strike out")):
        for category in CATEGORIES:
            traits = dict.fromkeys(sheet.traits(category) if strike else sheet.lost.get(category, ()))
            options += [(f"{verb} {each} ({category.title()})", Amend(key, category, each, strike)) for each in traits]
        abilities = sheet.abilities if strike else sheet.used
        options += [(f"{verb} a level of {each}", Amend(key, "ability", each, strike)) for each in abilities]
        if sheet.willpower if strike else sheet.willpower_spent:
            options.append((f"{verb} one Willpower", Amend(key, "willpower", strike=strike)))
    return options
