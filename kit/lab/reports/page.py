"""A report as one HTML file, with plotly.js inside it."""

import json
import pkgutil
from collections.abc import Iterable
from html import unescape

from kit.core.html import Html, h, join
from kit.files import html_page, html_table
from kit.lab.reports.reader import Section

_STYLE = """
.plot { border-color: var(--line); outline-color: var(--paper); break-inside: avoid; overflow: hidden; }
table { table-layout: fixed; }
th:first-child { width: 27%; }
.number { text-align: left; }
"""


def _resource(package: str, name: str) -> str:
    return (pkgutil.get_data(package, name) or b"").decode()


def _section(section: Section) -> Html:
    chart = section.chart
    return h(
        "section",
        h("h2", section.title),
        h("p.soft", section.about),
        chart and h("p.soft", unescape(chart["layout"]["title"]["text"])),
        # In an attribute, so that no name can end a script.
        chart and h("div.plot", role="img", aria_label=f"{section.title}, as a chart", data_figure=json.dumps(chart)),
        Html(html_table(section.headings, section.rows)),
    )


def page(title: str, summary: str, sections: Iterable[Section]) -> str:
    sections = list(sections)
    body = str(join(h("h1", title), h("p.soft", summary), map(_section, sections)))
    if any(section.chart for section in sections):
        theme = _resource("kit", "ui/static/chart.js").replace("export default", "return")
        own = f"const chart = (() => {{\n{theme}\n}})();\n{_resource('kit.lab.reports', 'page.js')}"
        scripts = _resource("plotly", "package_data/plotly.min.js"), own
        body += "".join("<script>" + script.replace("</script", r"<\/script") + "</script>" for script in scripts)
    return html_page(f"{title}: the report", body, style=_STYLE, scripts=True)
