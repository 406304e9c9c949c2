"""The user's notebooks and games, with the modules that they import and the files that they read."""

import ast
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from kit import catalogue
from kit.core import BadInput
from kit.pages.notebooks import OWN, Page, game_page, users_page

_CODE = (".py", ".css", ".js")
_NEVER_READ = (".table", ".table-journal", ".key", ".py", ".pyc", ".ipynb")
"""A table and the host's key are secrets. Code is published only if it is imported."""
MOST_BESIDE = 5000


def _imports(source: str | bytes, file: str) -> Iterator[tuple[str, bool]]:
    """Each top-level module that the code imports, even inside a function, and whether it can do without."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        line = (getattr(error, "text", "") or "").strip()
        raise BadInput(f"{file} has a line that is not plain Python, and cannot run in a browser: {line}") from None
    tried = {
        id(each)
        for node in ast.walk(tree)
        if isinstance(node, ast.Try)
        for part in node.body
        for each in ast.walk(part)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.name.partition(".")[0], id(node) in tried) for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], id(node) in tried


def runnable(page: Page) -> list[dict[str, Any]]:
    """The cells that a page runs, each with its place among all the cells, counted from 1."""
    tagged = ((number, cell, cell["metadata"].get("tags", ())) for number, cell in enumerate(page.cells(), 1))
    return [
        {"number": number, "source": cell["source"], "may_raise": "raises-exception" in tags}
        for number, cell, tags in tagged
        if cell["cell_type"] == "code" and "skip-execution" not in tags
    ]


class Own:
    """`files` is what goes into the site, by name. Nothing else in the notebooks' folders is published."""

    def __init__(self, given: Sequence[Path]) -> None:
        self.pages: list[Page] = []
        self.files: dict[str, bytes] = {}
        self.imports: list[tuple[str, str]] = []
        """Each file, with a module from elsewhere that it needs."""
        self.folders: dict[str, Path] = {}
        """Each page's, by route."""
        for path in dict.fromkeys(path.expanduser().resolve() for path in given):
            if not path.exists():
                raise BadInput(f"There is no {path}.")
            games = list(catalogue.games_under(path))
            notebooks = [here / name for here, names in catalogue.served(path) for name in names]
            notebooks = [each for each in notebooks if each.suffix == ".ipynb"]
            if not (games or notebooks):
                raise BadInput(f"{path} is not a notebook or a game, and holds none.")
            for game in games:
                assert game.path
                self._follow(f"import {game.name}", game.name, game.path.parent)
                self.pages.append(page := game_page(game.name))
                self.folders[page.route] = game.path.parent
            for notebook in notebooks:
                self._add_notebook(notebook)

    def _add_notebook(self, path: Path) -> None:
        cells = (page := users_page(OWN + path.name, path)).cells()
        self.pages.append(page)
        self.folders[page.route] = path.parent
        bare = [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells]
        self._add(path.name, json.dumps({"cells": bare}).encode())
        for cell in runnable(page):
            self._follow(cell["source"], path.name, path.parent)

    def readable(self, route: str) -> dict[str, Path]:
        """The files that a notebook may read, by name, each with where it really is within its folder."""
        found, folder = {}, self.folders[route]
        for where, folders, names in os.walk(folder):
            if {"pyvenv.cfg", "playkit-site.json"} & set(names):
                folders.clear()
                continue
            folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
            for path in (Path(where, name) for name in names):
                real = path.resolve()
                hidden = any(it.name[0] == "." or it.name.lower().endswith(_NEVER_READ) for it in (path, real))
                if not hidden and real.is_file() and real.is_relative_to(folder):
                    found[path.relative_to(folder).as_posix()] = real.relative_to(folder)
            if len(found) > MOST_BESIDE:
                break
        return found

    def add_read(self, route: str, name: str) -> None:
        self._add(name, (self.folders[route] / name).read_bytes())

    def _add(self, name: str, data: bytes) -> bool:
        if is_new := name not in self.files:
            self.files[name] = data
        elif self.files[name] != data:
            raise BadInput(f"Two different files are called {name}: rename one, or publish them as two sites.")
        return is_new

    def _follow(self, source: str | bytes, file: str, folder: Path) -> None:
        for name, optional in _imports(source, file):
            found = [path for path in [folder / f"{name}.py"] if path.is_file()]
            if not found and name != "kit" and any((folder / name).glob("*.py")):
                found = [path for path in sorted((folder / name).rglob("*")) if path.suffix in _CODE]
            if not (found or optional):
                self.imports.append((file, name))
            for path in found:
                inner = path.relative_to(folder)
                hidden = any(part.startswith((".", "test_", "conftest")) for part in inner.parts)
                if hidden or not path.resolve().is_relative_to(folder):
                    continue
                if self._add(inner.as_posix(), data := path.read_bytes()) and path.suffix == ".py":
                    self._follow(data, inner.as_posix(), folder)
