"""The parts that components share. A new game's widget is a `Panel` built from these."""

from kit.core.html import Html, h
from kit.exports import exports
from kit.ui.board import Board, Picks
from kit.ui.boxes import Column, Fold, Form, Row, Split, Tabs, is_shown, show
from kit.ui.chart import Chart
from kit.ui.component import Component
from kit.ui.controls import Button, Choice, Select, Text, TextArea, Toggle
from kit.ui.drafts import reset
from kit.ui.moments import Moment
from kit.ui.moves import MoveButton
from kit.ui.numbers import Number, Stepper
from kit.ui.odds_bar import OddsBar
from kit.ui.panel import Panel
from kit.ui.roller import Roller
from kit.ui.surface import Card
from kit.ui.taps import Actions

__all__ = exports()
