"""The parts of a lesson, and the classroom's component."""

from kit.exports import exports
from kit.teaching.widgets.answer_check import AnswerCheck
from kit.teaching.widgets.classroom import Classroom
from kit.teaching.widgets.convergence import Convergence
from kit.teaching.widgets.hand_in import HandIn
from kit.teaching.widgets.prediction import Explanation, Prediction
from kit.teaching.widgets.sandbox import WhatIf
from kit.teaching.widgets.stepper import ExampleStepper
from kit.teaching.widgets.waiting import Later

__all__ = exports()
