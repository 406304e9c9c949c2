"""Questions about the rules, answered exactly or by bots, and the report on a game that was played.

Each name is imported when it is first asked for: bots need no numpy, and a published page would have to fetch it.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kit.lab.company import company

if TYPE_CHECKING:
    from kit.lab.answers import Answer, Simulation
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

_HOMES = {
    "answers": ("Answer", "Simulation"),
    "comparison": ("Comparison", "compare"),
    "estimates": ("Estimate",),
    "experiment": ("ask", "simulate"),
    "question": ("Exact",),
    "questions": ("QUESTIONS",),
    "reports": ("AfterGame", "Luck", "report"),
    "reports.reader": ("Reader", "Section"),
    "sessions": ("Bot",),
    "settings": ("Setting",),
    "sweeps": ("Sweep", "sweep"),
}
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


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"kit.lab.{home}"), name)
    raise AttributeError(f"module 'kit.lab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
