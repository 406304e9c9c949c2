"""A class as a game on the shared table: the teacher asks, pupils guess, everyone rolls, and the teacher reveals."""

from kit.exports import exports
from kit.teaching.classroom.records import erase_names, results_csv, sample
from kit.teaching.classroom.rules import (
    Ask,
    Game,
    Guess,
    RemoveQuestion,
    Reveal,
    Roll,
    SaveQuestions,
    ShowGuesses,
    State,
    asking,
)

__all__ = exports()
