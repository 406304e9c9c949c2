"""Finds a Chromium for the browser tests, or installs one: the system's package as root, else Playwright's build."""

import os
import shutil
import subprocess
import sys

from tests.browser.driving import find_chromium

if __name__ == "__main__" and not find_chromium():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        packages = ["chromium", "fonts-noto-color-emoji"]
        subprocess.run(["apt-get", "install", "-y", "-qq", *packages], check=False, stdout=subprocess.DEVNULL)
    if not find_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
