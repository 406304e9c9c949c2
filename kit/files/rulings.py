"""A set of rulings as a small text file: one `name = value` to a line."""

import re
import textwrap
from contextlib import suppress
from typing import Any

import msgspec

from kit import catalogue
from kit.core import BadInput, Game, Ruling, listed
from kit.core.words import quoted, suggest
from kit.files.cells import folded
from kit.files.source import FileError, Reading, Source, read_text, warned

MOST_RULINGS_BYTES = 100_000

_SETTING = re.compile(r"([^=:]{1,80})[=:](.*)")
_PASSED_OVER = re.compile(r"$|[#;]|//|```|---|\[[\w .]*\]$")


def rulings_text(game: Game[Any]) -> str:
    """The text of a rulings file: every ruling of `game`, each under its question and what it can be.

    >>> path = save("house.txt", rulings_text(table.game))
    """
    if not isinstance(game, Game):
        raise BadInput(f"Give a game, such as table.game, not {quoted(game)}.")
    lines = [f"# Rulings for {game.title}. Edit the values; a line that you delete takes its default."]
    lines.append(f"game = {game.name}")
    for name, ruling in game.rulings().items():
        about = f"{ruling.question} It can be {ruling.allowed}. The default is {_written(ruling, ruling.default)}."
        lines += ["", *textwrap.wrap(about, 100, initial_indent="# ", subsequent_indent="# ")]
        lines.append(f"{name} = {_written(ruling, getattr(game, name))}")
    return "\n".join(lines) + "\n"


def _written(ruling: Ruling, value: Any) -> str:
    """As a person would write it, or as JSON where that would not read back the same."""
    shown = Ruling.show(value)
    with suppress(BadInput):
        if shown and shown.isprintable() and _read(ruling, shown) == value:
            return shown
    return msgspec.json.encode(value).decode()


def _read(ruling: Ruling, written: str) -> Any:
    if written.startswith(("[", "{", '"')):
        with suppress(msgspec.MsgspecError, RecursionError):
            return msgspec.json.decode(written, type=ruling.type)
    return ruling.read(_bare(written))


def _bare(written: str) -> str:
    """A value without its comment, or the quotes or brackets round it."""
    return re.split(r"\s[#;]", written, maxsplit=1)[0].strip().strip("\"'“”‘’[]").strip()


def read_rulings(source: Source, game: Game[Any] | type[Game[Any]] | None = None) -> Any:
    """The game that a rulings file describes.

    >>> read_rulings("game = tqb\\npunish_limit = 5").punish_limit
    5

    `source` is a path, bytes or pasted text. Give `game` to refuse any other game's file, or to read the rulings of
    rules of your own.
    """
    return warned(preview_rulings(source, game))


def preview_rulings(source: Source, game: Game[Any] | type[Game[Any]] | None = None) -> Reading[Any]:
    """As `read_rulings`, with a note of the rulings that the file leaves at their defaults.

    >>> game, notes = preview_rulings("game = tqb\\npunish_limit = 5")
    """
    text, notes = read_text(source, MOST_RULINGS_BYTES)
    settings = _settings(text)
    kind = _game(settings.pop("game", None), game)
    known = {folded(name): ruling for name, ruling in kind.rulings().items()}
    values = {}
    for key, (line, name, written) in settings.items():
        if key not in known:
            raise FileError(f"Line {line}: {kind.title} has no ruling {quoted(name)}{suggest(name, kind.rulings())}")
        try:
            values[known[key].name] = _read(known[key], written)
        except BadInput as refusal:
            raise FileError(f"Line {line}: {refusal}") from None
    try:
        ruled = kind(**values)
    except BadInput as refusal:
        raise FileError(str(refusal)) from None
    if unsaid := [name for name in kind.rulings() if name not in values]:
        notes += (f"Not in the file, and so at the default: {listed(unsaid)}.",)
    return Reading(ruled, notes)


def _settings(text: str) -> dict[str, tuple[int, str, str]]:
    """Each setting's line, name and value, by its folded name."""
    found: dict[str, tuple[int, str, str]] = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if _PASSED_OVER.match(line):
            continue
        if not (setting := _SETTING.fullmatch(line)):
            raise FileError(f"Line {number}, {quoted(line)}, is not a ruling: write each as name = value.")
        name, written = setting[1].strip(), setting[2].strip()
        if not written or written.startswith("#"):
            raise FileError(f"Line {number} gives no value for {quoted(name)}: add one, or delete the line.")
        if folded(name) in found:
            raise FileError(f"Line {number} sets {quoted(name)} again, after line {found[folded(name)][0]}: keep one.")
        found[folded(name)] = number, name, written
    if not found:
        raise FileError("There are no rulings in that: write each as name = value.")
    return found


def _game(said: tuple[int, str, str] | None, given: object) -> type[Game[Any]]:
    kind = given if given is None or isinstance(given, type) else type(given)
    if kind is not None and not (issubclass(kind, Game) and hasattr(kind, "name")):
        raise BadInput(f"game= must be a game or its class, not {quoted(given)}.")
    if said is None:
        if kind is None:
            raise FileError("The rulings do not say which game they are for: add a line that starts with game =.")
        return kind
    line, name = said[0], _bare(said[2])
    if kind is not None and folded(name) in (folded(kind.name), folded(kind.title)):
        return kind
    named = folder.game if (folder := catalogue.named(name.lower())) else None
    if kind is not None:
        raise FileError(
            f"Line {line}: these rulings are for {quoted(named.title if named else name)}, not {quoted(kind.title)}."
        )
    if named is None:
        raise FileError(f"Line {line}: the kit has no game {quoted(name)}; for rules of your own, give game=.")
    return named
