"""Scripts and stylesheets, gzipped once and then kept by the browser."""

import asyncio
import gzip
import hashlib
import mimetypes
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

import msgspec

from kit.prose import typeset
from kit.server import auth
from kit.server.page import KitHandler
from kit.server.stock import stock_files

Edit = Callable[[bytes], bytes]
# Windows' registry often has these wrong, and a module with the wrong type does not load.
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


@lru_cache(maxsize=512)
def _packed(files: tuple[Path, ...], _changed: tuple[int, ...], edit: Edit) -> tuple[bytes, str]:
    body = gzip.compress(edit(b"\n".join(file.read_bytes() for file in files)), 6, mtime=0)
    return body, f'"{hashlib.sha256(body).hexdigest()[:20]}"'


def _fresh(files: tuple[Path, ...], edit: Edit) -> tuple[bytes, str]:
    return _packed(files, tuple(file.stat().st_mtime_ns for file in files), edit)


def within(roots: Iterable[str | Path]) -> Callable[[str], tuple[Path, ...]]:
    """Finds a name among the files of these folders. Names are looked up, so none can lead outside them."""
    known: dict[str, tuple[Path, ...]] = {}
    for root in map(Path, roots):
        for file in root.rglob("*"):
            if file.is_file():
                known.setdefault(file.relative_to(root).as_posix(), (file,))
    return lambda name: known.get(name, ())


class FileHandler(KitHandler):
    """`find` gives the files to join for a name. `for_good` is for addresses that change when their content does."""

    def initialize(self, find: Callable[[str], tuple[Path, ...]], for_good: bool = False, edit: Edit = bytes) -> None:
        self._find, self._for_good, self._edit = find, for_good, edit

    async def get(self, name: str = "") -> None:
        if not auth.visitor(self):
            return self.send_error(403)
        if not (files := self._find(name)):
            return self.send_error(404)
        body, tag = await asyncio.to_thread(_fresh, files, self._edit)
        kind = _TYPES.get(files[0].suffix) or mimetypes.guess_type(files[0])[0] or "application/octet-stream"
        self.set_header("Content-Type", kind)
        self.set_header(
            "Cache-Control", "private, max-age=31536000, immutable" if self._for_good else "private, no-cache"
        )
        self.set_header("Etag", tag)
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(body)
        else:
            self.write(gzip.decompress(body))


class StockHandler(KitHandler):
    async def get(self, name: str) -> None:
        if not auth.visitor(self):
            return self.send_error(403)
        if not (body := (await asyncio.to_thread(stock_files)).get(name)):
            return self.send_error(404)
        self.set_header("Content-Type", _TYPES.get(Path(name).suffix, "font/woff2"))
        self.set_header("Cache-Control", "private, no-cache")
        self.write(body)


class TypesetHandler(KitHandler):
    """Turns texts that hold TeX into HTML, for `formulae.js`."""

    def check_xsrf_cookie(self) -> None:
        """It changes nothing."""

    async def post(self) -> None:
        if not auth.visitor(self):
            return self.send_error(403)
        try:
            texts = msgspec.json.decode(self.request.body, type=list[str])
        except msgspec.MsgspecError:
            return self.send_error(400)
        self.set_header("Content-Type", "application/json")
        self.write(msgspec.json.encode(await asyncio.to_thread(lambda: [*map(typeset, texts)])))
