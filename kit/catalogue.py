"""Finds the games: the kit's, those installed, and those in the folder being served.

A game is one package. Nothing is imported until it is asked for, and then only that part. A save holds a game's name,
which is matched against the games found here, so a save can never choose what is imported.
"""

import ast
import importlib
import importlib.util
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple, cast

import kit.core
import kit.games
from kit.core import BadInput, Game
from kit.core.game import lineage

ENTRY_POINT = "playkit.games"
SOURCE = "PLAYKIT_SOURCE"
"""The variable that holds the folder or notebook given to `playkit serve`."""
_DEEPEST = 3


class About(NamedTuple):
    """What a game's `about.py` says of it, as `ABOUT`. Its title is its `Game.title`.

    >>> ABOUT = About("Roll as often as you dare.", components={"Play": "PigTable"})

    `blurb` and `emblem` make its card on the home page, which is in `order`. `components` names the classes in its
    `widgets`, by tab. `columns` are the `kit.files.Column`s of a roster that its `start` reads from `Player.details`.
    `variant` holds the rulings that the lab first compares with the usual ones, and `trial` names the lab's tabs if not
    all of them. `showcase` marks the one game that a general component shows when it is given none.
    `proposed` holds the rulings that the set-up page starts with, where they are not the defaults.
    """

    blurb: str = ""
    components: Mapping[str, str] = {}
    emblem: object = None
    columns: tuple[Any, ...] = ()
    variant: Mapping[str, Any] = {}
    trial: tuple[str, ...] = ()
    order: int = 100
    showcase: bool = False
    proposed: Mapping[str, Any] = {}


_IN_ONE_FILE = {
    "about": ("ABOUT",),
    "bots": ("POLICIES", "in_company"),
    "examples": ("SCENE", "EXAMPLES", "sample"),
    "questions": ("QUESTIONS",),
    "report": ("Reader",),
}
"""A game with no file for one of these parts may give its names beside its rules."""


class Folder(NamedTuple):
    """One game's package or module. `path` is given for one in the folder being served, which Python could not find
    alone, and `kind` for one that was found from its class."""

    name: str
    package: str
    path: Path | None = None
    kind: type[Game[Any]] | None = None

    def _load(self) -> ModuleType:
        loaded = sys.modules.get(self.package)
        if self.path is None:
            return loaded or importlib.import_module(self.package)
        file = self.path if self.path.suffix == ".py" else self.path / "__init__.py"
        if (found := importlib.util.find_spec(self.package)) and Path(found.origin or "").resolve() != file:
            raise BadInput(f"Python already has a module called {self.package}: give the game's folder another name.")
        if loaded is None:
            spec: Any = importlib.util.spec_from_file_location(self.package, file)
            loaded = sys.modules[self.package] = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(loaded)
            except BaseException:
                del sys.modules[self.package]
                raise
        return loaded

    def part(self, name: str) -> Any:
        """One of its modules, such as "bots", or None if it has none."""
        top, module = self._load(), f"{self.package}.{name}"
        if hasattr(top, "__path__") and importlib.util.find_spec(module):
            return importlib.import_module(module)
        if self.package == "__main__":
            # A notebook's other variables are no part of its game.
            names = {"bots": "POLICIES", "examples": "SCENE"}
            return SimpleNamespace(**{it: vars(top)[it]}) if (it := names.get(name, "")) in vars(top) else None
        beside = {each: vars(top)[each] for each in _IN_ONE_FILE.get(name, ()) if each in vars(top)}
        return SimpleNamespace(**beside) if beside else top if name == "widgets" and "ABOUT" in vars(top) else None

    @property
    def game(self) -> type[Game[Any]]:
        """The class that it calls `Game`, or else the one game that it defines."""
        if self.kind:
            return self.kind
        held = vars(self._load())
        games = [it for it in held.values() if isinstance(it, type) and issubclass(it, Game) and hasattr(it, "name")]
        if held.get("Game") in games:
            return cast("type[Game[Any]]", held["Game"])
        if len(own := {it for it in games if len(lineage(it)) == 1 and _is_in(it, self.package)}) != 1:
            raise BadInput(f"The __init__.py of {self.name} must import the game's class as Game.")
        return own.pop()

    @property
    def about(self) -> About:
        return getattr(self.part("about"), "ABOUT", About())

    @property
    def components(self) -> dict[str, Any]:
        """Its components' classes, by tab."""
        return {tab: getattr(self.part("widgets"), name) for tab, name in self.about.components.items()}


# A class is saved and served as a game is, and is not listed among them.
_CLASSROOM = Folder("classroom", "kit.teaching.classroom")


def served_folder() -> Path | None:
    """The folder that the host gave, or that holds the file that they gave."""
    if not (given := os.environ.get(SOURCE)):
        return None
    return Path(given).parent if Path(given).is_file() else Path(given)


def served(path: Path | None = None) -> Iterator[tuple[Path, list[str]]]:
    """Each folder under `path`, or the path that the host gave, with the names of its files. No link leads out."""
    if not (given := path or os.environ.get(SOURCE)):
        return
    if (top := Path(given)).is_file():
        yield top.parent, [top.name]
    for where, folders, files in os.walk(top):
        here = Path(where)
        if "pyvenv.cfg" in files or len(here.relative_to(top).parts) >= _DEEPEST:
            folders.clear()
        folders[:] = sorted(name for name in folders if name[0] not in "._" and name != "node_modules")
        yield here, sorted(name for name in files if name[0] != "." and (here / name).resolve().is_relative_to(top))


@cache
def _installed() -> list[Folder]:
    from importlib.metadata import entry_points

    return [Folder(each.name, each.module) for each in entry_points(group=ENTRY_POINT)]


