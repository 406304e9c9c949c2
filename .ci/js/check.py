"""Lints and type-checks the JavaScript, bar the scripts in untyped.txt."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TOOLS = ROOT / ".venv" / "js"


def main() -> None:
    if not (npm := shutil.which("npm")):
        sys.exit("Checking the JavaScript needs Node.js and npm: install them, then try again.")
    wanted, installed = (HERE / "package.json").read_bytes(), TOOLS / "installed.json"
    if not installed.exists() or installed.read_bytes() != wanted:
        TOOLS.mkdir(parents=True, exist_ok=True)
        (TOOLS / "package.json").write_bytes(wanted)
        subprocess.run([npm, "install", "--silent", "--no-audit", "--no-fund"], cwd=TOOLS, check=True)
        installed.write_bytes(wanted)
    untyped = (HERE / "untyped.txt").read_text().split()
    found = (path.relative_to(ROOT).as_posix() for top in ("kit", "tests") for path in (ROOT / top).rglob("*.js"))
    scripts = [name for name in found if name not in untyped]
    typed = [
        "--allowJs",
        "--checkJs",
        "--noEmit",
        "--strict",
        "--target",
        "es2022",
        "--module",
        "es2022",
        "--moduleResolution",
        "bundler",
        str(HERE / "page.d.ts"),
    ]
    for tool, options in (("oxlint", ["--deny-warnings"]), ("tsc", typed)):
        if subprocess.run([TOOLS / "node_modules" / ".bin" / tool, *options, *scripts], cwd=ROOT).returncode:
            sys.exit(1)


if __name__ == "__main__":
    main()
