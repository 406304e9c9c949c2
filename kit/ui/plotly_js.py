"""plotly's own copy of plotly.js, and a small cut of it for the kit's own charts."""

import re
from importlib.util import find_spec
from pathlib import Path

_ENDING = re.compile(
    rb"var ([\w$]+)=([\w$]+\(\));\1\.register\(\[((?:[\w$]+\(\),?){20,})\]\);.{0,40}?return [\w$]+\(\);"
)
"""Where the bundle registers every kind of chart with its core. Bars are the first, and heat maps the third."""
_EAGER = b"//# allFunctionsCalledOnLoad\n"
"""Has Chromium compile the script as it arrives, off the page's thread."""


def whole() -> Path:
    """Found without importing plotly."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def small(script: bytes, wrap: bytes = b"%s") -> bytes:
    """Only lines, bars and heat maps: a quarter of the weight, and no pause as it starts.

    Each module in the bundle follows those that it needs, so the rest can be cut off. A release that is laid out
    otherwise is left whole.
    """
    if ending := _ENDING.search(script, max(0, script.rfind(b".register([") - 100)):
        bars, _, heat, *_ = ending[3].split(b",")
        last = script.find(b"var %s=" % heat.removesuffix(b"()"))
        kept = script[: script.find(b"});", last) + 3] if last > 0 else b""
        if all(b'moduleType:"trace",name:"%s"' % kind in kept for kind in (b"bar", b"heatmap")):
            start = b"var small=%s;small.register([%s,%s]);return small;" % (ending[2], bars, heat)
            return _EAGER + wrap % (kept + start + script[ending.end() :])
    return wrap % script
