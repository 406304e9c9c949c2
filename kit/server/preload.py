"""What the fork server loads, once, for every kernel. Nothing here may keep a connection or a generator."""

import gc
import importlib
import signal
from contextlib import closing, suppress

# Ctrl-C reaches the whole process group, and it is the server's to act on.
signal.signal(signal.SIGINT, signal.SIG_IGN)
# A collection would leave holes in shared pages, and each kernel would copy a page to fill one.
gc.disable()

import kit.server.kernel  # noqa: E402
import kit.widgets  # noqa: E402
from kit import catalogue  # noqa: E402
from kit.teaching import classroom  # noqa: E402
from kit.teaching.questions import questions  # noqa: E402
from kit.ui.lifetime import forget_shared  # noqa: E402

for _name in kit.widgets.__all__:
    # A fault in one component is reported by the page that uses it.
    with suppress(Exception):
        getattr(kit.widgets, _name)
# Never a user's game: each page loads that afresh, so that an edit shows at the next reload.
for _folder in catalogue.own():
    for _name in ("about", "questions", "report", "lesson", "printing"):
        with suppress(Exception):
            _folder.part(_name)
catalogue.added()
# Nor may the warming-up below find one.
_added, catalogue.added = catalogue.added, list
for _name in (
    "numpy",
    "ipykernel.ipkernel",
    "ipykernel.debugger",
    "IPython.extensions.storemagic",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.oinspect",
    "tornado.platform.asyncio",
    "difflib",
    "psutil",
):
    with suppress(ImportError):
        importlib.import_module(_name)

# Python and its libraries fill many caches on first use. Filled here, they are shared, and a class is the most pages.
with suppress(Exception), closing(classroom.sample()) as _table:
    _pupil, _asked = _table[_table.state.pupils[0]], questions()[0]
    with closing(kit.widgets.Classroom(_pupil)):
        for _move in (classroom.Ask(_asked.key), classroom.ShowGuesses(), classroom.Roll(100), classroom.Reveal()):
            (_pupil if isinstance(_move, classroom.Roll) else _table.gm).play(_move)
forget_shared()
catalogue.added = _added

# Otherwise the collector's bookkeeping makes each kernel copy every page that it could have shared.
gc.freeze()
gc.enable()
