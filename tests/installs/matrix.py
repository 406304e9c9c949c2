"""Installs the committed kit into clean environments, then plays it under `playkit serve` and in JupyterLab."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from kit.pages.notebooks import ROOT
from tests.browser import jupyter
from tests.browser.driving import Devices, Server, launch, see, tap

UV = [sys.executable, "-m", "uv"]
# Installer, source, Python, and uv's choice of versions.
WAYS = [
    ("pip", "wheel", "3.11", "highest"),
    ("pip", "git", "3.13", "highest"),
    ("uv tool", "wheel", "3.13", "highest"),
    ("uv tool", "git", "3.11", "highest"),
    ("uv pip", "wheel", "3.11", "lowest-direct"),
]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout.strip()


def build_wheel(folder):
    run("git", "clone", "-q", ROOT, folder / "clone")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=folder / "clone")
    return next(folder.glob("*.whl"))


def install(folder, installer, wanted, version, resolution):
    """Gives the folder of the new environment's programs."""
    python = run(*UV, "python", "find", "--system", "--no-project", version)
    if installer == "uv tool":
        places = {"UV_TOOL_DIR": str(folder), "UV_TOOL_BIN_DIR": str(folder / "bin")}
        run(*UV, "tool", "install", "-q", "--python", python, wanted, env=os.environ | places)
        return folder / "rpg-play-kit" / "bin"
    run(python, "-m", "venv", folder / "env")
    programs = folder / "env" / "bin"
    if installer == "pip":
        run(programs / "python", "-m", "pip", "install", "-q", wanted)
    else:
        # Named one by one, since only what is asked for directly is held to its lowest version.
        project = folder.parent / "clone" / "pyproject.toml"
        options = ["--python", programs / "python", "--resolution", resolution, "-r", project, "--extra", "lab"]
        run(*UV, "pip", "install", "-q", *options, wanted)
    return programs


def play(devices, folder, programs):
    with Server(folder, command=[programs / "playkit"]) as server:
        page = devices(server.address)
        page.get_by_role("link", name="Practise Reward or punish").click()
        tap(page, "Skip")
        tap(page, "Announce")
        see(page, "Betty decides")
        page.goto(server.host("upkeep"))
        expect(page.locator(".barlayer .point").first).to_be_visible()
        assert "Traceback" not in server.output, server.output
    jupyter.write_notebook(folder / "try.ipynb", "from kit.widgets import UpkeepBidSlider\nUpkeepBidSlider()")
    with jupyter.jupyterlab(folder, programs / "python") as origin:
        page.goto(f"{origin}/lab/tree/try.ipynb")
        jupyter.run_all(page)
        expect(page.locator(".barlayer .point").first).to_be_visible()
        tap(page, "Roll, spending nothing")
        expect(page.locator(".pk-count").first).to_be_visible()
    page.close()


def main(chosen):
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        devices = Devices(launch(playwright))
        sources = {"wheel": build_wheel(Path(name)).as_uri(), "git": f"git+{Path(name, 'clone').as_uri()}"}
        for at in chosen or range(len(WAYS)):
            installer, source, version, resolution = WAYS[int(at)]
            folder = Path(name, str(at))
            folder.mkdir()
            wanted = f"rpg-play-kit[lab] @ {sources[source]}"
            play(devices, folder, install(folder, installer, wanted, version, resolution))
            print(f"Played: {installer}, from {source}, Python {version}, {resolution} versions", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
