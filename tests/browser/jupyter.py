"""Plain Voila and JupyterLab on loopback, as a user would start them."""

import json
import os
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager, suppress

from tests.browser.driving import PATIENCE, until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def answers(address):
    with suppress(OSError), urllib.request.urlopen(address, timeout=PATIENCE):
        return True


@contextmanager
def _running(folder, python, arguments, probe, extra=()):
    port, private = free_port(), folder / ".jupyter"
    private.mkdir(exist_ok=True)
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | dict.fromkeys(names, str(private)) | dict(extra)
    with (private / "output.txt").open("w") as output:
        command = [python, "-m", *arguments, "--no-browser", f"--port={port}"]
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=subprocess.STDOUT)
    try:
        until(lambda: answers(f"http://127.0.0.1:{port}{probe}"), arguments[0])
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait(PATIENCE)


def voila(folder, python=sys.executable, **env):
    return _running(folder, str(python), ["voila", "--Voila.ip=127.0.0.1"], "/voila/static/voila.js", env)


def jupyterlab(folder, python=sys.executable):
    options = ["--ip=127.0.0.1", "--allow-root", "--IdentityProvider.token=", "--expose-app-in-browser"]
    offline = [
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    return _running(folder, str(python), ["jupyterlab", *options, *offline], "/api")


def write_notebook(path, source):
    cell = {"cell_type": "code", "id": "one", "metadata": {}, "execution_count": None, "outputs": [], "source": source}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.write_text(
        json.dumps({"cells": [cell], "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5})
    )


def run_all(page):
    """Runs the notebook that JupyterLab has open."""
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
