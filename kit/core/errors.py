"""Refusals. Each carries one sentence that a player understands."""


class BadInput(ValueError):
    """Something given to the kit was refused, and nothing changed."""

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a notebook shows the sentence without a traceback.
        return [f"{type(self).__name__}: {self}"]


class IllegalMove(BadInput):
    """The rules do not allow this move now."""


class TooLarge(BadInput):
    """These odds would take too long to count exactly. Play goes on without them."""


class NotFound(BadInput, KeyError):
    """A seat or an outcome was asked for by a name that it does not have."""

    def __str__(self) -> str:
        return str(self.args[0])


class UnknownKeyword(BadInput, TypeError):
    """A keyword or a ruling was misspelt, or left out."""
