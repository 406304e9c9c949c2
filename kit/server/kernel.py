"""A page's kernel. It ends with its server, and keeps its tracebacks out of the browser."""

import multiprocessing
import os
import sys
import threading
import traceback
from typing import Any

# A page has no debugger and no completions, and these two cost every kernel time and memory.
sys.modules.update(dict.fromkeys(("debugpy", "jedi")))  # type: ignore[arg-type]

import ipywidgets  # noqa: E402
from ipykernel.kernelapp import IPKernelApp  # noqa: E402


def _end_with(server: Any) -> None:
    server.join()
    os._exit(0)


def _to_terminal(*_args: object, **_options: object) -> None:
    traceback.print_exc(file=sys.__stderr__)


def main(connection_file: str) -> None:
    if server := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(server,), daemon=True).start()
    app = IPKernelApp.instance(capture_fd_output=False, quiet=True, ignore_cwd=True)
    # On macOS this calls Objective-C, which kills a forked process.
    app.config.Kernel._darwin_app_nap = False
    app.log_connection_info = lambda: None  # type: ignore[method-assign]
    app.initialize(["-f", connection_file, "--HistoryManager.enabled=False", "--log-level=ERROR"])
    # ipywidgets does this as it is imported, which was before there was a kernel.
    ipywidgets.register_comm_target()
    app.shell.showtraceback = _to_terminal  # type: ignore[union-attr]
    app.start()


if __name__ == "__main__":
    main(sys.argv[1])
