"""Makes every file of a site, in memory."""

import hashlib
import json
import os
import re
import tempfile
import zipfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from tornado.template import Template

from kit import catalogue
from kit.core import BadInput
from kit.pages.notebooks import HOME, ROOT, Page, game_page, listed_pages, published_name
from kit.prose import Pictures
from kit.publish import runtime
from kit.publish.fetching import WHEELS
from kit.publish.own import Own, runnable
from kit.server import markup
from kit.server.stock import stock_files
from kit.ui.assets import STYLES

PACKAGE, STATIC = runtime.HERE.parent, runtime.HERE / "static"
_NOT_IN_A_BROWSER = ("server", "publish", "testing", "dashboards", "notebooks", "_starter", "__pycache__")
# Not .gz, which some hosts would have the browser unpack, and others not.
_FIRST = ("pyodide.asm.wasm", "python.solid", "kit.solid")
_ALWAYS = (*_FIRST, "pyodide.js", "pyodide.asm.js", "widgets.js", "anywidget.js", "worker.js", "tables.js")
_SCRIPTS = (markup.STATIC / "older.js", markup.STATIC / "formulae.js", STATIC / "embedded.js", STATIC / "page.js")


def _kit_files(pages: Sequence[Page]) -> Iterator[tuple[str, bytes]]:
    for path in sorted(PACKAGE.rglob("*")):
        inner = path.relative_to(PACKAGE.parent)
        if path.is_file() and not set(inner.parts) & set(_NOT_IN_A_BROWSER):
            yield inner.as_posix(), path.read_bytes()
    for name in ("bridge.py", "stand_in.py"):
        yield name, (runtime.HERE / "inside" / name).read_bytes()
    for page in pages:
        if page.path and page.kind != "own":
            yield f"kit/{page.path.relative_to(ROOT).as_posix()}", page.path.read_bytes()


class Site(NamedTuple):
    files: dict[str, bytes]
    """By name."""
    notes: list[str]
    """What the author should know: which of their files are now public, and what is not shown."""
    cells: dict[str, list[int]]
    """For each of the user's pages, by its name without .html, the cells of code that show something."""


class _Pictures(Pictures):
    def __init__(self, page: Page, notes: list[str]) -> None:
        super().__init__(page.folder, None if page.kind == "own" else ROOT)
        self._name, self._notes = Path(page.route).name, notes

    def warn(self, sentence: str) -> None:
        self._notes.append(f"{self._name}: {sentence}")


def _content(page: Page, stills: dict[str, Any], names: Collection[str], pictures: Pictures) -> Iterator[str]:
    def to_page(link: re.Match[str]) -> str:
        return f'href="{link[1]}.html"' if f"{link[1]}.html" in names else link[0]

    for number, cell in enumerate(page.cells(), 1):
        if cell["cell_type"] != "code":
            prose = re.sub(r'href="(?:[\w./]*/)?([^/":]+)\.ipynb"', to_page, markup.prose(cell, pictures))
            yield prose.replace("<div", f'<div data-cell="{number}"', 1)
        elif still := stills.get(str(number)):
            yield f'<div data-cell="{number}">{still[0]}</div>'


def _html(page: Page, content: str, style: str, about: dict[str, Any], **more: Any) -> bytes:
    config = about | {"route": page.route, "cells": runnable(page)}
    return Template((STATIC / "page.html").read_text("utf-8"), whitespace="all").generate(
        page=page,
        icon=markup.ICON,
        style=markup.inline(*STYLES, markup.STATIC / "page.css", STATIC / "site.css") + style,
        content=content,
        config=markup.as_script(config, 'id="pk-page" type="application/json"'),
        script=markup.inline(*_SCRIPTS),
        **more,
    )


def _own_files(own: Own) -> dict[str, bytes]:
    return {f"own/{name}": data for name, data in own.files.items()}


def _named_but_unread(page: Page, readable: Collection[str], own: Own) -> Iterator[str]:
    """A file that only a button's callback reads cannot be seen while the page is tried."""
    for name in readable:
        if name not in own.files and any(f"{quote}{name}{quote}" in page.code for quote in "\"'"):
            yield f"{Path(page.route).name} names {name}, which is left out: to publish it, read it as a cell runs."


