"""The janken challenge component."""

from kit.games.janken.widgets.challenge import JankenChallenge

__all__ = ["JankenChallenge"]
