"""What a seat can take away: the log, its sheet and the rulings."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kit.core import HOST
from kit.core.html import h
from kit.files import file_name, rulings_text
from kit.files.logs import csv_stream, json_stream, markdown_stream
from kit.files.printing import printable
from kit.files.writing import Stream
from kit.table import Seat, Table
from kit.ui import Card
from kit.ui.download import Copyable
from kit.ui.evenings import Evenings
from kit.ui.job import Job
from kit.ui.log_view import gms_log_switch
from kit.ui.screen import Screen

EVERYONE = ""


class TakeAway(Card):
    """Given a seat, that seat's files. A shared screen and the GM can pick whose."""

    def __init__(self, source: Table | Seat) -> None:
        super().__init__()
        self._screen = Screen(source)
        self._table = self._screen.table
        self._reading = Job(self, self.say, stoppable=False)
        self._recounted: object = None
        self.refresh()

    def draw(self) -> Iterator[Any]:
        screen, table = self._screen, self._table
        seats = [(table.state.name(key), key) for key in screen.playable if key != HOST]
        options = [("Everyone", EVERYONE), *seats] if screen.gm else seats
        self.whose = self.select("Whose", options, None if screen.shared else screen.owner.key, cls="pk-inline")
        self.evening = evening = Evenings(self, table.audience.log)
        heading = self.board("heading", h("h2", "Take it away"))
        yield self.row(heading, evening.shown, len(options) > 1 and self.whose, cls="pk-head")
        log, sheets = self._described()
        recap = "The story so far, with nobody's secrets in it."
        rulings = "A small text file that anyone can edit, and another GM can load under Rulings."
        yield self.split(
            self.column(
                self._about("The log", log, gms_log_switch(screen)),
                (
                    self._file("Log as CSV", "log.csv", lambda: csv_stream(self._reader(), evening.number)),
                    self._file("Log as JSON", "log.json", lambda: json_stream(self._reader(), evening.number)),
                ),
                self._about("The recap", recap),
                (self._file("Recap as Markdown", "recap.md", lambda: markdown_stream(screen.owner, evening.number)),),
                self.fold("Copy the recap for a group chat", self._recap),
            ),
            self.column(
                self._about("On paper", sheets),
                (self._file(f"Sheet{'' if self.whose.value else 's'} to print", "sheets.html", self._printed),),
                self._about("The rulings", rulings),
                (self._file("Rulings file", "rulings.txt", lambda: rulings_text(table.game)),),
            ),
        )

    def _about(self, title: str, words: str, switch: object = None) -> Any:
        return self.board(title, h("h3", title), h("p.pk-muted", words), switch, on_pick=self._switch)

    def _file(self, label: str, ending: str, make: Callable[[], str | Stream]) -> Any:
        return self.download(label, partial(self._name, *ending.split(".")), make, key=ending)

    def _printed(self) -> str:
        return printable(self._seats())

    def _name(self, what: str, suffix: str) -> str:
        personal = what == "sheets" or (what == "log" and self._table.game.has_secrets)
        whose = self._table.state.name(self.whose.value) if personal and self.whose.value else ""
        evening = self.evening.word if what in ("log", "recap") else ""
        return file_name(self._table.title, whose, evening, what, suffix=f".{suffix}")

    def _described(self) -> tuple[str, str]:
        """The log, and the sheets."""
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
        return log, sheets

    def _switch(self, _pick: str) -> None:
        self._screen.show_gms_log(not self._screen.shows_gms_log)

    def _recap(self) -> list[Any]:
        chat = self.keep("recap", lambda: Copyable("The recap"))
        pieces: list[str] = []

        def read() -> Iterator[float]:
            for done, text in markdown_stream(self._screen.owner, self.evening.number):
                pieces.append(text)
                yield done

        if self._recounted != (now := (len(self._table.log), self._table.title, self.evening.number)):
            self._recounted = now
            self._reading.start(read(), "Reading the log", lambda: setattr(chat, "text", "".join(pieces)))
        return [self._reading.asked_for(), chat]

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
