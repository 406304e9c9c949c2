"""Starting a table: names, seating, the GM and the rulings."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from kit.core import BadInput, Game, Player
from kit.core.html import h
from kit.pages.bring import brought, looks_like_a_roster, roster_importer, rulings_importer
from kit.table import Table
from kit.table.shelf import Shelf
from kit.ui import Board, Column, Component, Fold, Select, Split, Text, TextArea, show
from kit.ui.rulings_form import RulingsForm


class SetUp(Component):
    """Makes a saved table and hands it to `on_start`."""

    def __init__(self, game: Game[Any], shelf: Shelf, on_start: Callable[[Table], object]) -> None:
        super().__init__()
        self._shelf, self._on_start, self._game = shelf, on_start, game
        self._roster: dict[str, Player] = {}
        self.name = Text("Name of the table", hint=self._usual_name)
        label = "Your name" if game.open_door else "Names, one to a line, in clockwise order"
        self.names = TextArea(label, rows=1 if game.open_door else 6)
        self.gm = Select("GM")
        self.rulings = RulingsForm(game)
        self._brought, self._queried = Board(), ""
        self.roster = Fold("Bring a roster", lambda: roster_importer(self, self.rulings.read, self.load_roster))
        self.rulings_file = Fold(
            "Load a rulings file",
            lambda: rulings_importer(self, self.rulings.read, self._load_rulings, "Use these rulings"),
        )
        self.start = self.button("Start the table", self._start, "primary")
        self.start.add_class("pk-move")
        self.names.observe(lambda _: self._offer_gms(), "value")
        self._offer_gms()
        show(self.gm, not game.open_door)
        show(self.roster, not game.open_door)
        self.fill(
            Board(h("h2", "Start a table"), h("p.pk-status", "Every move is saved, so you can pick it up next week.")),
            Split(Column(self.names, self._brought), Column(self.name, self.gm)),
            self.roster,
            Fold("Rulings", Column(self.rulings, self.rulings_file)),
            Column(self.start),
        )

    @property
    def _usual_name(self) -> str:
        today = date.today()
        return f"{today:%A} {today.day} {today:%B}"

    @property
    def _names(self) -> list[str]:
        return [" ".join(line.split()) for line in self.names.value.splitlines() if line.strip()]

    def _offer_gms(self) -> None:
        names = list(dict.fromkeys(self._names[: self._game.most_seats]))
        nobody = [] if self._game.needs_gm and names else [("Whoever has this screen", "")]
        self.gm.offer([*nobody, *((name, name) for name in names)])
        self._brought.draw(brought([self._roster.get(name) or Player(name) for name in names]))

    def load_roster(self, players: Sequence[Player]) -> None:
        """Fills in the names and the GM, and keeps what else the roster said of each."""
        self._roster = {player.name: replace(player, gm=False) for player in players}
        self.names.value = "\n".join(player.name for player in players)
        self._queried = self.names.value
        self._offer_gms()
        self.gm.offer(self.gm.options, next((player.name for player in players if player.gm), self.gm.options[0][1]))
        self.roster.is_open = False

    def _load_rulings(self, game: Game[Any]) -> None:
        self.rulings.load(game)
        self.rulings_file.is_open = False

    def _start(self) -> None:
        for fold, what in ((self.roster, "roster"), (self.rulings_file, "rulings file")):
            if fold.is_open and fold.content.reading:
                raise BadInput(f"The {what} is only a preview so far: use it or cancel it first.")
        if not self._names:
            raise BadInput("Type at least one name.")
        typed = self.names.value
        if typed != self._queried and not self._game.open_door and looks_like_a_roster(typed, self._names):
            self._queried, self.roster.is_open = typed, True
            self.roster.content.offer(typed)
            raise BadInput("That looks like a roster: check it above, or go on without it to take each line as a name.")
        players: list[str | Player] = [self._roster.get(name, name) for name in self._names]
        title = self.name.value.strip() or self._usual_name
        self._on_start(self._shelf.start(self.rulings.read(), players, gm=self.gm.value or None, title=title))
