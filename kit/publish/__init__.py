"""`playkit publish`: a static site whose pages run the kit's own Python in the browser."""

import json
import os
import shlex
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from kit.core import BadInput

MANIFEST = "playkit-site.json"
"""Lists a site's files, so that publishing again replaces those and nothing else."""
KEPT = (".git", "CNAME", ".nojekyll", ".DS_Store")
"""What a host or a computer adds to a site, and which stays."""


def _check_is_ours(out: Path) -> None:
    if out.is_file():
        raise BadInput(f"{out} is a file: give a folder to publish into.")
    known = {MANIFEST}
    with suppress(OSError, ValueError, TypeError):
        known |= set(json.loads((out / MANIFEST).read_bytes()))
    known |= {name.partition("/")[0] for name in known if isinstance(name, str)}
    for path in (each for top in out.glob("*") if top.name not in KEPT for each in (top, *top.rglob("*"))):
        if (name := path.relative_to(out).as_posix()) not in known and path.name != ".DS_Store":
            raise BadInput(f"{out} holds other files, such as {name}: give a new or empty folder.")


def _write(out: Path, files: dict[str, bytes]) -> None:
    """Beside it first, so that a full disk leaves the last site as it was."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".") as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        for name, data in {**files, MANIFEST: json.dumps(list(files)).encode()}.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        _check_is_ours(out)
        old.mkdir()
        # The folder itself stays, since a terminal or a server may be in it.
        out.mkdir(exist_ok=True)
        for source, target in ((out, old), (new, out)):
            for path in list(source.iterdir()):
                if path.name not in KEPT:
                    path.rename(target / path.name)


def publish(out: Path, notebooks: Sequence[Path] = (), only: bool = False) -> None:
    """Writes these notebooks and games into `out`, which must be new, empty or an earlier site.

    Unless `only`, the kit's own pages go with them.
    """
    from kit.publish import fetching, own, site

    out = out.expanduser().resolve()
    try:
        _check_is_ours(out)
        if only and not notebooks:
            raise BadInput("--only needs a notebook or a game to publish.")
        users = own.Own(notebooks)
        fetching.program("node")
        _write(out, (made := site.make_site(users, only)).files)
    except BadInput:
        raise
    except OSError as error:
        raise BadInput(f"The site could not be written ({error.filename or out}: {error.strerror}).") from None
    for note in made.notes:
        print(note)
    if lines := [(page, cell) for page, cells in made.cells.items() for cell in cells]:
        print("\nTo set a cell in an article, paste its line there, with this site's address in place of SITE:\n")
        for page, cell in lines:
            print(f'  <script async src="SITE/embed.js?page={quote(page)}&amp;cell={cell}"></script>')
    folder = f'"{out}"' if os.name == "nt" else shlex.quote(str(out))
    print(f"\nPublished to {out}. Put it on any file host, or try it here:\n\n  python -m http.server -d {folder}")
