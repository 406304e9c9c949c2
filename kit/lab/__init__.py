"""Questions about the rules, answered exactly or by bots, and the report on a game that was played.

Each name is imported when it is first asked for: bots need no numpy, and a published page would have to fetch it.
"""

from typing import TYPE_CHECKING

from kit.exports import lazy_exports

if TYPE_CHECKING:
    from kit.bots.company import company
    from kit.bots.session import Bot
    from kit.lab.answers import Answer, Simulation
    from kit.lab.comparison import Comparison, compare
    from kit.lab.estimates import Estimate
    from kit.lab.experiment import ask, simulate
    from kit.lab.question import Exact
    from kit.lab.questions import QUESTIONS
    from kit.lab.reports import AfterGame, Luck, report
    from kit.lab.reports.reader import Reader, Section
    from kit.lab.settings import Setting
    from kit.lab.sweeps import Sweep, sweep

__all__, __dir__, __getattr__ = lazy_exports(__name__)
