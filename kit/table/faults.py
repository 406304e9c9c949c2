"""Tells a mistake in a user's own code from one in the kit's, and says where it is."""

import sys
import traceback
from pathlib import Path


def is_the_users(module: str) -> bool:
    """Whether a module is neither the kit's, nor Python's own, nor a library that was installed."""
    top = module.partition(".")[0]
    file = Path(getattr(sys.modules.get(module), "__file__", None) or "")
    return (
        top != "kit" and top not in sys.stdlib_module_names and not {"site-packages", "dist-packages"} & {*file.parts}
    )


def located(error: BaseException) -> str:
    """The error, after the file and line of the user's own code that raised it. Blank if none of theirs did."""
    what = f"{type(error).__name__}: {str(error)[:200]}"
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_the_users(module := str(frame.f_globals.get("__name__"))):
            in_cell = module == "__main__" and "__file__" not in frame.f_globals
            file = "the notebook's cell" if in_cell else Path(frame.f_code.co_filename).name
            return f"{file}, line {line}, in {frame.f_code.co_name}: {what}"
    return ""
