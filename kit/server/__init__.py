"""`playkit serve`: Voila, with the kit's own links, page and kernels."""

import os
from collections.abc import Iterable
from pathlib import Path

from kit.catalogue import SOURCE
from kit.core import BadInput


def serve(
    ports: Iterable[int],
    *,
    lan: bool,
    browser: bool,
    data: Path | None,
    most_pages: int,
    source: Path | None = None,
    url: str = "",
) -> None:
    """Serves on the first of `ports` that is free, until interrupted. `source` holds the user's own pages.

    `url` is the address of a proxy in front.
    """
    from kit.server import fork_server, limits, network
    from kit.table.shelf import Shelf

    origin, path = network.public_address(url) if url else ("", "")
    os.environ.pop(SOURCE, None)
    if source:
        source = source.expanduser().resolve()
        if not (source.is_dir() or (source.is_file() and source.suffix in (".ipynb", ".py"))):
            raise BadInput(f"{source} is not a folder or a notebook." if source.exists() else f"There is no {source}.")
        os.environ[SOURCE] = str(source)
    shelf = Shelf(data)
    token = shelf.host_token
    listener = network.listen(ports, lan)
    port = listener.getsockname()[1]
    shared = network.lan_address() if lan else None
    os.environ.pop("PLAYKIT_LAN", None)
    os.environ.update(
        PLAYKIT_DATA=str(shelf.folder), PLAYKIT_SERVED=origin + path or f"http://{shared or network.LOOPBACK}:{port}"
    )
    if shared or url:
        os.environ["PLAYKIT_LAN"] = "1"
    # Or a random.py in the working folder would stand in for Python's own, in every kernel.
    os.environ["PYTHONSAFEPATH"] = "1"
    # As many again for the lessons link.
    if (fit := limits.pages_that_fit(2 * most_pages)) < most_pages:
        print(f"This computer's limit on open files allows {fit} pages at once, not {most_pages}.")
    # Started first, so that it loads the kit while this process loads Voila.
    fork_server.start()

    from kit.server.launcher import Room, run

    local = f"http://{network.LOOPBACK}:{port}"
    address = f"{origin + path or local}/?token={token}"
    reach = "Only this computer can connect. Add --lan for phones."
    if lan:
        reach = (
            "Start a table, and its QR code appears here too." if shared else "No network was found for phones to join."
        )
    if url:
        reach = f"Your proxy or tunnel must pass that address on to {local}."
    greeting = f"Play kit is open at\n\n    {address}\n\n{reach}\nTables are kept in {shelf.folder}\nCtrl-C stops it."
    run(
        listener,
        shelf,
        Room(min(fit, most_pages), fit, origin),
        greeting,
        address if browser else None,
    )
