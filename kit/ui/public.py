"""Keeps `help()`, tab completion and suggestions to what is public: ipywidgets alone would add a hundred names."""

import inspect
from typing import Any

from traitlets import MetaHasTraits


def _is_the_users(kind: type) -> bool:
    return kind.__module__.partition(".")[0] not in ("kit", "ipywidgets", "traitlets", "builtins")


def public_names(kind: type, own: Any = ()) -> list[str]:
    """What each class in the line lists in `_listed_names`. One made to be subclassed adds `_for_authors`."""
    names = {"__init__", "__doc__", "__class__", "__module__"}
    authored = _is_the_users(kind) or "_for_authors" in vars(kind)
    for each in kind.__mro__:
        names.update(vars(each).get("_listed_names", ()), vars(each).get("_for_authors", ()) if authored else ())
        if _is_the_users(each):
            names.update(vars(each), own)
    return sorted(name for name in names if name.startswith("__") or not name.startswith("_"))


def keywords(kind: Any) -> list[str]:
    """What a component's constructor takes."""
    made = (
        inspect.signature(vars(each)["__init__"]).parameters
        for each in kind.__mro__
        if isinstance(each, Public) and "__init__" in vars(each)
    )
    named = [name for each in made for name, given in each.items() if not given.kind.name.startswith("VAR")]
    traits = [name for name in public_names(kind) if name in kind.class_trait_names()]
    return [name for name in dict.fromkeys([*named, *traits]) if name not in ("self", "start")]


class Public(MetaHasTraits):
    def __init__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any], **more: Any) -> None:
        super().__init__(name, bases, members, **more)
        cls._set_up = True

    def __dir__(cls) -> list[str]:
        # traitlets finds a new class's traits through `dir`.
        every = list(super().__dir__())
        return sorted(set(public_names(cls)) & set(every)) if "_set_up" in vars(cls) else every
