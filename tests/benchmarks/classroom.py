"""A hundred pupils join at once, each with a real kernel: under `playkit serve`, and the same page under stock Voila.

A pupil here speaks the widgets' own protocol over a websocket. So many browsers would be the only thing measured.
"""

import asyncio
import json
import re
import shutil
import tempfile
import time
import uuid
from pathlib import Path

import psutil
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from kit.pages.notebooks import DASHBOARDS
from kit.table.shelf import Shelf
from kit.teaching import classroom
from tests.benchmarks.measuring import family, megabytes, print_table
from tests.browser import jupyter
from tests.browser.driving import Server

PUPILS = 100


class Pupil:
    def __init__(self):
        self.widgets, self.changed = {}, asyncio.Event()

    async def open(self, address):
        page = await AsyncHTTPClient(max_clients=PUPILS).fetch(address, request_timeout=300)
        kernel = re.search(r'"kernelId": "(.+?)"', page.body.decode())[1]
        cookies = "; ".join(each.split(";")[0] for each in page.headers.get_list("Set-Cookie"))
        channel = f"ws://{address.split('/')[2]}/api/kernels/{kernel}/channels?session_id={uuid.uuid4()}"
        self.line = await websocket_connect(HTTPRequest(channel, headers={"Cookie": cookies}, request_timeout=300))
        control = uuid.uuid4().hex
        self.send("comm_open", control, {}, target_name="jupyter.widget.control")
        self.send("comm_msg", control, {"method": "request_states"})
        self.listening = asyncio.ensure_future(self.listen())

    def send(self, kind, comm, data, **more):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "pupil", "version": "5.3", "username": ""}
        content = {"comm_id": comm, "data": data, **more}
        message = {"header": header, "parent_header": {}, "metadata": {"version": "1.0.0"}, "content": content}
        self.line.write_message(json.dumps(message | {"channel": "shell"}))

    async def listen(self):
        while frame := await self.line.read_message():
            content = json.loads(frame)["content"]
            data = content.get("data", {})
            self.widgets |= {comm: each["state"] for comm, each in data.get("states", {}).items()}
            if "state" in data:
                self.widgets.setdefault(content["comm_id"], {}).update(data["state"])
            self.changed.set()

    async def find(self, trait, text):
        async with asyncio.timeout(300):
            while True:
                for comm, state in self.widgets.items():
                    if text in state.get(trait, ""):
                        return comm
                self.changed.clear()
                await self.changed.wait()

    async def press(self, label):
        self.send(
            "comm_msg", await self.find("description", label), {"method": "custom", "content": {"event": "click"}}
        )

    async def join(self, address, nickname, door):
        async with door:
            await self.open(address)
            await self.find("description", "Your nickname")
        typed = {"method": "update", "state": {"value": nickname}}
        self.send("comm_msg", await self.find("description", "Your nickname"), typed)
        await self.press("Join")
        await self.find("html", "You are in")

    async def answer(self):
        pick = {"method": "custom", "content": {"pick": "4 dice"}}
        self.send("comm_msg", await self.find("html", 'data-pick="4 dice"'), pick)
        await self.press("Lock in my guess")
        await self.find("html", "Locked in")


async def lesson(table, address, processes, at_once=PUPILS):
    pupils, door = [Pupil() for _ in range(PUPILS)], asyncio.Semaphore(at_once)
    start = time.perf_counter()
    await asyncio.gather(*(pupil.join(address, f"Pupil {at}", door) for at, pupil in enumerate(pupils)))
    joined = time.perf_counter()
    table.gm.play(classroom.Ask("tqb-worst"))
    await asyncio.gather(*(pupil.answer() for pupil in pupils))
    guessed = time.perf_counter()
    guesses = len(table.state.guesses)
    table.gm.play(classroom.ShowGuesses())
    await asyncio.sleep(3)
    await asyncio.gather(*(pupil.press("Roll 100") for pupil in pupils))
    await asyncio.gather(*(pupil.find("html", "Your rolls") for pupil in pupils))
    await asyncio.sleep(5)
    revealing = time.perf_counter()
    table.gm.play(classroom.Reveal())
    await asyncio.gather(*(pupil.find("html", "<h3>Why</h3>") for pupil in pupils))
    revealed = time.perf_counter() - revealing
    different = len({entry.dice for entry in table.log if entry.dice})
    memory = megabytes(processes())
    for pupil in pupils:
        pupil.line.close()
    return joined - start, guessed - joined, revealed, memory, guesses, different


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Server(folder) as server:
            # By the time that a class scans the code, the teacher's page has been open for a while.
            time.sleep(5)
            table = server.table(classroom.Game(), ["Teacher"])
            kit = asyncio.run(lesson(table, server.link(table), lambda: family(server.process)))
        shutil.copy(DASHBOARDS / "classroom.ipynb", folder)
        table = server.table(classroom.Game(), ["Teacher"])
        with jupyter.voila(folder, PLAYKIT_SERVED="http://127.0.0.1", PLAYKIT_DATA=str(server.shelf.folder)) as origin:
            address = f"{origin}/voila/render/classroom.ipynb?token={Shelf.token(table, table.links.secret('join'))}"
            # Stock Voila's kernels race for ports, and some fail, if many start together.
            stock = asyncio.run(lesson(table, address, lambda: family(psutil.Process())[1:], at_once=3))
    rows = [
        ("All have joined", "{:.1f} s"),
        ("From the question to the last guess locked", "{:.1f} s"),
        ("From the reveal until the last pupil has it", "{:.2f} s"),
        ("Memory of the server and every kernel (PSS)", "{:,.0f} MB"),
    ]
    print_table(
        [f"{PUPILS} pupils at once", "Kit", "Stock Voila", "Ratio"],
        [
            (label, form.format(ours), form.format(theirs), f"{theirs / ours:.1f}×")
            for (label, form), ours, theirs in zip(rows, kit, stock, strict=False)
        ]
        + [("Guesses that arrived", kit[4], stock[4], ""), ("Pupils whose dice differ", kit[5], stock[5], "")],
    )


if __name__ == "__main__":
    main()
