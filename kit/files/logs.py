"""The log as CSV, JSON and a recap. A table's holds everything, and a seat's only what that seat may see."""

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from kit.core import BadInput, Game, Player, Roll, Ruling, listed
from kit.core.words import quoted
from kit.files.source import FileError
from kit.files.writing import Stream, csv_line, joined, markdown_text, save
from kit.table import Entry, Seat, Table
from kit.table.hosting import HOST_MOVES, StartEvening

_HEADER = ("Move", "Time (UTC)", "Seat", "What happened", "Dice", "Real dice", "Outcome", "Played by", "Undone", "Rule")


def _table(who: Table | Seat) -> Table:
    if isinstance(who, Table):
        return who
    if not isinstance(who, Seat):
        raise BadInput(f'Give a table or a seat, such as table["Alex"], not {quoted(who)}.')
    _ = who.view  # Refuses a seat whose link has been withdrawn.
    return who.table


def _entries(who: Table | Seat, evening: int | None) -> Iterator[tuple[float, Entry]]:
    """Each entry that has anything to tell, after the part of the log that has been read."""
    numbers = who.log.numbers(evening)
    return (
        (at / len(numbers), entry) for at, entry in enumerate(who.log.within(numbers), 1) if entry.lines or entry.dice
    )


def _as_played(table: Table, evening: int | None) -> tuple[Game[Any], list[Player]]:
    """The rulings and the players: as they are now, or for one evening as at its first and last moves of the game."""
    if evening is None:
        return table.game, list(table.seats)
    numbers, hosting = table.log.numbers(evening), {kind.__name__ for kind in HOST_MOVES}

    def first_of(rows: range) -> int:
        played = (each for each in (table.log[number - 1] for number in rows) if each.stands)
        return next((each.number for each in played if each.kind not in hosting), numbers.stop - 1)

    opening, closing = table.position(first_of(numbers)), table.position(first_of(numbers[::-1]))
    return closing.game, list({seat.key: seat for seat in (*opening.state.seats, *closing.state.seats)}.values())


def _faces(roll: Roll) -> str:
    return f"{len(roll.shown)}d{roll.sides}: {' '.join(map(str, roll.shown))}"


def _field_names(table: Table) -> list[str]:
    """Of the kinds of move that were made. Which those are may be a secret, and then it is every kind."""
    game = table.game
    made = None if game.has_secrets else table.kinds_played()
    kinds = (kind for kind in (*game.move_types, *HOST_MOVES) if made is None or kind.__name__ in made)
    return list(dict.fromkeys(field for kind in kinds for field in kind.__struct_encode_fields__))


def _value(value: object) -> object:
    return msgspec.json.encode(value).decode() if isinstance(value, list | dict) else value


def csv_stream(who: Table | Seat, evening: int | None = None) -> Stream:
    fields = _field_names(_table(who))
    yield 0, csv_line((*_HEADER, "move", *(f"move_{field}" for field in fields), "faces", "outcome"))
    for done, entry in _entries(who, evening):
        row = (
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
            entry.kind,
            *(_value(entry.fields.get(field)) for field in fields),
            " ".join(map(str, entry.faces)),
            entry.outcome,
        )
        yield done, csv_line(row)


def log_csv(who: Table | Seat, *, evening: int | None = None) -> str:
    """A row for each move, undone ones included and marked: first in words, then as in `log.records()`.

    >>> text = log_csv(table["Alex"])

    Given a table it holds everything, and given a seat only what that seat may know. `evening` is the number
    of one evening, counted from 1, to leave out the rest.
    """
    return joined(csv_stream(who, evening))


def json_stream(who: Table | Seat, evening: int | None = None) -> Stream:
    table = _table(who)
    game, seats = _as_played(table, evening)
    head = {
        "format": 1,
        "game": table.game.name,
        "title": table.title,
        "reader": who.name if isinstance(who, Seat) else None,
        "rulings": game,
        "seats": [{"key": seat.key, "name": seat.name, "gm": seat.gm} for seat in seats],
    }
    yield 0, msgspec.json.format(msgspec.json.encode(head), indent=2).decode().removesuffix("\n}") + ',\n  "log": ['
    comma = ""
    for done, entry in _entries(who, evening):
        told = {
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
        # A move to a line: indenting every die of a class would make the file five times the size.
        yield done, f"{comma}\n    {msgspec.json.encode(told).decode()}"
        comma = ","
    yield 1, "\n  ]\n}\n"


def log_json(who: Table | Seat, *, evening: int | None = None) -> str:
    """The game, its rulings, its seats and every move, as JSON. `who` and `evening` are as for `log_csv`.

    >>> import json
    >>> len(json.loads(log_json(table))["log"])
    1
    """
    return joined(json_stream(who, evening))


def log_markdown(who: Table | Seat, *, evening: int | None = None) -> str:
    """A recap of the moves that stand, day by day. It is for a group chat, so it holds nobody's secrets.

    >>> log_markdown(table).splitlines()[0]
    '# Reward or punish'

    `who` and `evening` are as for `log_csv`.
    """
    return joined(markdown_stream(who, evening))


def markdown_stream(who: Table | Seat, evening: int | None = None) -> Stream:
    table = _table(who)
    game, seats = _as_played(table, evening)
    players = listed(seat.name + (" (GM)" if seat.gm else "") for seat in seats)
    lines = [f"# {markdown_text(table.title)}", "", markdown_text(f"{game.title}, with {players}.")]
    if changed := [
        f"{ruling.question} {Ruling.show(getattr(game, name))}."
        for name, ruling in game.rulings().items()
        if getattr(game, name) != ruling.default and name != "show_odds"
    ]:
        lines += ["", "**House rulings.** " + markdown_text(" ".join(changed))]
    yield 0, "\n".join(lines) + "\n"
    last = None
    for done, entry in _entries(table.audience, evening):
        if entry.undone or entry.undoes is not None or not entry.lines:
            continue
        time = datetime.fromisoformat(entry.time).astimezone()
        # An evening that runs past midnight is still one evening.
        marked = entry.kind == StartEvening.__name__
        if last is None or marked or (time.date() != last.date() and (time - last).total_seconds() > 4 * 3600):
            yield done, f"\n## {time:%A} {time.day} {time:%B %Y}\n\n"
        last = time
        yield done, f"- {markdown_text(entry.text)}{' (real dice)' if entry.real_dice else ''}\n"
    if last is None:
        yield 1, "\nNothing has happened yet.\n"


def save_log(who: Table | Seat, path: str | os.PathLike[str], *, evening: int | None = None) -> Path:
    """Writes the log in the form that the path ends in: .csv, .json or .md. `who` and `evening` are as for `log_csv`.

    >>> path = save_log(table, "friday.csv")
    """
    forms = {".csv": csv_stream, ".json": json_stream, ".md": markdown_stream}
    suffix = Path(str(path)).suffix.lower()
    if suffix not in forms:
        raise FileError(f"A log's file name must end in {listed(forms, 'or')}, and {quoted(str(path))} does not.")
    return save(path, forms[suffix](who, evening))
