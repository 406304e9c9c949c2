"""Finds a component's controls as a player does: by their labels."""

from kit.ui.lifetime import within


def on_screen(component, label, within_part=""):
    """Whether the control of this label or key is in view, and in no hidden box or closed fold."""
    try:
        control = component.control(label, within_part)
    except KeyError:
        return False
    return any(each is control for each in within(component, shown_only=True))


def opened(component, title):
    """Opens a fold."""
    fold = component.control(title)
    fold.is_open = True
    return fold


def tap(component, label):
    """Taps a button that is drawn in a board."""
    component.guard(component.taps.pressed)(component.taps.labels[label])
