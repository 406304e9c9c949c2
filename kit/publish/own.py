"""The user's notebooks, and the modules beside them that they import."""

import ast
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from kit.core import BadInput
from kit.pages.notebooks import OWN, Page, users_page

_ASSETS = (".py", ".css", ".js", ".json", ".csv", ".txt", ".svg")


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


class Own:
    """`files` is what goes into the site, by name. Nothing else in the notebooks' folders is published."""

    def __init__(self, notebooks: Sequence[Path]) -> None:
        self.pages: list[Page] = []
        self.files: dict[str, bytes] = {}
        self.imports: list[tuple[str, str]] = []
        """Each file, with a module from elsewhere that it needs."""
        for path in dict.fromkeys(path.expanduser().resolve() for path in notebooks):
            if path.suffix != ".ipynb" or not path.is_file():
                raise BadInput(f"{path} is not a notebook." if path.exists() else f"There is no {path}.")
            cells = (page := users_page(OWN + path.name, path)).cells()
            self.pages.append(page)
            self._add(path.name, json.dumps({"cells": cells}).encode())
            for cell in cells:
                if cell["cell_type"] == "code":
                    self._follow(cell["source"], path.name, path.parent)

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
                found = [path for path in sorted((folder / name).rglob("*")) if path.suffix in _ASSETS]
            if not (found or optional):
                self.imports.append((file, name))
            for path in found:
                inner = path.relative_to(folder)
                if any(part.startswith((".", "test_", "conftest")) for part in inner.parts):
                    continue
                if self._add(inner.as_posix(), data := path.read_bytes()) and path.suffix == ".py":
                    self._follow(data, inner.as_posix(), folder)
