"""Finds what a card board shows."""

from contextlib import suppress

from kit.ui.lifetime import within


def html(board, *names):
    """All that these boards of it hold. One that was never drawn holds nothing."""
    found = ""
    for name in names:
        with suppress(KeyError):
            found += board.control(name).html
    return found


def press(board, name, label):
    """Taps a button in one of its boards."""
    pick = board.taps.labels[label]
    assert f'data-pick="{pick}"' in html(board, name)
    board.control(name).pick(pick)


def buttons_in(board, name):
    return [label for label, pick in board.taps.labels.items() if f'data-pick="{pick}"' in html(board, name)]


def classes(board):
    return {name for each in within(board, shown_only=True) for name in getattr(each, "_dom_classes", ())}
