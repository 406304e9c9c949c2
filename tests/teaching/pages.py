"""What a browser would be sent of a widget, shown or not."""

import json
from html.parser import HTMLParser

import ipywidgets

from kit.ui import Board, is_shown


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def held(widget):
    """Everything in the widgets' synced state, bar scripts and stylesheets."""
    states = ({k: v for k, v in part.get_state().items() if k not in ("_esm", "css")} for part in parts(widget))
    return json.dumps(list(states), ensure_ascii=False, default=str)


def visible(widget):
    """The HTML of every board that is not hidden."""
    if not is_shown(widget):
        return ""
    own = widget.html if isinstance(widget, Board) else ""
    return own + "".join(visible(child) for child in getattr(widget, "children", ()))


class _WithoutOdds(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.depth = "", 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag != "br" and (self.depth or "pk-odds" in (dict(attributes).get("class") or "").split()):
            self.depth += 1

    def handle_endtag(self, tag):
        self.depth = max(0, self.depth - 1)

    def handle_data(self, data):
        self.text += "" if self.depth else data


def without_odds(panel):
    """The text of a game's component at a table that hides the odds, which its stylesheet does by class."""
    assert "pk-no-odds" in panel._dom_classes
    boards = (part for part in parts(panel) if isinstance(part, Board) and "pk-odds" not in part._dom_classes)
    return " ".join(_WithoutOdds(board.html).text for board in boards if is_shown(board))


def reloaded(old, new):
    """Hands one component's drafts to another, as a tab does after a reload."""
    (before,), (after,) = (
        [each for each in page.children if each is page._kept_drafts.bookmark] for page in (old, new)
    )
    # Both are alive here, so they are numbered apart. After a real reload each is the first of its kind.
    assert before.name.rpartition(" ")[0] == after.name.rpartition(" ")[0]
    after._received(after, {"kept": old._kept_drafts.packed()}, [])
    return new


def live_widgets():
    return len(ipywidgets.widgets.widget._instances)
