"""`playkit publish`: a static site whose pages run the kit's own Python in the browser."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kit.core import BadInput

MANIFEST = "playkit-site.json"
"""Lists a site's files, so that publishing again replaces those and nothing else."""


def _check_is_ours(out: Path) -> None:
    if out.is_file():
        raise BadInput(f"{out} is a file: give a folder to publish into.")
    known = {MANIFEST}
    with suppress(OSError, ValueError, TypeError):
        known |= set(json.loads((out / MANIFEST).read_bytes()))
    known |= {name.partition("/")[0] for name in known if isinstance(name, str)}
    for path in out.rglob("*"):
        if (name := path.relative_to(out).as_posix()) not in known:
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
                path.rename(target / path.name)


def publish(out: Path, notebooks: Sequence[Path] = ()) -> None:
    """Writes the kit's pages and these notebooks into `out`, which must be new, empty or an earlier site."""
    from kit.publish import fetching, own, site

    out = out.expanduser().resolve()
    try:
        _check_is_ours(out)
        users = own.Own(notebooks)
        fetching.program("node")
        _write(out, site.site_files(users))
    except BadInput:
        raise
    except OSError as error:
        raise BadInput(f"The site could not be written ({error.filename or out}: {error.strerror}).") from None
    print(f"Published to {out}. Put it on any file host, or try it here:\n\n  python -m http.server -d {out}")
