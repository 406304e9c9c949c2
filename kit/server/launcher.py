"""Puts Voila's parts and the kit's together, and runs them until Ctrl-C."""

import asyncio
import hashlib
import logging
import re
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import voila
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from kit.server.auth import KernelOwner
from kit.server.channel import Channel, KernelModel, Shutdown
from kit.server.files import FileHandler, StockHandler, TypesetHandler, within
from kit.server.kernels import OwnKernelSpec, PageKernel, PageKernels, Pages
from kit.server.page import NoPage, PageHandler
from kit.table.shelf import Shelf
from kit.teaching.classroom.records import lessons_open
from kit.ui import plotly_js
from kit.ui.assets import STATIC, STYLES
from kit.ui.environment import served_path

_KERNEL = r"(?P<kernel_id>[0-9a-f-]{36})"
_EXTENSIONS = ["@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8", "anywidget"]
# Voila insists on loading a MathJax. The page has its own stand-in, in formulae.js.
_NO_MATHJAX = "data:text/javascript,//"


class Room(NamedTuple):
    """The places for tables' pages and for all pages together, and the public origin if a proxy is in front."""

    pages: int
    fit: int
    origin: str


def _voila(private: str) -> Any:
    """Voila's application, set up but not started, and deaf to the user's own Jupyter configuration."""
    config = Config()
    config.VoilaConfiguration.update(kernel_spec_manager_class=OwnKernelSpec, multi_kernel_manager_class=PageKernels)
    # It is 5 MB, and the kit draws plotly's figures itself.
    config.VoilaConfiguration.extension_denylist = ["jupyterlab-plotly"]
    config.MappingKernelManager.buffer_offline_messages = False
    config.MultiKernelManager.kernel_manager_class = f"{PageKernel.__module__}.{PageKernel.__name__}"
    # A record of every message, against replays that the kernels' private sockets already rule out.
    config.Session.digest_history_size = 0
    # Past its rate limit, Jupyter drops updates without a word.
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    app = Voila(config=config, identity_provider_class=KernelOwner, log_level=logging.ERROR)
    app.voila_configuration = VoilaConfiguration(parent=app)
    app.connection_dir = private
    app.setup_template_dirs()
    return app


def _application(private: str, shelf: Shelf, port: int, room: Room) -> Application:
    app, base = _voila(private), served_path()
    settings = app.init_settings()
    page_config = get_page_config(f"{base}/", settings, app.log, app.voila_configuration)
    static = f"/voila/static/{voila.__version__}"
    page_config |= {"fullStaticUrl": base + static, "fullMathjaxUrl": _NO_MATHJAX}
    offered = page_config["federated_extensions"]
    extensions = {each["name"] for each in offered}
    in_extension = {name: within(f"{root}/{name}" for root in app.labextensions_path) for name in extensions}

    def extension_file(name: str) -> Any:
        extension, _, file = name.partition("/static/")
        return in_extension[extension](f"static/{file}") if extension in extensions else ()

    settings.update(
        shelf=shelf,
        port=port,
        origin=room.origin,
        pages=Pages(app.kernel_manager, room.pages, room.fit, bool(room.origin)),
        users_page_config=page_config,
        page_config=page_config | {"federated_extensions": [each for each in offered if each["name"] in _EXTENSIONS]},
        config=app.config,
        cookie_secret=hashlib.sha256(f"cookies {shelf.host_token}".encode()).digest(),
        # A phone that has gone to sleep closes nothing, so its kernel is freed when it stops answering.
        ws_ping_interval=10_000,
        ws_ping_timeout=30_000,
        default_handler_class=NoPage,
        compress_response=True,
        # Tornado's access log would write out the tokens.
        log_function=lambda handler: None,
    )
    PeriodicCallback(partial(settings["pages"].close_lessons, partial(lessons_open, shelf)), 1000).start()
    routes: list[Any] = [
        ("/?", PageHandler),
        ("/voila/render/(.+)", PageHandler),
        (f"/api/kernels/{_KERNEL}", KernelModel),
        (f"/api/kernels/{_KERNEL}/channels", Channel),
        (f"/voila/api/shutdown/{_KERNEL}", Shutdown),
        (f"{static}/(.+)", FileHandler, {"find": within(app.static_paths), "for_good": True}),
        ("/voila/labextensions/(.+)", FileHandler, {"find": extension_file, "for_good": True}),
        ("/playkit/static/(.+)", FileHandler, {"find": within([STATIC])}),
        ("/playkit/stock/(.+)", StockHandler),
        ("/playkit/typeset", TypesetHandler),
        ("/playkit/kit.css", FileHandler, {"find": lambda _: STYLES}),
        ("/playkit/plotly.js", FileHandler, {"find": lambda _: (plotly_js.whole(),)}),
        ("/playkit/small/plotly.js", FileHandler, {"find": lambda _: (plotly_js.whole(),), "edit": plotly_js.small}),
    ]
    # Some proxies take the sub-path off, and some leave it on.
    routes = [(f"(?:{re.escape(base)})?{path}", *rest) for path, *rest in routes]
    return Application(routes, **settings)


async def _drop_unfinished(manager: Any) -> None:
    """A page that was still opening leaves tasks and sockets behind, and either could keep the process from ending."""
    for _ in range(50):
        if not (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
            break
        # Again and again, since some of Jupyter's ignore the first time.
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=0.1)
    manager.context.destroy(linger=0)


async def _serve(listener: socket.socket, shelf: Shelf, room: Room, greeting: str, address: str | None) -> None:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    # SIGHUP is the terminal being closed. Windows has none.
    for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    with tempfile.TemporaryDirectory(prefix="playkit-", ignore_cleanup_errors=True) as private:
        application = _application(private, shelf, listener.getsockname()[1], room)
        server = HTTPServer(application, max_body_size=64 * 1024)
        server.add_sockets([listener])
        print(greeting, flush=True)
        if address:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while not stopped.is_set():
            # On Windows, Ctrl-C does not wake the loop.
            with suppress(TimeoutError):
                await asyncio.wait_for(stopped.wait(), 0.5)
        server.stop()
        # What Jupyter and Tornado say of the pages that are now cut off is no use to the host.
        logging.getLogger("tornado").setLevel(logging.CRITICAL)
        loop.set_exception_handler(lambda *_: None)
        # A page that still got an answer would reload into nothing, instead of waiting for the server's return.
        await server.close_all_connections()
        await application.settings["pages"].end_all()
        await _drop_unfinished(application.settings["kernel_manager"])
    with suppress(OSError):
        print("Stopped. Every move is saved.", flush=True)


def run(listener: socket.socket, shelf: Shelf, room: Room, greeting: str, address: str | None) -> None:
    """Prints `greeting` once pages can be served, and opens `address` in a browser if there is one."""
    logging.getLogger("tornado").setLevel(logging.ERROR)
    # ZeroMQ needs the selector loop, which is not Windows' default.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop if sys.platform == "win32" else None) as runner:
        runner.run(_serve(listener, shelf, room, greeting, address))
