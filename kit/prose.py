"""A notebook's Markdown, formulae and pictures as HTML that needs no script and no other file."""

import base64
import mimetypes
import re
import sys
from collections.abc import Mapping
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

MOST_TEX = 5000
_CODE = r"(?m:^ {0,3}(?P<fence>`{3,}|~{3,}).*?(?:^ {0,3}(?P=fence)|\Z))|(?P<ticks>`+).+?(?P=ticks)|<(?P<tag>pre|code)\b.*?</(?P=tag)>"  # noqa: E501
_TEX = (
    r"\\\$"
    r"|\$\$(?P<shown>.+?)\$\$|\\{1,2}\[(?P<bracketed>.+?)\\{1,2}\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    # A dollar that a digit follows may be a price: it closes no formula, and leaves the next one to open.
    r"|\$(?!\d[^$]*[\s(]\$)(?P<inline>(?:\\.|[^$`\n\\]|\n(?!\s*\n))+?)\$(?!\d)"
    r"|\\{1,2}\((?P<parenthesised>.+?)\\{1,2}\)"
)
# In Markdown, one backslash only escapes the bracket.
_IN_MARKDOWN = re.compile(_CODE + "|" + _TEX.replace("{1,2}", "{2}"), re.DOTALL)
_IN_TEXT = re.compile(_TEX, re.DOTALL)
_SOURCE = re.compile(r"""(?i)(<(?:img|audio|video|source)\b[^>]*?\ssrc\s*=\s*)(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


def _formula(found: re.Match[str]) -> str:
    """As MathML. What cannot be read stays as it was typed."""
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element

    shown = found["shown"] or found["bracketed"] or found["environment"]
    tex = shown or found["inline"] or found["parenthesised"]
    if not tex or len(tex) > MOST_TEX:
        return "$" if found[0] == r"\$" else escape(found[0])
    try:
        tree = convert_to_element(tex, display="block" if shown else "inline")
    except Exception:  # Its errors have no common base.
        return escape(found[0])
    # Its own way of writing the tree out would let a player's \text{<script>} through.
    for part in tree.iter():
        part.text, part.tail = part.text and unescape(part.text), part.tail and unescape(part.tail)
        part.attrib.pop("href", None)
    return tostring(tree, encoding="unicode")


def typeset(text: str) -> str:
    r"""Plain text as HTML, with its formulae set.

    >>> typeset(r"$\frac16$ <")[-60:]
    '<mrow><mfrac><mn>1</mn><mn>6</mn></mfrac></mrow></math> &lt;'
    """
    parts, at = [], 0
    for found in _IN_TEXT.finditer(text):
        parts += [escape(text[at : found.start()]), _formula(found)]
        at = found.end()
    return "".join([*parts, escape(text[at:])])


def markdown(text: str) -> str:
    """As Jupyter reads it. Formulae are set aside first, since Markdown would take their stars and underscores."""
    import mistune

    formulae: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if found["fence"] or found["ticks"] or found["tag"]:
            return found[0]
        formulae.append(_formula(found))
        return f"\ue000{len(formulae) - 1}\ue001"

    def with_id(heading: re.Match[str]) -> str:
        name = "-".join(unescape(re.sub(r"<[^>]*>|\ue000\d+\ue001", "", heading[2])).split())
        return f'<h{heading[1]} id="{escape(name)}">{heading[2]}</h{heading[1]}>'

    render = mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "url", "task_lists"])
    render.renderer._allow_harmful_protocols = True  # type: ignore[union-attr]
    html = str(render(_IN_MARKDOWN.sub(set_aside, re.sub("[\ue000\ue001]", "", text))))
    html = re.sub(r"<h([1-6])>(.*?)</h\1>", with_id, html)
    return re.sub(r"\ue000(\d+)\ue001", lambda found: formulae[int(found[1])], html)


def data_address(kind: str, data: str | bytes | list[str]) -> str:
    """`data` is as a notebook holds it: base64, bar an SVG's text."""
    data = "".join(data) if isinstance(data, list) else data
    data = data.encode() if isinstance(data, str) and data.lstrip().startswith("<") else data
    return f"data:{kind};base64,{base64.b64encode(data).decode() if isinstance(data, bytes) else ''.join(data.split())}"


class Pictures:
    """Puts pictures into the HTML that shows them, so that only those who are sent it can see them.

    Addresses are taken from `folder`, and none may lead out of `top`.
    """

    def __init__(self, folder: Path, top: Path | None = None) -> None:
        self._folder, self._top = folder, (top or folder).resolve()
        self.shown: set[Path] = set()

    def into(self, html: str, attached: Mapping[str, Mapping[str, Any]] = {}) -> str:
        def put(found: re.Match[str]) -> str:
            address = self._address(unescape(found[2] or found[3] or found[4] or ""), attached)
            return f'{found[1]}"{escape(address)}"' if address else found[0]

        return _SOURCE.sub(put, html)

    def _address(self, source: str, attached: Mapping[str, Mapping[str, Any]]) -> str | None:
        if source.startswith(("data:", "/", "#")) or not source:
            return None
        name = unquote(source.removeprefix("attachment:"))
        if source.startswith("attachment:") and attached.get(name):
            return data_address(*next(iter(attached[name].items())))
        try:
            if (address := urlsplit(source)).scheme not in ("", "attachment"):
                return None
            path = self._folder / unquote(address.path)
            kind = {".webp": "image/webp"}.get(path.suffix.lower()) or mimetypes.guess_type(path)[0] or ""
            if not path.resolve().is_relative_to(self._top):
                why = "it is outside the notebook's folder"
            elif not kind.startswith(("image/", "audio/", "video/")):
                why = "it is not a picture"
            else:
                data = path.read_bytes()
                self.shown.add(path)
                return data_address(kind, data)
        except (OSError, ValueError) as error:
            why = "there is no such file" if isinstance(error, FileNotFoundError) else "it cannot be read"
        self.warn(f"The picture {name} is not shown: {why}.")
        return None

    def warn(self, sentence: str) -> None:
        print(sentence, file=sys.__stderr__, flush=True)
