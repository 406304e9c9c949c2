"""Runs under Node while a site is built: compiles Python for the browser, and tries every page there."""

import importlib
import importlib.util
import json
import marshal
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
    stills = {}
    for route, cells in job["pages"].items():
        bridge.visit(route, "")
        try:
            stills[route] = [bridge.still(cell) for cell in cells]
        except Exception as error:
            where, told = route.rpartition("/")[2], " ".join(str(error).split()).rstrip(".")
            return {"fault": f"{where} fails in a browser, with {type(error).__name__}: {told}."}
    widgets = importlib.import_module("kit.widgets")
    for name in widgets.__all__:
        getattr(widgets, name)
    return {"stills": stills, "used": sorted({name.partition(".")[0] for name in sys.modules})}


def main(path: str) -> None:
    job = json.loads(Path(path).read_text())
    for each in job["compile"]:
        compile_archive(*each)
    Path(path).write_text(json.dumps(_try_pages(job) if "pages" in job else {}))