def make_site(own: Own, only: bool = False) -> Site:
    """Unless `only`, the kit's pages are there too, bar any that has the name of one of the user's."""
    games = {f"{folder.name}.ipynb" for folder in catalogue.own()}
    kits = [] if only else [HOME, *(page for page in listed_pages() if page.kind == "lesson" or page.route in games)]
    folders = [] if only else [name.split("/")[-2] for name in own.files if name.endswith("/about.py")]
    pages = {published_name(page): page for page in (*kits, *map(game_page, folders), *own.pages)}
    readable = {route: own.readable(route) for route in own.folders}
    compiled = runtime.compiled()
    kit_files = dict(_kit_files([HOME, *pages.values()]))
    files = {f"{name}.zip": (compiled / f"{name}.zip").read_bytes() for name in list(WHEELS)[1:]}
    lazy = {
        runtime.top_level(name): each
        for each in files
        for name in zipfile.ZipFile(compiled / each).namelist()
        if "-info/" not in name
    }
    lazy |= dict.fromkeys(("IPython.core.display", "IPython.lib.display"), lazy.pop("IPython"))
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "source.zip").write_bytes(runtime.archive(kit_files.items(), zipfile.ZIP_STORED))
        (work / "own.zip").write_bytes(runtime.archive(_own_files(own).items()))
        job = {
            "compile": [("/build/source.zip", "/build/kit.zip", 0)],
            "unpack": ["/cache/compiled/libraries.zip", "/build/kit.zip", "/build/own.zip"],
            "folder": "/cache/compiled",
            "lazy": lazy,
            "imports": own.imports,
            "pages": {page.route: runnable(page) for page in pages.values()},
            "beside": {
                route: {name: f"/beside{at}/{real.as_posix()}" for name, real in files.items()}
                for at, (route, files) in enumerate(readable.items())
            },
        }
        tried = runtime.in_pyodide(work, job, compiled / "python.zip", own.folders.values())
        if "fault" in tried:
            raise BadInput(tried["fault"])
        for route, names in tried["read"].items():
            for name in names:
                own.add_read(route, name)
        kit = runtime.contents(compiled / "libraries.zip", work / "kit.zip")
        files["kit.solid"] = runtime.solid([*kit, *_own_files(own).items()])
    # A page starts with the part of the standard library that the trial used, and fetches the rest if it must.
    stdlib, used = dict(runtime.contents(compiled / "python.zip")), set(tried["used"])
    rest = {name: data for name, data in stdlib.items() if runtime.top_level(name) not in used}
    files["python.solid"] = runtime.solid((name, data) for name, data in stdlib.items() if name not in rest)
    files["more-python.zip"] = runtime.archive(rest.items())
    lazy |= dict.fromkeys(map(runtime.top_level, rest), "more-python.zip")
    files |= runtime.scripts() | (stock_files() if own.pages else {})
    if only and "plotly" not in {*tried["needed"], *(name for _, name in own.imports)}:
        # The kit's own charts use the small plotly.js.
        del files["plotly.zip"], files["plotly.js"]

    folder = f"files-{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"
    about = {
        "files": folder,
        "lazy": lazy,
        "lock": runtime.lock_file(),
        "offline": [*map(quote, pages), *(f"{folder}/{name}" for name in _ALWAYS)],
    }
    weight = sum(len(files[name]) for name in _FIRST)
    site = {
        **{f"{folder}/{name}": data for name, data in files.items()},
        "licences.txt": runtime.licences().encode("utf-8-sig"),
        "offline.js": f"self.FILES = {json.dumps(folder)};\n".encode() + (STATIC / "offline.js").read_bytes(),
        "embed.js": (STATIC / "embed.js").read_bytes(),
    }
    sheets, public = kit_files | _own_files(own), list(own.files)
    notes = [f"{name}: {note}" for name, told in tried["notes"].items() for note in told]
    for name, page in pages.items():
        stills, pictures = tried["stills"][page.route], _Pictures(page, notes)
        content = "".join(_content(page, stills, about["offline"], pictures))
        styles = dict.fromkeys(path.removeprefix("/site/") for _, paths in stills.values() for path in paths)
        site[name] = _html(
            page,
            content if only else markup.way_home("index.html") + content,
            "".join(sheets.get(path, b"").decode() for path in styles),
            about,
            weight=weight,
            only=only,
            stock=page in own.pages and f"{folder}/stock.css",
        )
        if page.kind == "own":
            public += sorted(os.path.relpath(path, page.folder) for path in pictures.shown)
            notes += _named_but_unread(page, readable[page.route].keys() - public, own)
    site.setdefault("index.html", site[next(iter(pages))])
    shown = {
        Path(published_name(page)).stem: [int(at) for at, (html, _) in tried["stills"][page.route].items() if html]
        for page in own.pages
    }
    return Site(site, [*(f"Public: {name}" for name in dict.fromkeys(public)), *notes], shown)
