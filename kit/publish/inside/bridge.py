"""A published page's kernel: runs its cells, and carries its widgets' messages to and from the page."""

import importlib
import io
import json
import os
import sys
import zipfile
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

TABLES, OWN = "/tables", "/site/own"
LOADING = '<p class="pk-muted">The controls appear here once Python has loaded.</p>'
stand_in: Any = importlib.import_module("stand_in")
_turns: list[Callable[[], object]] = []


class _Lazy:
    """Fetches an archive, such as numpy's, when one of its modules is first imported."""

    def __init__(self, archives: dict[str, str], fetch: Callable[[str], Any]) -> None:
        self._archives, self._fetch = archives, fetch

    def find_spec(self, name: str, path: Any = None, _target: Any = None) -> Any:
        if not (archive := self._archives.get(name)):
            return None
        if not (data := self._fetch(archive)):
            raise ImportError(f"{archive} could not be fetched.")
        zipfile.ZipFile(io.BytesIO(data if isinstance(data, bytes) else data.to_bytes())).extractall("/site")
        self._archives = {other: each for other, each in self._archives.items() if each != archive}
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, path)


def start(
    post: Callable[..., object], fetch: Callable[[str], Any], lazy: str, in_turn: Callable[[], object] | None = None
) -> None:
    """`post` takes a message as JSON, then its buffers. `lazy` maps modules to the archives that `fetch` gives.

    `in_turn` calls `take_turn` once the tables are up to date with other tabs.
    """

    class Comm(BaseComm):
        def publish_msg(
            self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
        ) -> None:
            message = {"type": msg_type, "id": self.comm_id, "data": data or {}, "metadata": metadata or {}}
            post(json.dumps(message, default=_plain), *map(bytes, buffers or ()))

    comm.create_comm = Comm
    sys.meta_path.append(_Lazy(json.loads(lazy), fetch))
    sys.path.append(OWN)
    Path(OWN).mkdir(exist_ok=True)
    sys.dont_write_bytecode = True
    Path(TABLES).mkdir(exist_ok=True)
    os.chdir(TABLES)
    os.environ.update(PLAYKIT_PUBLISHED="1", PLAYKIT_DATA=TABLES, PLAYKIT_SOURCE=OWN, JUPYTER_WIDGETS_ECHO="0")
    stand_in.install()
    if in_turn:
        from kit.table import live

        def queue(work: Callable[[], object]) -> None:
            _turns.append(work)
            in_turn()

        live.in_turn = queue


def take_turn() -> None:
    _turns.pop(0)()


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else list(value)


def visit(route: str, query: str) -> None:
    os.environ.update(PLAYKIT_PAGE=route, QUERY_STRING=query)
    sys.modules["__main__"] = ModuleType("__main__")
    # A notebook finds the files beside it by name, and the tables that it makes are kept.
    for link in Path(TABLES).iterdir():
        if link.is_symlink():
            link.unlink()
    for file in Path(OWN).glob("*"):
        Path(TABLES, file.name).symlink_to(file)


def _outputs(source: str, may_raise: bool) -> list[Any]:
    """Each a widget, or HTML."""
    from pyodide.code import eval_code

    stand_in.shown.clear()
    try:
        with redirect_stdout(stand_in.Stdout()):
            if (last := eval_code(source, vars(sys.modules["__main__"]))) is not None:
                stand_in.display(last)
    except Exception as error:
        if not may_raise:
            raise
        stand_in.show_error(error)
    return [each._repr_html_() if isinstance(each, stand_in.Printed) else each for each in stand_in.shown]


def run(source: str) -> str:
    """What a cell shows, as JSON: each thing is a widget's id, or HTML."""
    outputs = _outputs(source, may_raise=True)
    return json.dumps([{"html": each} if isinstance(each, str) else {"widget": each.model_id} for each in outputs])


def still(source: str, may_raise: bool) -> tuple[str, list[str]]:
    """What a cell shows until Python has loaded, and the stylesheets that it needs."""
    from kit.ui.lifetime import within
    from kit.ui.still import still_of

    outputs = _outputs(source, may_raise)
    styles = [str(path) for output in outputs for each in within(output) for path in getattr(each, "styles", ())]
    parts = (
        f'<div class="pk-output">{each}</div>'
        if isinstance(each, str)
        else f'<div class="pk pk-still">{still_of([each]) or LOADING}</div>'
        for each in outputs
    )
    return "".join(parts), styles


def typeset(texts: str) -> str:
    from kit import prose

    return json.dumps([*map(prose.typeset, json.loads(texts))])


def receive(comm_id: str, data: str, *buffers: Any) -> None:
    if found := comm.get_comm_manager().comms.get(comm_id):
        content = {"comm_id": comm_id, "data": json.loads(data)}
        with redirect_stdout(stand_in.Stdout()):
            found.handle_msg({"content": content, "buffers": [memoryview(each.to_bytes()) for each in buffers]})
        stand_in.shown.clear()
