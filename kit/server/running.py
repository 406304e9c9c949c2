"""Runs a page's cells in its kernel."""

import asyncio
import re
from contextlib import suppress
from queue import Empty
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError
from voila.execute import VoilaExecutor

from kit.core import BadInput
from kit.pages.notebooks import DASHBOARDS, Page
from kit.server import fork_server
from kit.server.kernels import CONNECT_SECONDS

_WIDGET = "application/vnd.jupyter.widget-view+json"


class NotebookFault(Exception):
    """A notebook could not be read, or its cell `number`, which holds `source`, raised this."""

    def __init__(self, told: str, number: int = 0, source: str = "") -> None:
        super().__init__(re.sub(r"\x1b\[[\d;]*m", "", told))
        self.number, self.source = number, source


def widgets_in(cells: list[Any]) -> list[str]:
    """The ids of the widgets that these cells showed."""
    return [
        each.data[_WIDGET]["model_id"] for cell in cells for each in cell.outputs if _WIDGET in each.get("data", ())
    ]


async def _connect(client: Any, kernel: Any) -> None:
    """Waits until both channels work. Jupyter's own way ends with a fixed pause, which every page would pay."""
    client.start_channels(stdin=False, hb=False, control=False)
    client.allow_stdin = False
    async with asyncio.timeout(CONNECT_SECONDS):
        while await kernel.is_alive():
            client.kernel_info()
            with suppress(Empty):
                await client.get_shell_msg(timeout=1)
                await client.get_iopub_msg(timeout=0.05)
                return
    fork_server.give_up()
    raise ChildProcessError("The kernel ended as it started.")


def _listen_in_turns(shell: Any) -> None:
    """nbclient's stand-in for an Output sends on this socket while a reply is awaited, and the wake-up can be lost."""
    usual = shell.get_msg

    async def get_msg(timeout: float | None = None) -> Any:
        if timeout is not None:
            return await usual(timeout)
        while True:
            with suppress(Empty):
                return await usual(0.05)

    shell.get_msg = get_msg


async def _for_a_guest(client: Any, cells: list[Any]) -> list[Any]:
    """The widgets of the cell that holds the table. From here on the kernel sends nothing else."""
    shown = [widgets_in([each]) for each in cells]
    asked = {"place": f"__import__('kit.server.guests').server.guests.keep_to_the_table({shown})"}
    reply = await client.execute("", silent=True, user_expressions=asked, reply=True, timeout=CONNECT_SECONDS)
    if (place := int(reply["content"]["user_expressions"]["place"]["data"]["text/plain"])) < 0:
        raise NotebookFault("This notebook shows no dashboard.")
    cells[place].outputs = [each for each in cells[place].outputs if _WIDGET in each.get("data", ())]
    return [cells[place]]


async def run(page: Page, kernel: Any, *, whole: bool, host: bool) -> list[Any]:
    """The cells with their outputs. Unless `whole`, only the one that shows a guest's table."""
    try:
        # Without nbformat's validation, which is slow.
        notebook = nbformat.from_dict({"cells": await asyncio.to_thread(page.cells), "metadata": {}})
    except BadInput as refusal:
        raise NotebookFault(str(refusal)) from None
    cells = list(notebook.cells)
    replies: list[Any] = []
    # nbclient needs the widgets' state to stand in for an Output, and the kit's dashboards have none.
    executor = VoilaExecutor(
        notebook, km=kernel, store_widget_state=page.path is None or page.path.parent != DASHBOARDS, record_timing=False
    )
    executor.on_cell_error = lambda execute_reply, **_: replies.append(execute_reply["content"])
    executor.reset_execution_trackers()
    executor.kc = kernel.client()
    try:
        await _connect(executor.kc, kernel)
        _listen_in_turns(executor.kc.shell_channel)
        for at, cell in enumerate(cells):
            try:
                await executor.async_execute_cell(cell, at, store_history=False)
            except CellExecutionError as error:
                told = "\n".join(line.rstrip("\n") for line in replies[-1].get("traceback", ()))
                raise NotebookFault(told or f"{error.ename}: {error.evalue}", at + 1, cell.source) from None
            if replies:  # The cell is tagged as one that raises.
                said = "{ename}: {evalue}".format(**replies.pop()) if host else "This cell raises an error."
                cell.outputs.append(nbformat.from_dict({"data": {"text/plain": said}}))
        if not whole and page.kind == "own":
            cells = await _for_a_guest(executor.kc, cells)
    finally:
        executor.kc.stop_channels()
    return cells
