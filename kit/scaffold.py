"""`playkit new` and `playkit notebooks`: files to start from, copied out without overwriting anything."""

import keyword
import re
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

from kit import catalogue
from kit.core import BadInput
from kit.pages.notebooks import DASHBOARDS, NOTEBOOKS

_STARTER = Path(__file__).parent / "games" / "_starter"


def new_game(folder: Path) -> None:
    """Writes the starter game, which takes its name from the folder."""
    name = folder.name
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or keyword.iskeyword(name):
        raise BadInput(f"Python must be able to import “{name}”: use small letters, digits and _, as in my_game.")
    try:
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise BadInput(f"{folder} already holds something: choose a new folder.")
        if catalogue.named(name) or ((found := find_spec(name)) and found.origin):
            raise BadInput(f"There is already a game or a module called {name}: choose another name.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Beside it first, so that a full disk leaves no half of a game.
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            (made := Path(scratch, name)).mkdir()
            for file in _STARTER.glob("*.py"):
                shutil.copyfile(file, made / file.name)
            if folder.exists():
                shutil.copytree(made, folder, dirs_exist_ok=True)
            else:
                made.rename(folder)
    except OSError as error:
        raise BadInput(f"The game cannot be written to {folder}: {error.strerror}.") from None
    print(f"Wrote a game to {folder}. Its rules are in __init__.py.\n\n  playkit serve {folder}\n  pytest {folder}")


def copy_notebooks(folder: Path) -> None:
    copied = kept = 0
    try:
        for source, target in ((NOTEBOOKS, folder), (DASHBOARDS, folder / DASHBOARDS.name)):
            target.mkdir(parents=True, exist_ok=True)
            for notebook in sorted(source.glob("*.ipynb")):
                try:
                    with (target / notebook.name).open("xb") as copy:
                        copy.write(notebook.read_bytes())
                    copied += 1
                except FileExistsError:
                    print(f"Kept your {target / notebook.name}")
                    kept += 1
    except OSError as error:
        raise BadInput(f"The notebooks cannot be copied to {folder}: {error.strerror}.") from None
    print(f"Copied {copied} of {copied + kept} notebooks to {folder}")
