"""A page's kernel. It ends with its server, and keeps its tracebacks out of the browser."""

import multiprocessing
import os
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

# A page has no debugger and no completions, and these two cost every kernel time and memory.
sys.modules.update(dict.fromkeys(("debugpy", "jedi")))  # type: ignore[arg-type]

import ipywidgets  # noqa: E402
from ipykernel.kernelapp import IPKernelApp  # noqa: E402

from kit.server import light_kernel  # noqa: E402


def _end_with(server: Any) -> None:
    server.join()
    os._exit(0)


def _to_terminal(*_args: object, **_options: object) -> None:
    traceback.print_exc(file=sys.__stderr__)
    if os.environ.get("PLAYKIT_BESIDE") and not os.environ.get("PLAYKIT_GUEST"):
        # An Output widget shows this, as when the function of an `interact` fails.
        print(traceback.format_exception_only(sys.exception())[-1], end="", file=sys.stderr, flush=True)
    # The server finds this in the reply to a cell that failed. A browser is never sent one.
    IPKernelApp.instance().shell._last_traceback = traceback.format_exception(*_from_the_cell())  # type: ignore[union-attr]


def _from_the_cell() -> tuple[Any, ...]:
    kind, error, frames = sys.exc_info()
    return kind, error, frames and (frames.tb_next or frames)


def _beside(folder: str, shell: Any) -> None:
    """Runs a user's notebook as Jupyter would: in its folder, whose modules come after Python's own."""
    os.chdir(folder)
    sys.path.insert(next((at for at, each in enumerate(sys.path) if each.endswith("-packages")), len(sys.path)), folder)
    from kit import catalogue
    from kit.prose import Pictures
    from kit.ui import showing

    showing.install(pictures := Pictures(Path(folder), catalogue.served_folder()))
    usual = shell.display_formatter.format

    def with_html(*given: Any, **options: Any) -> tuple[Any, Any]:
        data, metadata = usual(*given, **options)
        return showing.with_html(data, pictures), metadata

    shell.display_formatter.format = with_html


def main(connection_file: str) -> None:
    if server := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(server,), daemon=True).start()
    # Bytecode is dated to the second, and would hide a quick edit to the user's code.
    sys.dont_write_bytecode |= "PLAYKIT_SOURCE" in os.environ
    if server and os.environ.get(light_kernel.WANTED):
        return light_kernel.main(connection_file)
    app = IPKernelApp.instance(capture_fd_output=False, quiet=True, ignore_cwd=True)
    # On macOS this calls Objective-C, which kills a forked process.
    app.config.Kernel._darwin_app_nap = False
    app.log_connection_info = lambda: None  # type: ignore[method-assign]
    app.initialize(["-f", connection_file, "--HistoryManager.enabled=False", "--log-level=ERROR"])
    # ipywidgets does this as it is imported, which was before there was a kernel.
    ipywidgets.register_comm_target()
    app.shell.showtraceback = _to_terminal  # type: ignore[union-attr]
    if folder := os.environ.get("PLAYKIT_BESIDE"):
        _beside(folder, app.shell)
    app.start()


if __name__ == "__main__":
    main(sys.argv[1])
