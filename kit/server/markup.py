"""The pieces of HTML that a served page and a published one share."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from kit.core.html import h
from kit.prose import Pictures, markdown

STATIC = Path(__file__).with_name("static")
ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E"
    "%3Crect width='16' height='16' rx='4' fill='%230a7565'/%3E"
    "%3Cpath d='M4.5 4.5h0M8 8h0M11.5 11.5h0' stroke='%23fff' stroke-width='3' stroke-linecap='round'/%3E%3C/svg%3E"
)


@cache
def inline(*paths: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def as_script(value: object, attributes: str) -> str:
    text = json.dumps(value).replace("<", "\\u003c")
    return f"<script {attributes}>{text}</script>"


def prose(cell: dict[str, Any], pictures: Pictures) -> str:
    """A cell that is not code. A raw one is shown as it is, unless it is meant for some other format than HTML."""
    if cell["cell_type"] == "markdown":
        return f'<div class="pk-text">{pictures.into(markdown(cell["source"]), cell["attachments"])}</div>'
    meant_for = cell["metadata"].get("raw_mimetype") or cell["metadata"].get("format") or "text/html"
    return f'<div class="pk-text">{pictures.into(cell["source"])}</div>' if meant_for == "text/html" else ""


def way_home(address: str) -> str:
    return str(h("nav.pk", h("div", h("a.pk-button.pk-quiet", "‹ Play kit", href=address))))
