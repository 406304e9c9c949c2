"""Runs under Node while a site is built: compiles Python for the browser, and tries every page there."""

import importlib
import importlib.util
import json
import marshal
import os
import sys
import zipfile
from pathlib import Path
from typing import Any


def compile_archive(source: str, target: str, optimize: int) -> None:
    """Bytecode in place of source, which a browser would otherwise compile at every visit."""
    with zipfile.ZipFile(source) as given, zipfile.ZipFile(target, "w") as made:
        for name in given.namelist():
            data = given.read(name)
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                name, data = f"{name}c", importlib.util.MAGIC_NUMBER + b"\x01" + bytes(11) + marshal.dumps(code)
            made.writestr(name, data)


_ONLY_BESIDE = "Only files in a notebook's own folder are published, and never a table, a key or a hidden file."


class _Beside:
    """Finds which of the files beside a notebook it reads. Each is an empty stand-in until it is opened."""

    def __init__(self) -> None:
        self.read: dict[str, list[str]] = {}
        """Their names, by route."""
        self._waiting: dict[str, tuple[str, str]] = {}
        self._laid: list[Path] = []
        sys.addaudithook(self._heard)

    def offer(self, route: str, files: dict[str, str]) -> None:
        """`files` gives where each name really is."""
        self._waiting = {}
        while self._laid:
            self._laid.pop().unlink(missing_ok=True)
        for name in files:
            if not (path := Path("/site/own", name)).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch()
                self._laid.append(path)
        self._waiting = {str(path): (name := path.as_posix()[10:], files[name]) for path in self._laid}
        self._names = self.read.setdefault(route, [])

    def _heard(self, event: str, given: tuple[Any, ...]) -> None:
        if event == "open" and self._waiting and not isinstance(given[0], int):
            path = os.path.realpath(os.fsdecode(given[0]))
            if (found := self._waiting.pop(path, None)) and not given[2] & (os.O_WRONLY | os.O_TRUNC):
                Path(path).write_bytes(Path(found[1]).read_bytes())
                self._names.append(found[0])


def _try_pages(job: dict[str, Any]) -> dict[str, Any]:
    for archive in job["unpack"]:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall("/site")
    sys.path.append("/site")
    importlib.invalidate_caches()
    bridge = importlib.import_module("bridge")
    bridge.start(lambda *_: None, lambda name: Path(job["folder"], name).read_bytes(), json.dumps(job["lazy"]))
    for file, name in job["imports"]:
        if name not in job["lazy"]:
            try:
                importlib.import_module(name)
            except ImportError:
                return {"fault": f"{file} imports {name}, which cannot run in a browser."}
    stills, notes, beside = {}, {}, _Beside()
    for route, cells in job["pages"].items():
        name = route.rpartition("/")[2]
        beside.offer(route, job["beside"].get(route, {}))
        bridge.visit(route, "")
        try:
            stills[route] = {cell["number"]: bridge.still(cell["source"], cell["may_raise"]) for cell in cells}
        except Exception as error:
            told = " ".join(str(error).split()).rstrip(".")
            if "plotly.missing_anywidget" in sys.modules:
                return {"fault": f"{name} uses plotly's FigureWidget, which a site lacks: use a Figure, or a Chart."}
            hint = f" {_ONLY_BESIDE}" if isinstance(error, FileNotFoundError) else ""
            return {"fault": f"{name} fails in a browser, with {type(error).__name__}: {told}.{hint}"}
        notes[name], bridge.stand_in.notes[:] = list(dict.fromkeys(bridge.stand_in.notes)), []
    needed = sorted({name.partition(".")[0] for name in sys.modules})
    widgets = importlib.import_module("kit.widgets")
    for name in widgets.__all__:
        getattr(widgets, name)
    used = sorted({name.partition(".")[0] for name in sys.modules})
    return {"stills": stills, "notes": notes, "read": beside.read, "needed": needed, "used": used}


def main(path: str) -> None:
    job = json.loads(Path(path).read_text())
    for each in job["compile"]:
        compile_archive(*each)
    Path(path).write_text(json.dumps(_try_pages(job) if "pages" in job else {}))
