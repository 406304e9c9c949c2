"""Sheets as a roster, which carries characters to another table."""

from msgspec.structs import asdict

from kit.core import BadInput, Player
from kit.files import File, roster_csv
from kit.files.grid import Grid, Shape
from kit.files.roster import Roster
from kit.files.rows import Found
from kit.games.upkeep.rules.game import Game, at_next_turn
from kit.games.upkeep.rules.sheets import first_sheet, nearest_die, roster_parts
from kit.games.upkeep.rules.state import State
from kit.games.upkeep.rules.words import PARTS
from kit.table import Table


def characters(table: Table, who: str | None) -> list[str]:
    """The key of the character called `who`, or with None of every character."""
    if not isinstance(table, Table) or not isinstance(state := table.state, State):
        raise BadInput("Give a table of Upkeep, such as upkeep.sample().")
    keys = [key for key in (state.keys if who is None else [table[who].key or ""]) if state.character(key)]
    if not keys:
        raise BadInput("The GM has no character here.")
    return keys


def sheets_csv(table: Table, who: str | None = None) -> str:
    """Every character's sheet and purse as CSV, or only that of `who`. It is a roster, so it can start a table.

    >>> upkeep.sheets_csv(upkeep.sample(), "Sefa").splitlines()[0]
    'Name,GM,Level,Purse,Ante,Goal,Goal die,Temptation,Temptation die'

    A character who has rolled is given as they will start the next turn.
    """
    keys, state = characters(table, who), at_next_turn(table.game, table.state)
    players = []
    for key in keys:
        parts = asdict(state.character(key))  # type: ignore[arg-type]
        for interest in ("goal", "temptation"):
            # A roster reads "Roll a d20" as an Interest and its die, unless the true die comes after it.
            if parts[interest][-2:].rstrip(")%")[-1:].isdigit():
                parts[interest] += f" (d{parts[f'{interest}_die']})"
        players.append(Player(state.name(key), details=parts))
    return roster_csv(players)


class Characters(Roster):
    """The characters of a roster, fitted to these rules, with a note of each change."""

    noun = "character"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game

    def grids(self, file: File, shape: Shape | None = None, sheet: str = "") -> list[Grid]:
        (grid,) = super().grids(file, shape, sheet)
        grid.columns = [each for each in self.columns if each.key in (*self.naming, *PARTS)]
        grid.meanings = {place: key for place, key in grid.meanings.items() if key in (*self.naming, *PARTS)}
        return [grid]

    def fitted(self, player: Player, found: Found) -> Player:
        game, name, parts = self._game, player.name, roster_parts(player.details)
        for part in ("goal_die", "temptation_die"):
            if part in parts and (die := nearest_die(int(parts[part]), game.dice)) != parts[part]:
                found.notes.append(
                    f"This table has no d{parts[part]}, so the {PARTS[part]} of {name} becomes a d{die}."
                )
                parts[part] = die
        sheet = first_sheet(parts, name, game.dice, game.starting_die)
        if "temptation" in parts and "goal" not in parts:
            found.notes.append(f"{name} has no Goal yet, and starts with {sheet.goal}: change it under Edit the sheet.")
            parts["goal"] = sheet.goal
        if not parts:
            raise BadInput("an Upkeep character needs a Level, Purse, Ante, Goal or Temptation.")
        return Player(name, details={part: parts[part] for part in PARTS if part in parts})
