"""What a seat can take away: the log, its sheet and the rulings."""

from collections.abc import Callable, Iterator
from functools import partial

from kit.core import HOST
from kit.core.html import h
from kit.files import file_name, rulings_text
from kit.files.logs import csv_stream, json_stream, markdown_stream
from kit.files.printing import printable
from kit.files.writing import Stream
from kit.table import Seat, Table
from kit.ui import Board, Column, Component, Fold, Row, Select, Split, show
from kit.ui.download import Copyable, Download
from kit.ui.evenings import Evenings
from kit.ui.job import Job
from kit.ui.log_view import gms_log_switch
from kit.ui.screen import Screen

EVERYONE = ""


class TakeAway(Component):
    """Given a seat, that seat's files. A shared screen and the GM can pick whose."""

    def __init__(self, source: Table | Seat) -> None:
        super().__init__()
        self._screen = screen = Screen(source)
        self._table = table = screen.table
        self.whose, self.evening = Select("Whose"), Evenings(self.guard(self.refresh))
        self._about_log, self._about_sheets = Board(on_pick=self.guard(self._switch)), Board()
        self.csv = self._download("Log as CSV", "log.csv", lambda: csv_stream(self._reader(), self.evening.number))
        self.json = self._download("Log as JSON", "log.json", lambda: json_stream(self._reader(), self.evening.number))
        self.recap = self._download(
            "Recap as Markdown", "recap.md", lambda: markdown_stream(screen.owner, self.evening.number)
        )
        self.sheets = self._download("Sheets to print", "sheets.html", lambda: printable(self._seats()))
        self.rulings = self._download("Rulings file", "rulings.txt", lambda: rulings_text(table.game))
        self.chat = Copyable("The recap")
        self._reading = Job(self, self.say, stoppable=False)
        self.copying = Fold(
            "Copy the recap for a group chat", Column(self._reading, self.chat), self.guard(self._recount)
        )
        about_recap = Board(h("h3", "The recap"), h("p.pk-muted", "The story so far, with nobody's secrets in it."))
        about_rulings = Board(
            h("h3", "The rulings"),
            h("p.pk-muted", "A small text file that anyone can edit, and another GM can load under Rulings."),
        )
        self.fill(
            Row(Board(h("h2", "Take it away")), self.evening, self.whose, cls="pk-head"),
            Split(
                Column(self._about_log, Row(self.csv, self.json), about_recap, Row(self.recap), self.copying),
                Column(self._about_sheets, Row(self.sheets), about_rulings, Row(self.rulings)),
            ),
        )
        self.whose.add_class("pk-inline")
        self.whose.observe(self.guard(lambda _: self._describe()), "value")
        self.refresh()

    def _download(self, label: str, ending: str, make: Callable[[], str | Stream]) -> Download:
        return Download(self, label, partial(self._name, *ending.split(".")), make)

    def _name(self, what: str, suffix: str) -> str:
        personal = what == "sheets" or (what == "log" and self._table.game.has_secrets)
        whose = self._table.state.name(self.whose.value) if personal and self.whose.value else ""
        return file_name(
            self._table.title, whose, self.evening.word * (what in ("log", "recap")), what, suffix=f".{suffix}"
        )

    def refresh(self) -> None:
        screen, name = self._screen, self._table.state.name
        seats = [(name(key), key) for key in screen.playable if key != HOST]
        own = None if screen.shared or self.whose.options else screen.owner.key
        self.whose.offer([("Everyone", EVERYONE), *seats] if screen.gm else seats, own)
        show(self.whose, len(self.whose.options) > 1)
        self.evening.update(self._table.audience.log)
        self._describe()
        if self.copying.is_open:
            self._recount()

    def _describe(self) -> None:
        key, secrets = self.whose.value, self._table.game.has_secrets
        name = self._table.state.name(key) if key else ""
        log = "Every move, with its dice and the rule behind it."
        sheets = f"A page for {name or 'each seat'}: open the file, and print it from there."
        if secrets:
            everyone = "the GM" if self._screen.shows_gms_log else "everyone"
            log += f" It holds only what {name or everyone} may see."
            if key and key not in self._screen.held:
                warning = f" Taking the secrets of {name} is written in the log."
                log, sheets = log + warning, sheets + warning
            elif not key:
                sheets = "A page for each seat that this screen holds. Sheets are secret: hand them out face down."
        self._about_log.draw(h("h3", "The log"), h("p.pk-muted", log), gms_log_switch(self._screen))
        self._about_sheets.draw(h("h3", "On paper"), h("p.pk-muted", sheets))
        self.sheets.description = "Sheet to print" if key else "Sheets to print"

    def _switch(self, _pick: str) -> None:
        self._screen.show_gms_log(not self._screen.shows_gms_log)
        self._describe()

    def _recount(self) -> None:
        pieces: list[str] = []

        def read() -> Iterator[float]:
            for done, text in markdown_stream(self._screen.owner, self.evening.number):
                pieces.append(text)
                yield done

        self._reading.start(read(), "Reading the log", lambda: setattr(self.chat, "text", "".join(pieces)))

    def _opened(self, key: str) -> Seat:
        self._screen.take(key)
        return self._screen.seat(key)

    def _reader(self) -> Seat:
        """Rights are checked at each press, because a browser can pick anything and a role can be handed on."""
        _ = self._screen.owner.view
        return (
            self._opened(self.whose.value)
            if self.whose.value
            else self._screen.reader
            if self._screen.shared
            else self._table.audience
        )

    def _seats(self) -> list[Seat]:
        if self.whose.value:
            return [self._reader()]
        screen = self._screen
        return [self._opened(key) for key in (screen.held if self._table.game.has_secrets else screen.playable)]
