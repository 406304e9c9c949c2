"""The built wheel, installed outside the checkout, serves a game."""

import subprocess
import sys
import zipfile

from kit.pages.notebooks import ROOT
from tests.browser.driving import Server, see, tap


def test_the_wheel_holds_everything_and_plays(tmp_path, visit):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    files = [path for folder in ("kit", "dashboards", "notebooks") for path in (ROOT / folder).rglob("*.*")]
    names = {
        path.relative_to(ROOT).as_posix()
        for path in files
        if not any(part.startswith(("__pycache", ".")) for part in path.relative_to(ROOT).parts)
    }
    assert {"kit/" + name.removeprefix("kit/") for name in names if not name.endswith(".table")} <= packed

    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target", site, wheel], check=True
    )
    (site / "kit" / "dashboards" / "home.ipynb").write_text((ROOT / "dashboards" / "tqb.ipynb").read_text())
    with Server(tmp_path, command=[site / "bin" / "playkit"], env={"PYTHONPATH": str(site)}) as server:
        # The home page is now a game, which shows that the installed copy is the one being served.
        page = visit(server.address)
        tap(page, "Announce")
        see(page, "Betty decides")
