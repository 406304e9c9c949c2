"""Runs the recipe in docs/jupyterhub.md against a real JupyterHub on loopback."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from kit.pages.notebooks import ROOT
from tests.browser.driving import PATIENCE, Devices, launch, ready, tap, until
from tests.browser.jupyter import answers, free_port
from tests.installs.matrix import UV, build_wheel, run

TEST_HUB = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}/school/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.http_timeout = 120
c.Spawner.args += ["--allow-root"]
"""


def use(devices, origin, user):
    page = devices.blank()
    page.set_default_timeout(120_000)
    page.route(re.compile(r"^https://"), lambda route: route.abort())
    page.goto(f"{origin}/hub/login")
    page.get_by_label("Username").fill(user)
    page.get_by_label("Password").fill("test")
    page.get_by_role("button", name="Sign in").click()
    ready(page).get_by_role("link", name="Reward or punish: how many dice?").click()
    page.wait_for_url(f"{origin}/user/{user}/voila/render/playkit/lesson-tqb.ipynb*")
    ready(page).go_back()
    ready(page).get_by_role("link", name="Practise Upkeep").click()
    tap(page, "Skip")
    page.wait_for_selector(".barlayer .point")
    tap(page, "Roll, spending nothing")
    expect(page.locator(".pk-count").first).to_be_visible()
    print(f"{user} opened a lesson and played at {page.url}")


def main():
    recipe = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "jupyterhub.md").read_text(), re.DOTALL)[1]
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, ports = Path(name), [free_port() for _ in range(3)]
        programs = folder / "env" / "bin"
        run(sys.executable, "-m", "venv", programs.parent)
        wanted = f"{build_wheel(folder)}[lab]", "jupyterhub"
        run(*UV, "pip", "install", "-q", "--compile-bytecode", "--python", programs / "python", *wanted)
        run("npm", "install", "--silent", "--prefix", folder, "configurable-http-proxy")
        (folder / "jupyterhub_config.py").write_text(recipe + TEST_HUB.format(*ports, folder=folder))
        path = os.pathsep.join([str(programs), str(folder / "node_modules" / ".bin"), os.environ["PATH"]])
        hub = subprocess.Popen(
            [programs / "jupyterhub", "--log-level=ERROR"], cwd=folder, env=os.environ | {"PATH": path}
        )
        try:
            origin, devices = f"http://127.0.0.1:{ports[0]}/school", Devices(launch(playwright))
            until(lambda: answers(f"{origin}/hub/login"), "the hub")
            for user in "alex", "betty":
                use(devices, origin, user)
        finally:
            hub.terminate()
            hub.wait(PATIENCE)


if __name__ == "__main__":
    main()