@cache
def own() -> list[Folder]:
    """The kit's own games."""
    found = pkgutil.iter_modules(kit.games.__path__)
    return [Folder(each.name, f"kit.games.{each.name}") for each in found if each.ispkg and each.name[0] != "_"]


def _has_a_game(file: Path) -> bool:
    try:
        return _sets_a_state_type(file, file.stat().st_mtime_ns)
    except OSError:
        return False


@lru_cache(maxsize=4096)
def _sets_a_state_type(file: Path, _stamp: int) -> bool:
    """As every game's class does."""
    if b"state_type" not in (source := file.read_bytes()):
        return False
    try:
        classes = (node for node in ast.parse(source).body if isinstance(node, ast.ClassDef))
    except (SyntaxError, ValueError):
        return True  # Its card then says what is wrong.
    names = (node for each in classes for line in each.body for node in ast.walk(line) if isinstance(node, ast.Name))
    return any(node.id == "state_type" and isinstance(node.ctx, ast.Store) for node in names)


def games_under(path: Path | None = None) -> Iterator[Folder]:
    """As for `served`. None of them is imported."""
    found: list[Path] = []
    for here, files in served(path):
        if any(folder in here.parents for folder in found):
            continue
        modules = [here / name for name in files if name.endswith(".py") and not name.startswith("test_")]
        if "__init__.py" not in files:
            yield from (Folder(it.stem, it.stem, it) for it in modules if it.stem.isidentifier() and _has_a_game(it))
        elif here.name.isidentifier() and ("about.py" in files or any(map(_has_a_game, modules))):
            found.append(here)
            yield Folder(here.name, here.name, here)


def added() -> list[Folder]:
    """The games in the folder being served, then those installed. None of them is imported."""
    found: dict[str, Folder] = {}
    for folder in (*games_under(), *_installed()):
        found.setdefault(folder.name, folder)
    kits = {folder.name for folder in (*own(), _CLASSROOM)}
    return [folder for folder in found.values() if folder.name not in kits]


def fault(folder: Folder, use: Callable[[Folder], object] | None = None) -> Exception | None:
    """Why a game cannot be loaded, or put to this `use`, if it cannot. One broken game must not take the others too."""
    try:
        _ = folder.game.name, folder.game.title, folder.about, use and use(folder)
    except Exception as error:
        return error
    return None


def games(use: Callable[[Folder], object] | None = None) -> list[Folder]:
    """Every game that loads and can be put to this `use`, in the home page's order."""
    found = (*own(), *(folder for folder in added() if not fault(folder, use)))
    return sorted(found, key=lambda folder: folder.about.order)


def showcase() -> Folder:
    return next(folder for folder in own() if folder.about.showcase)


def named(name: str) -> Folder | None:
    """The game whose saves hold this name."""
    for folder in (*own(), _CLASSROOM):
        if folder.name == name:
            return folder
    likeliest_first = sorted(added(), key=lambda folder: folder.name != name)
    return next((folder for folder in likeliest_first if not fault(folder) and folder.game.name == name), None)


def _is_in(kind: type, package: str) -> bool:
    return f"{kind.__module__}.".startswith(f"{package}.")


def _home_of(kind: type[Game[Any]]) -> Folder | None:
    """Where a class that is already imported came from: the outermost package that offers it."""
    parts = kind.__module__.split(".")
    for package in (".".join(parts[:end]) for end in range(1, len(parts) + 1)):
        held = vars(sys.modules[package]) if package in sys.modules else {}
        is_offered = held.get("Game") is kind and package != "__main__"
        if is_offered or (len(lineage(kind)) == 1 and any(each is kind for each in held.values())):
            return Folder(kind.name, package, kind=kind)
    return None


def _classes(base: Any = Game) -> Iterator[Any]:
    """Every game that has been defined, newest first."""
    for kind in reversed(base.__subclasses__()):
        yield from (*([kind] if hasattr(kind, "name") else []), *_classes(kind))


def imported(name: str) -> Folder | None:
    """A game that a program has imported or defined, by its own name or its package's."""
    return next(filter(None, (_home_of(it) for it in _classes() if it.name == name or _is_in(it, name))), None)


def folders_of(game: Game[Any]) -> list[Folder]:
    """The game's own folder, then those of the games whose rules it changes."""
    found = ((kind, named(kind.name)) for kind in lineage(type(game)))
    folders = (folder if folder and folder.game is kind else _home_of(kind) for kind, folder in found)
    return [folder for folder in folders if folder]


def with_imports(code: str) -> str:
    """A line of Python, after the imports that it needs. What a notebook defined is there already."""
    lines = []
    for name in dict.fromkeys(re.findall(r"(?<![\w.\"'])([A-Za-z_]\w*)(?=[.(])", code)):
        kind = next((each for each in _classes() if each.__name__ == name != "Game"), None)
        if name == "lab":
            lines.append("from kit import lab")
        elif name in kit.core.__all__:
            lines.append(f"from kit.core import {name}")
        elif kind:
            lines += [] if kind.__module__ == "__main__" else [f"from {kind.__module__} import {name}"]
        elif (folder := named(name) or imported(name)) and folder.package != "__main__":
            outer, _, own = folder.package.rpartition(".")
            lines.append(f"{f'from {outer} ' if outer else ''}import {own}{'' if own == name else f' as {name}'}")
    return "\n".join([*lines, code])


def part_of(game: Game[Any], name: str) -> Any:
    """A module of the game's, or of the nearest game whose rules it changes. None if they have none."""
    return next(filter(None, (folder.part(name) for folder in folders_of(game))), None)
