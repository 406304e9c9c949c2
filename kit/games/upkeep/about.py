"""How the kit lists and serves this game."""

import re
from functools import partial

from kit.catalogue import About
from kit.core.html import h
from kit.core.pieces import die
from kit.files import Column, cells

_MONEY = cells.whole(0, 10**9, "gp|gold|coins")


def _interest(key: str, cell: str) -> dict[str, str | int]:
    """An Interest, its die or both: `Food`, `d8` or `Food (d8)`."""
    if cells.is_number(cell):
        return {f"{key}_die": cells.die(cell)}
    words = cells.text(cell)
    if both := re.fullmatch(r"(.+?)[ ,:(]+(1?[dD]\d+)\)?", words):
        return {key: cells.name(both[1]), f"{key}_die": cells.die(both[2])}
    return {key: cells.name(words)}


ABOUT = About(
    "Between adventures, spend your gold on a Goal or a Temptation, and watch the odds move.",
    emblem=(die(7, 8, tone="good"), h("b", "−"), die(3, 4, tone="bad")),
    components={"Play": "UpkeepBidSlider"},
    columns=(
        Column("level", ("lvl", "lv"), cells.whole(0, 1000)),
        Column("purse", ("gold", "gp", "money", "coins"), _MONEY),
        Column("ante", ("ante price", "ante cost"), _MONEY),
        Column("goal", (), partial(_interest, "goal")),
        Column("goal_die", ("goal dice",), cells.die),
        Column("temptation", (), partial(_interest, "temptation")),
        Column("temptation_die", ("temptation dice",), cells.die),
    ),
    variant={"chain": "extended"},
    order=4,
)
