"""The log as CSV, JSON and a recap. A table's holds everything, and a seat's only what that seat may see."""

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec

from kit.core import BadInput, Roll, Ruling, listed
from kit.core.words import quoted
from kit.files.source import FileError
from kit.files.writing import csv_text, markdown_text, save
from kit.table import Entry, Seat, Table

_HEADER = ("Move", "Time (UTC)", "Seat", "What happened", "Dice", "Real dice", "Outcome", "Played by", "Undone", "Rule")


def _table(who: Table | Seat) -> Table:
    if isinstance(who, Table):
        return who
    if not isinstance(who, Seat):
        raise BadInput(f'Give a table or a seat, such as table["Alex"], not {quoted(who)}.')
    _ = who.view  # Refuses a seat whose link has been withdrawn.
    return who.table


def _entries(who: Table | Seat) -> Iterator[Entry]:
    return (entry for entry in who.log if entry.lines)


def _faces(roll: Roll) -> str:
    return f"{len(roll.shown)}d{roll.sides}: {' '.join(map(str, roll.shown))}"


def log_csv(who: Table | Seat) -> str:
    """One row for each move, undone ones included and marked."""
    _table(who)
    rows = (
        (
            entry.number,
            entry.time[:19].replace("T", " "),
            entry.name,
            entry.text,
            " / ".join(map(_faces, entry.dice)),
            entry.real_dice if entry.dice else None,
            entry.outcome,
            entry.helper,
            entry.undone,
            " ".join(dict.fromkeys(line.rule for line in entry.lines if line.rule)),
        )
        for entry in _entries(who)
    )
    return csv_text(_HEADER, rows)


def log_json(who: Table | Seat) -> str:
    """The game, its rulings now, its seats and every move. Each move has the same fields."""
    table = _table(who)
    document = {
        "format": 1,
        "game": table.game.name,
        "title": table.title,
        "reader": who.name if isinstance(who, Seat) else None,
        "rulings": table.game,
        "seats": [{"key": seat.key, "name": seat.name, "gm": seat.gm} for seat in table.seats],
        "log": [
            {
                "number": entry.number,
                "time": entry.time,
                "seat": entry.seat,
                "name": entry.name,
                "lines": [{"text": line.text, "rule": line.rule, "to": line.to} for line in entry.lines],
                "dice": [{"sides": roll.sides, "faces": roll.shown, "label": roll.label} for roll in entry.dice],
                "real_dice": entry.real_dice,
                "outcome": entry.outcome,
                "played_by": entry.helper or None,
                "undoes": entry.undoes,
                "undone": entry.undone,
            }
            for entry in _entries(who)
        ],
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n"


def log_markdown(who: Table | Seat) -> str:
    """A recap of the moves that stand, day by day. It is for a group chat, so it holds nobody's secrets."""
    table = _table(who)
    game = table.game
    players = listed(seat.name + " (GM)" * seat.gm for seat in table.seats)
    lines = [f"# {markdown_text(table.title)}", "", markdown_text(f"{game.title}, with {players}.")]
    if changed := [
        f"{ruling.question} {Ruling.show(getattr(game, name))}."
        for name, ruling in game.rulings().items()
        if getattr(game, name) != ruling.default and name != "show_odds"
    ]:
        lines += ["", "**House rulings.** " + markdown_text(" ".join(changed))]
    last = None
    for entry in _entries(table.audience):
        if entry.undone or entry.undoes is not None:
            continue
        time = datetime.fromisoformat(entry.time).astimezone()
        # An evening that runs past midnight is still one evening.
        if last is None or (time.date() != last.date() and (time - last).total_seconds() > 4 * 3600):
            lines += ["", f"## {time:%A} {time.day} {time:%B %Y}", ""]
        last = time
        lines.append(f"- {markdown_text(entry.text)}" + " (real dice)" * entry.real_dice)
    if last is None:
        lines += ["", "Nothing has happened yet."]
    return "\n".join(lines) + "\n"


def save_log(who: Table | Seat, path: str | os.PathLike[str]) -> Path:
    """Writes the log in the form that the path ends in: .csv, .json or .md."""
    forms = {".csv": log_csv, ".json": log_json, ".md": log_markdown}
    suffix = Path(str(path)).suffix.lower()
    if suffix not in forms:
        raise FileError(f"A log's file name must end in {listed(forms, 'or')}, and {quoted(str(path))} does not.")
    return save(path, forms[suffix](who))
