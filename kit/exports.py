"""A package lists its public names once, by importing them."""

import dis
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any


def _imports() -> dict[str, str]:
    """The module of each name that the calling package imports from the kit, whether or not that line was run.

    They are read from its bytecode, since a published site has no source.
    """
    found, module = {}, ""
    for step in dis.get_instructions(sys._getframe(2).f_code):
        if step.opname == "IMPORT_NAME":
            module = step.argval
        elif step.opname == "IMPORT_FROM" and module.startswith("kit.") and module != __name__:
            found[step.argval] = module
    return found


def exports() -> list[str]:
    """The value for `__all__`: all that the calling package imports from the kit."""
    return sorted(_imports())


def lazy_exports(package: str) -> tuple[list[str], Callable[[], list[str]], Callable[[str], Any]]:
    """`__all__`, `__dir__` and `__getattr__` for a package whose imports stand under `if TYPE_CHECKING`."""
    homes = _imports()

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(homes[name]), name)

    return sorted(homes), lambda: sorted(homes), load
