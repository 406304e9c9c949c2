"""What stock Voila shows of an ordinary notebook, a served page and a published one show too."""

import base64
import gzip
import re
import struct
import zipfile
import zlib
from contextlib import suppress
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import TimeoutError as PageTimeout
from playwright.sync_api import expect

from kit import Table
from kit.cli import main
from kit.games import tqb
from tests.browser.driving import PHONE, Server, button, layout_faults, see, tap
from tests.browser.jupyter import voila
from tests.browser.publishing import alive, file_host
from tests.pages.own import write_notebook


def picture(width):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head, rows = struct.pack(">IIBBBBB", width, 20, 8, 2, 0, 0, 0), (b"\0" + b"\xc0\x40\x20" * width) * 20
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


PROSE = r"""# An ordinary post

One six in $n$ dice: $1-(5/6)^n$.

$$P = \frac{91}{216}$$

![beside](map.png) <img alt="tagged" src="art/tagged.png"> ![pasted](attachment:p.png)

| Dice | Chance |
|---|---|
| 3 | 42% |
"""
CELLS = [
    "import ipywidgets as W\ndef f(n=3): print('dice:', n)\nW.interact(f, n=(1, 6));",
    "out = W.Output()\nwith out: print('captured')\nout",
    """from IPython.display import *
print('wiped'); clear_output()
display(Markdown('**strong words** ![inner](inner.png)'), Math(r'\\frac{7}{36}'), Image('shown.png'))""",
    """W.VBox([W.HTMLMath(r'$\\frac{5}{18}$'), W.Button(icon='refresh'), W.Dropdown(options=['a'], description='Pick'),
    W.Accordion([W.Label('x')], titles=['More'])])""",
    "import plotly.graph_objects as go\ngo.Figure(go.Bar(x=[1, 2], y=[3, 4])).show()",
    "from kit import read_roster\nprint(*(each.name for each in read_roster('party.csv')))",
    "from kit.widgets import DicePoolBuilder, RewardSequencer\nRewardSequencer(dice=3, bare=True)",
    "DicePoolBuilder(dice=2, bare=True)",
]
WIDTHS = {"map.png": 31, "art/tagged.png": 32, "inner.png": 33, "shown.png": 34}


@pytest.fixture
def folder(tmp_path):
    (own := tmp_path / "own" / "art").mkdir(parents=True)
    own = own.parent
    for name, width in {**WIDTHS, "unseen.png": 99}.items():
        (own / name).write_bytes(picture(width))
    (own / "party.csv").write_text("Name\nMina\nOtto")
    (own / "marks.csv").write_text("Mina,F")
    Table(tqb.Game(), ["Al", "Bo"], path=own / "friday.table").close()
    cells = [
        new_markdown_cell(PROSE, attachments={"p.png": {"image/png": base64.b64encode(picture(35)).decode()}}),
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        new_code_cell("print('skipped')", metadata={"tags": ["skip-execution"]}),
        *map(new_code_cell, CELLS),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), own / "post.ipynb")
    return own


def shows_it_all(page, formulae=("91216", "736", "518")):
    for text in ("dice: 3", "captured", "strong words", "Mina Otto", "Roll 3 dice"):
        see(page, text)
    page.locator(".widget-slider .noUi-handle").first.press("ArrowRight")
    see(page, "dice: 4")
    shown = page.locator("#rendered_cells").inner_text()
    assert [text for text in ("wiped", "skipped", "dice: 3") if text in shown] == []
    for width in (*WIDTHS.values(), 35):
        page.wait_for_function("(width) => [...document.images].some((it) => it.naturalWidth === width)", arg=width)
    for digits in formulae:
        expect(page.locator("mfrac").filter(has_text=digits).first).to_be_attached()
    expect(page.locator(".js-plotly-plot").first.locator(".point")).to_have_count(2)
    expect(page.get_by_role("cell", name="42%")).to_be_visible()
    assert page.locator(".fa-refresh").evaluate("(it) => getComputedStyle(it, '::before').content") == '"\uf021"'


def looks_right(page):
    page.wait_for_function("[...document.fonts].some((it) => it.family.includes('Stock') && it.status === 'loaded')")
    select = page.get_by_label("Pick").evaluate(
        "(it) => ['color', 'backgroundColor'].map((n) => getComputedStyle(it)[n])"
    )
    ink, paper = (sum(map(int, re.findall(r"\d+", each)[:3])) for each in select)
    assert ink - paper > 400
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.long
def test_stock_voila(folder, visit):
    with voila(folder) as origin:
        # Stock Voila sometimes hangs on a notebook that uses Output, which the kit's server does not.
        for _ in range(3):
            with suppress(PageTimeout):
                (page := visit.blank()).goto(f"{origin}/voila/render/post.ipynb")
                break
        shows_it_all(page, ("91216", "736"))
        visit.errors.clear()


