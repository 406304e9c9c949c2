"""Refusals. Each carries one sentence that a player understands."""


class BadInput(ValueError):
    """Something given to the kit was refused, and nothing changed.

    >>> raise BadInput("Give at least one die.")
    Traceback (most recent call last):
    kit.core.errors.BadInput: Give at least one die.

    Its argument is one sentence for the user, which a page shows as it is. Every refusal is one of these.
    """

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a notebook shows the sentence without a traceback.
        return [f"{type(self).__name__}: {self}"]


class IllegalMove(BadInput):
    """The rules do not allow this move now. Its argument is the sentence that the player is shown.

    >>> raise IllegalMove("It is not your turn.")
    Traceback (most recent call last):
    kit.core.errors.IllegalMove: It is not your turn.
    """


class TooLarge(BadInput):
    """These odds would take too long to count exactly. Play goes on without them.

    >>> explore(lambda dice: sorted(dice.pool(9).shown)[4])
    Traceback (most recent call last):
    kit.core.errors.TooLarge: This rule reads a pool's `shown`, so every roll must be tried, ...
    """


class NotFound(BadInput, KeyError):
    """A seat or an outcome was asked for by a name that it does not have. It is also a `KeyError`.

    >>> raise NotFound("There is no seat called Dana.")
    Traceback (most recent call last):
    kit.core.errors.NotFound: There is no seat called Dana.
    """

    def __str__(self) -> str:
        return str(self.args[0])


class UnknownKeyword(BadInput, TypeError):
    """A keyword or a ruling was misspelt, or left out."""
