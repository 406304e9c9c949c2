"""What macOS and Windows do differently, simulated."""

import ast
import asyncio
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import tomllib
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import packages_distributions
from pathlib import Path, PureWindowsPath

import pytest

from kit import BadInput, SaveError, Table
from kit.games import tqb
from kit.server import limits, network
from kit.table import Note, connection, live
from kit.table.shelf import Shelf
from kit.widgets import RewardSequencer
from tests.browser.driving import Server

ROOT = Path(__file__).parents[2]
PLAYKIT = [str(Path(sys.executable).with_name("playkit"))]


def fetch(address):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=60) as answer:
            return answer.status, answer.read().decode()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read().decode()


def start(title="Friday"):
    return Shelf().start(tqb.Game(), ["Alex", "Betty"], gm=None, title=title)


@pytest.mark.parametrize(("hard", "said"), [(4096, "60 1344"), (256, "5 256")])
def test_the_file_limit_is_raised_and_pages_are_capped_at_what_fits(hard, said):
    script = f"""import resource, kit.server.limits as limits
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))
print(limits.pages_that_fit(60), resource.getrlimit(resource.RLIMIT_NOFILE)[0])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == said


def test_windows_is_capped_within_its_selector(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert (limits.pages_that_fit(200) + limits.HOST_SPARE) * 5 < 512


def test_a_port_that_the_system_would_share_is_still_in_use(monkeypatch):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as first:
        plain = socket.create_server
        monkeypatch.setattr(socket, "create_server", lambda *given, **more: plain(*given, **more, reuse_port=True))
        with pytest.raises(BadInput, match="is in use"):
            network.listen([first.getsockname()[1]], lan=False)


def test_a_network_path_is_given_to_sqlite_without_a_host():
    assert connection.address(PureWindowsPath(r"\\nas\games\a b.table")) == "file:////nas/games/a%20b.table"
    assert connection.address(PureWindowsPath(r"C:\a.table")) == "file:///C:/a.table"


def test_a_macs_drive_is_told_to_flush():
    assert start()._store.one("PRAGMA fullfsync") == 1


def test_a_new_table_is_not_lost_when_its_empty_file_is_renumbered(monkeypatch):
    look = connection.Connection._look
    monkeypatch.setattr(
        connection.Connection, "_look", lambda it: look(it)._replace(file=1 + bool(it.path.stat().st_size))
    )
    assert start().gm.play(Note("Saved.")).number == 1


def test_moves_are_noticed_where_an_open_file_is_never_stamped(monkeypatch):
    monkeypatch.setattr(live, "_written", lambda path: 0)
    monkeypatch.setattr(connection.Connection, "_look", lambda it: connection._Stamp(1, ()))
    monkeypatch.setattr(live, "STAMPS_OPEN_FILES", False)

    async def watch():
        panel = RewardSequencer(start())
        await asyncio.sleep(0.1)
        Table.open(panel.table.path)["Alex"].play(tqb.Announce())
        while panel.playing != "Betty":
            await asyncio.sleep(0.02)

    asyncio.run(asyncio.wait_for(watch(), 20))


def test_pages_let_go_of_a_table_that_cannot_be_deleted_while_open(monkeypatch):
    table, unlink = start(), Path.unlink

    def as_on_windows(path, missing_ok=False):
        table.poll()
        if table._store._closer.alive:
            raise PermissionError
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    Shelf().delete(table.path.stem)
    assert not table.path.exists()
    with pytest.raises(SaveError, match="moved or deleted"):
        table.gm.play(Note("Too late."))


def test_every_library_that_the_kit_imports_is_declared():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = set(map(plain, project["dependencies"] + project["optional-dependencies"]["testing"]))
    # What runs inside Pyodide has the libraries that a published site carries.
    sources = [path for path in (ROOT / "kit").rglob("*.py") if path.parent != ROOT / "kit" / "publish" / "inside"]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    libraries = {name.partition(".")[0] for name in names} - {"kit", "typing_extensions", *sys.stdlib_module_names}
    homes = packages_distributions()
    assert {name for name in libraries if not declared & set(map(plain, homes[name]))} == set()


def test_a_held_table_stalls_nobody_a_stray_module_breaks_nothing_and_a_hang_up_leaves_nothing(tmp_path):
    (tmp_path / "random.py").write_text("raise RuntimeError('Not the real one.')")
    temp = Path(tempfile.mkdtemp())
    with Server(tmp_path, command=PLAYKIT, env={"TMPDIR": str(temp)}) as server:
        held, free = (server.table(tqb.Game(), ["Alex", "Betty"]) for _ in range(2))
        link, other = server.link(held), sqlite3.connect(held.path, isolation_level=None)
        other.execute("BEGIN EXCLUSIVE")
        with ThreadPoolExecutor(12) as pool:
            waiting = [pool.submit(fetch, link) for _ in range(12)]
            assert "widget-view" in fetch(server.link(free))[1]
        assert {(status, "Your link is good" in text) for status, text in (each.result() for each in waiting)} == {
            (423, True)
        }
        other.close()
        assert "widget-view" in fetch(link)[1]
        os.kill(server.process.pid, signal.SIGHUP)
        assert server.process.wait(30) == 0
    assert [path.name for path in temp.iterdir()] == []
    temp.rmdir()


def test_pages_start_as_ordinary_processes_once_a_forked_one_dies(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif 'forkserver' in ' '.join(sys.orig_argv): os.setsid = lambda: os._exit(1)"
    )
    with Server(tmp_path, command=PLAYKIT, env={"PYTHONPATH": str(tmp_path)}) as server:
        assert "playkit.retry(" in fetch(server.address)[1].partition("<body")[2]
        assert "widget-view" in fetch(server.address)[1]
