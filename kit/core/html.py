"""Builds HTML in which every string is text unless it was built here."""

from collections.abc import Iterable
from html import escape

_VOID = {"br", "hr", "img", "input", "meta"}


class Html(str):
    """Markup that is already safe. Adding or formatting it gives a plain string, which is escaped again.

    >>> Html("<b>Never with a user's text in it</b>")
    "<b>Never with a user's text in it</b>"
    """

    __slots__ = ()


def join(*parts: object) -> Html:
    """Text, markup and iterables of them, one after another. None and booleans are left out."""
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part if isinstance(part, Html) else escape(str(part), quote=False))
        elif isinstance(part, Iterable):
            pieces.append(join(*part))
        elif part is not None and not isinstance(part, bool):
            pieces.append(escape(str(part), quote=False))
    return Html("".join(pieces))


def h(tag: str, /, *children: object, cls: object = "", **attributes: object) -> Html:
    """An HTML element, whose `children` are text unless they were built here too.

    >>> h("button.pk-chip", "Alex", cls="pk-on", data_pick="alex", aria_pressed=True)
    '<button class="pk-chip pk-on" data-pick="alex" aria-pressed="true">Alex</button>'

    `tag` may end in classes, and `cls` adds more. Other keywords are attributes.
    One that is None or False is left out, except that ARIA's spell out "false".
    """
    name, *classes = tag.split(".")
    written = ""
    for key, value in {"class": " ".join([*classes, str(cls)] if cls else classes) or None, **attributes}.items():
        if isinstance(value, bool):
            value = str(value).lower() if key.startswith("aria_") else "" if value else None
        if value is not None:
            written += f' {key.replace("_", "-")}="{escape(str(value))}"'
    return Html(f"<{name}{written}>" if name in _VOID else f"<{name}{written}>{join(*children)}</{name}>")
