"""Makes every file of a site, in memory."""

import hashlib
import json
import re
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado.template import Template

import kit
from kit import catalogue
from kit.core import BadInput
from kit.pages.notebooks import HOME, ROOT, Page, game_page, listed_pages, published_name
from kit.publish import runtime
from kit.publish.fetching import WHEELS
from kit.publish.own import Own
from kit.server import markup
from kit.ui.assets import STYLES

PACKAGE, STATIC = Path(kit.__file__).parent, runtime.HERE / "static"
_NOT_IN_A_BROWSER = ("server", "publish", "testing", "dashboards", "notebooks", "_starter", "__pycache__")
_FIRST = ("pyodide.asm.wasm", "python.zip", "kit.zip")
_ALWAYS = (*_FIRST, "pyodide.js", "pyodide.asm.js", "widgets.js", "anywidget.js", "worker.js", "tables.js")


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


def _code(page: Page) -> list[str]:
    return [cell["source"] for cell in page.cells() if cell["cell_type"] == "code"]


def _html(page: Page, stills: list[Any], about: dict[str, Any], weight: int, sheets: dict[str, bytes]) -> bytes:
    def to_page(link: re.Match[str]) -> str:
        return f'href="{link[1]}.html"' if f"{link[1]}.html" in about["offline"] else link[0]

    parts, cells = [markup.way_home("index.html")], iter(enumerate(stills))
    for cell in page.cells():
        if cell["cell_type"] == "markdown":
            parts.append(re.sub(r'href="(?:[\w./]*/)?([^/":]+)\.ipynb"', to_page, markup.prose(cell["source"])))
        elif cell["cell_type"] == "code":
            at, (still, _) = next(cells)
            parts.append(f'<div data-cell="{at}">{still}</div>')
    own = dict.fromkeys(path.removeprefix("/site/") for _, styles in stills for path in styles)
    style = markup.inline(*STYLES, markup.STATIC / "page.css", STATIC / "site.css")
    return Template((STATIC / "page.html").read_text("utf-8"), whitespace="all").generate(
        title=page.title,
        icon=markup.ICON,
        style=style + "".join(sheets.get(name, b"").decode() for name in own),
        weight=weight,
        content="".join(parts),
        config=markup.as_script(
            about | {"route": page.route, "cells": _code(page)}, 'id="pk-page" type="application/json"'
        ),
        script=markup.inline(markup.STATIC / "older.js", STATIC / "page.js"),
    )


def site_files(own: Own) -> dict[str, bytes]:
    """By name. The kit's pages are there too, unless one of the user's has the same name."""
    games = {f"{folder.name}.ipynb" for folder in catalogue.own()}
    kits = [page for page in listed_pages() if page.kind == "lesson" or page.route in games]
    folders = (name.split("/")[-2] for name in own.files if name.endswith("/about.py"))
    pages = {published_name(page): page for page in (HOME, *kits, *map(game_page, folders), *own.pages)}
    compiled = runtime.compiled()
    kit_files = dict(_kit_files([HOME, *pages.values()]))
    own_files = {f"own/{name}": data for name, data in own.files.items()}
    files = {f"{name}.zip": (compiled / f"{name}.zip").read_bytes() for name in list(WHEELS)[1:]}
    lazy = {
        runtime.top_level(name): each
        for each in files
        for name in zipfile.ZipFile(compiled / each).namelist()
        if "-info/" not in name
    }
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "source.zip").write_bytes(runtime.archive(kit_files.items(), zipfile.ZIP_STORED))
        (work / "own.zip").write_bytes(runtime.archive(own_files.items()))
        job = {
            "compile": [("/build/source.zip", "/build/kit.zip", 0)],
            "unpack": ["/cache/compiled/libraries.zip", "/build/kit.zip", "/build/own.zip"],
            "folder": "/cache/compiled",
            "lazy": lazy,
            "imports": own.imports,
            "pages": {page.route: _code(page) for page in pages.values()},
        }
        tried = runtime.in_pyodide(work, job, compiled / "python.zip")
        if "fault" in tried:
            raise BadInput(tried["fault"])
        files["kit.zip"] = runtime.archive(
            runtime.contents(compiled / "libraries.zip", work / "kit.zip", work / "own.zip")
        )
    # A page starts with the part of the standard library that the trial used, and fetches the rest if it must.
    stdlib, used = dict(runtime.contents(compiled / "python.zip")), set(tried["used"])
    rest = {name: data for name, data in stdlib.items() if runtime.top_level(name) not in used}
    files["python.zip"] = runtime.archive((name, data) for name, data in stdlib.items() if name not in rest)
    files["more-python.zip"] = runtime.archive(rest.items())
    lazy |= dict.fromkeys(map(runtime.top_level, rest), "more-python.zip")
    files |= runtime.scripts()

    folder = f"files-{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"
    about = {
        "files": folder,
        "lazy": lazy,
        "lock": runtime.lock_file(),
        "offline": [*map(quote, pages), *(f"{folder}/{name}" for name in _ALWAYS)],
    }
    weight = sum(len(files[name]) for name in _FIRST)
    return {
        **{f"{folder}/{name}": data for name, data in files.items()},
        "licences.txt": runtime.licences().encode("utf-8-sig"),
        "offline.js": f"self.FILES = {json.dumps(folder)};\n".encode() + (STATIC / "offline.js").read_bytes(),
        **{
            name: _html(page, tried["stills"][page.route], about, weight, kit_files | own_files)
            for name, page in pages.items()
        },
    }
