"""Starting a table: names, seating, the GM and the rulings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from kit import catalogue
from kit.core import BadInput, Game, Player, Ruling
from kit.core.html import h
from kit.pages.roster_import import brought, looks_like_a_roster, roster_importer
from kit.table import Table
from kit.table.shelf import Shelf
from kit.ui import Card, Select
from kit.ui.drafts import remember
from kit.ui.rulings_form import RulingsForm

_UNPICKED = "\n"
"""No name can be this."""


def _proposed(game: Game[Any]) -> dict[str, Any]:
    """What the game proposes for a new table, bar the rulings that these rules have changed."""
    offered = {name: value for folder in catalogue.folders_of(game) for name, value in folder.about.proposed.items()}
    return {name: value for name, value in offered.items() if getattr(game, name) == game.rulings()[name].default}


class SetUp(Card):
    """Makes a saved table and hands it to `on_start`."""

    def __init__(self, game: Game[Any], shelf: Shelf, on_start: Callable[[Table], object]) -> None:
        super().__init__()
        self._shelf, self._on_start, self._game = shelf, on_start, game
        self._roster: dict[str, Player] = {}
        self._proposed = _proposed(game)
        self.rulings = RulingsForm(self, game.changed(**self._proposed))
        self._queried = ""
        self._gm_line: tuple[int, list[str]] | None = None
        """Where the name picked as the GM's stands among the lines, so that correcting it does not unpick them."""
        remember(self, "roster", lambda: to_builtins(self._roster) or None, self._restore_roster)
        self.refresh()

    def draw(self) -> Iterator[Any]:
        alone = self._game.anyone_may_join
        saved = "Every move is saved, so you can pick it up next week."
        yield self.board("heading", h("h2", "Start a table"), h("p.pk-status", saved))
        label = "Your name" if alone else "Names, one to a line, in clockwise order"
        self.names = self.text_area(label, rows=1 if alone else 6)
        self.name = self.text("Name of the table", hint=self._usual_name)
        names = list(dict.fromkeys(self._names[: self._game.most_seats]))
        self.gm = self._gm_choice(names)
        details = self.board("brought", brought([self._roster.get(name) or Player(name) for name in names]))
        yield self.split(self.column(self.names, details), self.column(self.name, not alone and self.gm))
        importer = partial(roster_importer, self, self.rulings.read, self.load_roster)
        self.roster = self.fold("Bring a roster", lambda: self.keep("roster", importer))
        yield not alone and self.roster
        rulings = self.fold("Rulings", self._rulings)
        if self._proposed:
            # In plain sight, since the rulings are folded away.
            asked, typed = self._game.rulings(), self.rulings.changes
            said = [
                (asked[name].question, " ", h("b", typed.get(name, Ruling.show(value))), ". ")
                for name, value in self._proposed.items()
            ]
            yield self.board("proposal", h("p.pk-muted", said, "Change that under Rulings."))
        yield rulings
        yield self.button("Start the table", self._start, "primary", cls="pk-move")

    def _rulings(self) -> Iterator[Any]:
        yield self.rulings.draw()
        yield self.rulings.file_fold("Load a rulings file", self._load_rulings, "Use these rulings")

    @property
    def _usual_name(self) -> str:
        today = date.today()
        return f"{today:%A} {today.day} {today:%B}"

    @property
    def _lines(self) -> list[str]:
        return [" ".join(line.split()) for line in self.names.value.split("\n")]

    @property
    def _names(self) -> list[str]:
        return list(filter(None, self._lines))

    def _gm_picked(self, change: Any) -> None:
        if not self._drawing and change.new != _UNPICKED:
            self._gm_line = (self._lines.index(change.new), self._lines) if change.new else None

    def _follow_gm(self) -> str | None:
        """The picked name as it now reads. Blank if it has gone, and None if none was picked."""
        if self._gm_line is None:
            return None
        (at, before), lines = self._gm_line, self._lines
        corrected = len(lines) == len(before) and lines[:at] + lines[at + 1 :] == before[:at] + before[at + 1 :]
        if not corrected:
            if not before[at] or before[at] not in lines:
                return ""
            at = lines.index(before[at])
        self._gm_line = at, lines
        return lines[at]

    def _gm_choice(self, names: list[str]) -> Select:
        def make() -> Select:
            (choice := Select("GM")).observe(self._gm_picked, "value")
            return choice

        options = [] if self._game.needs_gm and names else [("Whoever has this screen", "")]
        options += [(name, name) for name in names]
        if (picked := self._follow_gm()) is not None and picked not in names:
            picked, options = _UNPICKED, [("Pick again…", _UNPICKED), *options]
        choice = self.keep("GM", make)
        choice.offer(options, picked or options[0][1])
        choice.entered = picked not in (None, _UNPICKED)
        return choice

    def load_roster(self, players: Sequence[Player]) -> None:
        """Fills in the names and the GM, and keeps what else the roster said of each."""
        self._roster = {player.name: replace(player, gm=False) for player in players}
        names = [player.name for player in players]
        self._gm_line = next(((at, names) for at, player in enumerate(players) if player.gm), None)
        self._queried = "\n".join(names)
        self.names.enter(self._queried)
        self.roster.is_open = False

    def _restore_roster(self, kept: object) -> None:
        with suppress(ValidationError):
            self._roster, self._queried = convert(kept, dict[str, Player]), self.names.value
            self.refresh()

    def _load_rulings(self, game: Game[Any]) -> None:
        self.rulings.enter(game)
        self.control("Load a rulings file").is_open = False

    def _start(self) -> None:
        for fold, what in (("Bring a roster", "roster"), ("Load a rulings file", "rulings file")):
            with suppress(KeyError):
                if self.control(fold).is_open and self.control(what).reading:
                    raise BadInput(f"The {what} is only a preview so far: use it or cancel it first.")
        if not self._names:
            raise BadInput("Type at least one name.")
        if self.gm.value == _UNPICKED:
            raise BadInput("The name that you picked as the GM's has left the list: pick the GM again.")
        typed = self.names.value
        if (
            typed != self._queried
            and not self._game.anyone_may_join
            and looks_like_a_roster(typed, self._names, self._game)
        ):
            self._queried, self.roster.is_open = typed, True
            self.control("roster").offer(typed)
            raise BadInput("That looks like a roster: check it above, or go on without it to take each line as a name.")
        players: list[str | Player] = [self._roster.get(name, name) for name in self._names]
        title = self.name.value.strip() or self._usual_name
        self._on_start(self._shelf.start(self.rulings.read(), players, gm=self.gm.value or None, title=title))
