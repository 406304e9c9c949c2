"""One HTML file that opens offline and prints well."""

from collections.abc import Iterable
from html import escape

from kit.core.pieces import grid

_STYLE = """
:root { color-scheme: light dark; --paper: #fffdf7; --ink: #1f2d2a; --soft: #55605c; --line: #cfc8b5;
  --accent: #0b7566; --wash: #f3eedf; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #18211f; --ink: #ece8dc; --soft: #aab3ae; --line: #46524e; --accent: #5fd0bd; --wash: #222e2b; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; }
main { max-width: 52rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; }
h1 { font-size: 1.8rem; line-height: 1.15; margin: 0 0 .2rem; }
h2 { font-size: 1.1rem; margin: 1.3rem 0 .4rem; color: var(--accent); break-after: avoid; }
p { margin: .4rem 0; }
.soft { color: var(--soft); }
table { width: 100%; border-collapse: collapse; margin: .4rem 0; }
caption { text-align: left; font-weight: 600; }
th, td { padding: .3rem .5rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { font-size: .85rem; color: var(--soft); overflow-wrap: normal; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
svg, img { max-width: 100%; }
tr, svg, figure { break-inside: avoid; }
@page { margin: 14mm; }
@media print {
  :root { --paper: #fff; --ink: #000; }
  body { font-size: 10pt; }
  main { max-width: none; padding: 0; }
}
"""


def html_page(title: str, body: str, *, style: str = "", scripts: bool = False) -> str:
    """A whole HTML page. `title` is text; `body` is HTML, in which you have passed users' text through `html.escape`.

    >>> page = html_page("Friday", html_table(["Name", "Dice"], [["Alex", 18]]))

    The page may fetch nothing, and runs no script unless `scripts` allows the inline ones in `body`. It follows light
    and dark, and `style` can use its colours: --paper, --ink, --soft, --line, --accent and --wash.
    """
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; font-src data:; form-action 'none'"
    if scripts:
        policy += "; script-src 'unsafe-inline' 'unsafe-eval'"
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n"
        f"<body>\n<main>\n{body}\n</main>\n</body>\n</html>\n"
    )


def html_table(header: Iterable[str], rows: Iterable[Iterable[object]], caption: str = "") -> str:
    """An HTML table of `rows` under a `header` and a `caption`, with every cell escaped.

    >>> pools = html_table(["Name", "Dice"], [["Alex", 18], ["Betty", 20]], "Pools")

    A column of numbers is set to the right, and None is a blank.
    """
    return str(grid(list(header), ([_text(cell) for cell in row] for row in rows), caption, row_names=False))


def _text(cell: object) -> object:
    return cell if cell is None or isinstance(cell, int | float) else str(cell) + ""  # Never markup.
