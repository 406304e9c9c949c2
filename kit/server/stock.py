"""What ipywidgets' own controls need to look right: JupyterLab's colours, and the icons that Voila carries."""

import re
from functools import cache
from pathlib import Path

from jupyter_core.paths import jupyter_path

from kit.server.markup import STATIC


def _shared(*parts: str) -> Path:
    return next(path for path in map(Path, jupyter_path(*parts)) if path.exists())


@cache
def stock_files() -> dict[str, bytes]:
    """`stock.css`, and its fonts by name. Only a page of the user's own links to it."""
    styles = _shared("voila", "templates", "base", "static", "voila-style.js")
    script = styles.read_text("utf-8")
    fonts = re.findall(r'"(\w+\.woff2)"', script)
    icons = re.findall(r"(?:\.fa\.|\.)fa-[\w.,:-]+:before\{content:\"[^\"]+\"\}", script)
    light, dark = (
        re.sub(r"(?s)/\*.*?\*/", "", _shared("nbconvert", "templates", "lab", "static", name).read_text("utf-8"))
        for name in ("theme-light.css", "theme-dark.css")
    )
    lab = _shared("nbconvert", "templates", "lab", "static", "index.css").read_text("utf-8")
    css = [
        *re.findall(r"\.jp-RenderedText pre \.ansi-[\w-]+ \{[^}]*\}", lab),
        f"{light} @media (prefers-color-scheme: dark) {{ {dark} }}".replace(":root", "html:root"),
        *(f'@font-face {{ font-family: "Stock icons"; src: url({name}); }}' for name in fonts),
        *(each.replace("\\\\", "\\") for each in icons),
        (STATIC / "stock.css").read_text("utf-8"),
    ]
    return {"stock.css": "\n".join(css).encode(), **{name: styles.with_name(name).read_bytes() for name in fonts}}