def test_served(folder, visit, tmp_path):
    with Server(tmp_path, str(folder)) as server:
        page = visit(server.host("own/post"), PHONE, color_scheme="dark")
        shows_it_all(page)
        looks_right(page)
        see(page, "ZeroDivisionError")
        for name in ("unseen.png", "marks.csv"):
            assert page.request.get(f"{server.origin}/voila/render/own/{name}").status == 404


@pytest.fixture
def post(folder, tmp_path, capsys):
    out = tmp_path / "host" / "my post"
    assert main(["publish", str(out), str(folder / "post.ipynb"), "--only"]) == 0
    with file_host(out.parent) as origin:
        yield SimpleNamespace(out=out, address=f"{origin}/my%20post", said=capsys.readouterr().out)


def test_published_alone_and_set_in_an_article(post, visit, tmp_path):
    public = sorted(re.findall(r"Public: (.*)", post.said))
    assert public == sorted(["post.ipynb", "party.csv", *WIDTHS])
    assert f"-d '{post.out}'" in post.said
    assert sorted(path.name for path in post.out.glob("*.html")) == ["index.html", "post.html"]
    with gzip.open(next(post.out.glob("files-*/kit.solid"))) as archive:
        packed = zipfile.ZipFile(archive).namelist()
    assert {name[4:] for name in packed if name.startswith("own/")} <= set(public)

    page = alive(visit.blank(PHONE, color_scheme="dark"), f"{post.address}/post.html")
    expect(page.locator("[property='og:title']")).to_have_attribute("content", "An ordinary post")
    expect(page.locator("[name=description]")).to_have_attribute("content", re.compile("^One six in"))
    shows_it_all(page)
    looks_right(page)
    page.close()

    lines = [line.replace("SITE", post.address) for line in re.findall(r"<script.*", post.said)]
    (tmp_path / "blog").mkdir()
    (tmp_path / "blog" / "index.html").write_text(
        f'<!doctype html><meta name="viewport" content="width=device-width"><p style="height: 3000px">Words</p>'
        f"{lines[-2]}<p>More words</p>{lines[-1]}"
    )
    requests = post.out.parent / "requests.txt"
    with file_host(tmp_path / "blog") as blog:
        before, article = len(requests.read_text()), visit.blank(PHONE, color_scheme="dark")
        article.goto(blog)
        expect(article.locator("iframe")).to_have_count(2)
        assert "post.html" not in requests.read_text()[before:]
        article.get_by_text("More words").scroll_into_view_if_needed()
        frames = [each.element_handle().content_frame() for each in article.locator("iframe").all()]
        for frame in frames:
            alive(frame)
            assert layout_faults(frame) == []
            frame.wait_for_function("Math.abs(innerHeight - document.body.offsetHeight) < 2")
            assert frame.evaluate("getComputedStyle(document.documentElement).backgroundColor") == "rgba(0, 0, 0, 0)"
        tap(frames[0], "Roll 3 dice")
        expect(button(frames[0], "Share the dice")).to_be_visible()
        see(frames[1], "30.6%")
        assert len(re.findall(r'pyodide\.asm\.wasm HTTP/1.1" 200', requests.read_text()[before:])) == 1


def test_thirty_interacts_load_and_a_helpers_dashboard_seats_a_guest(visit, tmp_path):
    own = tmp_path / "own"
    cells = (f"W.interact(lambda n: print('cell {at}:', n), n=(1, 5));" for at in range(30))
    write_notebook(own / "long.ipynb", "import ipywidgets as W", *cells)
    write_notebook(own / "mine.ipynb", "from page import make\nmake()")
    (own / "page.py").write_text("from kit.widgets import *\ndef make():\n    return Dashboard(RewardSequencer)")
    with Server(tmp_path, str(own)) as server:
        page = visit.blank()
        for _ in range(2):
            page.goto(server.host("own/long"))
            see(page, "cell 29: 3")
        table = server.table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
        table.remember("page", "own/mine.ipynb")
        tap(visit(server.link(table, "seat", "Alex"), PHONE), "Announce")
