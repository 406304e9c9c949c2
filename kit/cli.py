"""The `playkit` command."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from kit import BadInput, __version__

PORT = 8866
MOST_PAGES = 120


def _between(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return read


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("playkit", description="Five tabletop mechanics to play, teach and tinker with.")
    parser.add_argument("--version", action="version", version=f"playkit {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    about = "serve the dashboards and open the home page"
    serve = commands.add_parser("serve", help=about, description=about)
    serve.add_argument(
        "source", nargs="?", type=Path, metavar="FOLDER_OR_NOTEBOOK", help="your own notebooks and games, to serve too"
    )
    serve.add_argument(
        "--lan", action="store_true", help="let phones on this network join (default: this computer only)"
    )
    serve.add_argument(
        "--port", type=_between(0, 65535), metavar="N", help=f"default: {PORT}, or the next that is free"
    )
    serve.add_argument("--url", default="", help="the https address of a proxy or tunnel that is in front of the kit")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    serve.add_argument("--data", type=Path, metavar="DIR", help="where tables are kept (default: your data folder)")
    serve.add_argument(
        "--max-pages",
        type=_between(1, 1000),
        default=MOST_PAGES,
        metavar="N",
        help="pages open at once (default: %(default)s)",
    )

    about = "copy the lessons, play sessions and dashboards into a folder, overwriting nothing"
    commands.add_parser("notebooks", help=about, description=about).add_argument("folder", type=Path, metavar="DIR")

    about = "write a small working game into a new folder, to make your own from"
    commands.add_parser("new", help=about, description=about).add_argument("folder", type=Path, metavar="FOLDER")

    about = "write a static site that runs in the browser: the lessons, the games and any notebooks of yours"
    publish = commands.add_parser("publish", help=about, description=about)
    publish.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder, or a site to replace")
    publish.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK_OR_FOLDER", help="yours, to publish too")
    publish.add_argument("--only", action="store_true", help="publish yours alone, without the kit's pages")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    given = parser.parse_args(argv)
    try:
        if given.command == "serve":
            from kit.server import serve

            ports = range(PORT, PORT + 20) if given.port is None else [given.port]
            serve(
                ports,
                lan=given.lan,
                browser=not given.no_browser,
                data=given.data,
                most_pages=given.max_pages,
                source=given.source,
                url=given.url,
            )
        elif given.command == "notebooks":
            from kit.scaffold import copy_notebooks

            copy_notebooks(given.folder.expanduser())
        elif given.command == "new":
            from kit.scaffold import new_game

            new_game(given.folder.expanduser().resolve())
        elif given.command == "publish":
            from kit.publish import publish

            publish(given.out, given.notebooks, given.only)
        else:
            parser.print_help()
    except BadInput as refusal:
        print(f"playkit: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
