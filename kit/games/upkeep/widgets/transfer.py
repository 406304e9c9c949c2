"""Sheets and histories to download, and a character to bring in from another table."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from kit.core import Move, Player, listed
from kit.core.checks import as_seen
from kit.core.html import Html, h
from kit.files import file_name
from kit.games.upkeep.files.characters import Characters, sheets_csv
from kit.games.upkeep.files.ledger import history_csv
from kit.games.upkeep.rules.moves import Amend, SetSheet
from kit.games.upkeep.rules.state import State
from kit.games.upkeep.rules.words import shown
from kit.table import Join, Table
from kit.ui import Panel
from kit.ui.download import Download
from kit.ui.list_importer import ListImporter

EVERYONE = NEW_SEAT = ""
"""No seat has this key."""


def transfer(panel: Panel, view: State) -> Iterator[Any]:
    table = panel.table
    yield (
        whose := panel.select("Download for", [("Everyone", EVERYONE), *((view.name(key), key) for key in view.sheets)])
    )

    def who() -> str | None:
        return table.state.name(whose.value) if whose.value else None

    def download(label: str, what: str, make: Callable[[Table, str | None], str]) -> Download:
        def name() -> str:
            return file_name(who() or table.title, what, suffix=".csv")

        return panel.keep(label, partial(Download, panel, label, name, lambda: make(table, who())))

    yield download("Sheets and purses (CSV)", "sheets", sheets_csv), download("History (CSV)", "history", history_csv)
    if (mine := [key for key in view.sheets if key in panel.screen.playable]) or panel.is_gm:
        yield _importer(panel, view, mine)


def _importer(panel: Panel, view: State, mine: list[str]) -> ListImporter:
    player = _previewed(panel)
    places = [("As a new seat", NEW_SEAT)] if panel.is_gm else []
    places += [(f"Onto the sheet of {view.name(key)}", key) for key in mine]
    namesakes = (key for key in mine if player and as_seen(view.name(key)) == as_seen(player.name))
    likely = next(namesakes, NEW_SEAT if panel.is_gm else panel.playing)
    onto = panel.select("Bring in", places, likely, about=player and player.name)
    effect = panel.board("effect", player and _effect(view, player, onto.value))
    return panel.keep(
        "importer",
        lambda: ListImporter(
            panel,
            "a character from another table",
            lambda _: Characters(panel.game),
            lambda found: _bring_in(panel, found[0], onto.value),
            changed=lambda _: panel.refresh(),
            one=True,
            action="Bring in the character",
            controls=(onto, effect),
        ),
    )


def _previewed(panel: Panel) -> Player | None:
    """The character that is ticked in the importer."""
    with suppress(KeyError):
        if reading := panel.control("importer").reading:
            player: Player = reading.value[0]
            return player
    return None


def _effect(view: State, player: Player, key: str) -> Iterator[Html]:
    yield h("p", h("b", player.name), f": {listed(shown(*part) for part in player.details.items())}.")
    if old := view.sheets.get(key):
        lost = [
            shown(part, was) for part, new in player.details.items() if (was := getattr(old, part)) not in (new, "")
        ]
        if lost:
            yield h("p.pk-note", f"For {view.name(key)}, this replaces {listed(lost)}.")


def _bring_in(panel: Panel, player: Player, key: str) -> bool:
    parts = dict[str, Any](player.details)
    move: Move = Join(player) if key == NEW_SEAT else Amend(key, **parts) if panel.is_gm else SetSheet(**parts)
    if played := panel.play(move, by_gm=panel.is_gm, seat=key):
        panel.say(f"The sheet of {player.name} is brought in.", "good")
    return played
