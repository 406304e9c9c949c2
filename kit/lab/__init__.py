"""Questions about the rules, answered exactly or by bots, and the report on a game that was played."""

from kit.lab.answers import Answer, Simulation
from kit.lab.company import company
from kit.lab.comparison import Comparison, compare
from kit.lab.estimates import Estimate
from kit.lab.experiment import ask, simulate
from kit.lab.question import Exact
from kit.lab.questions import QUESTIONS
from kit.lab.reports import AfterGame, Luck, report
from kit.lab.reports.reader import Reader, Section
from kit.lab.sessions import Bot
from kit.lab.settings import Setting
from kit.lab.sweeps import Sweep, sweep

__all__ = [
    "QUESTIONS",
    "AfterGame",
    "Answer",
    "Bot",
    "Comparison",
    "Estimate",
    "Exact",
    "Luck",
    "Reader",
    "Section",
    "Setting",
    "Simulation",
    "Sweep",
    "ask",
    "company",
    "compare",
    "report",
    "simulate",
    "sweep",
]
