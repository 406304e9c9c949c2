"""The pieces of HTML that a served page and a published one share."""

import json
from functools import cache
from pathlib import Path

from nbconvert.filters.markdown_mistune import markdown2html_mistune

from kit.core.html import h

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


def prose(markdown: str) -> str:
    return f'<div class="pk-text">{markdown2html_mistune(markdown)}</div>'


def way_home(address: str) -> str:
    return str(h("nav.pk", h("div", h("a.pk-button.pk-quiet", "‹ Play kit", href=address))))
