"""Brings characters in from a file or a paste."""

from collections.abc import Callable

from kit.games.janken.files import Cast
from kit.games.janken.rules.sheets import Character
from kit.ui import Component
from kit.ui.component import confirm
from kit.ui.list_importer import FEW, ListImporter

_HINT = "Name: Mara\nPhysical: Lithe, Quick x2\nAbilities: Melee x2\nWillpower: 3"


def cast_importer(
    owner: Component,
    what: str,
    action: str,
    use: Callable[[list[Character]], object],
    warn: Callable[[list[Character]], str | None],
    *,
    many: bool,
) -> ListImporter:
    """`use` gets the characters ticked: exactly one, unless `many`. `warn` names what they would replace."""

    def confirmed(cast: list[Character]) -> bool:
        def go_on() -> None:
            use(cast)
            importer.clear()

        confirm(owner, lambda: warn(cast), action, go_on)
        return False  # The preview stays until the answer is yes.

    kinds = "Grapevine XML (.gex, .gv3), CSV, XLSX or typed sheets"
    importer = ListImporter(
        owner, what, lambda _: Cast(), confirmed, one=not many, ticks=FEW, action=action, kinds=kinds, hint=_HINT
    )
    return importer
