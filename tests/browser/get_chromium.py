"""Finds a Chromium for the browser tests, or installs one: the system's package as root, else Playwright's build.

`--system` tries only the first, and gets Node.js and nginx in the same way. It needs no library, so it
runs while pip does.
"""

import os
import shutil
import subprocess
import sys


def find_chromium():
    """CHROMIUM or one on the PATH. None leaves it to Playwright's own."""
    # The headless shell opens a page for a third less work.
    names = (os.environ.get("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def from_the_system():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        for browser in "chromium-headless-shell", "chromium":
            command = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", browser, "fonts-noto-color-emoji"]
            if subprocess.run(command, check=False, stdout=subprocess.DEVNULL).returncode == 0:
                return


def find_nginx():
    return shutil.which("nginx", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")


def other_programs():
    """For the tests of publishing and of the proxy."""
    wanted = {"nodejs npm": shutil.which("npm"), "nginx-light": find_nginx(), "openssl": shutil.which("openssl")}
    missing = " ".join(packages for packages, found in wanted.items() if not found)
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        command = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing.split()]
        subprocess.run(command, check=False, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    if "--system" in sys.argv:
        if not find_chromium():
            from_the_system()
        other_programs()
    elif not find_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
