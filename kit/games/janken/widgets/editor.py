"""The sheet editor, and bringing characters in from a file or a paste."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kit.core import listed
from kit.core.html import h
from kit.files import file_name
from kit.games.janken.files import Cast
from kit.games.janken.files.spreadsheet import sheets_csv
from kit.games.janken.rules.moves import WriteSheet
from kit.games.janken.rules.sheets import STARTER, Character, from_typed, typed
from kit.games.janken.rules.state import State
from kit.games.janken.widgets.device import Unsent
from kit.ui import Panel
from kit.ui.component import confirm
from kit.ui.list_importer import FEW, ListImporter

EDITOR = "Edit the sheet"
_HINTS = {
    "Physical": "Brutal, Quick x2",
    "Mental": "Alert, Clever",
    "Social": "Charming, Witty",
    "Abilities": "Brawl, Dodge x2",
    "Negative": "Clumsy, Gullible",
    "Willpower": "3",
}


def editor(panel: Panel, view: State, unsent: Unsent) -> Any:
    """The fold in which the holder edits their sheet. Only their own device keeps what they type over a reload."""
    if unsent.is_waiting(_HINTS):
        panel.control(EDITOR).is_open = True
    fold = panel.fold(EDITOR, lambda: unsent.holder and _form(panel, view, unsent, unsent.holder))
    fold.forgotten_at_reload = panel.screen.shared
    return fold


def _form(panel: Panel, view: State, unsent: Unsent, key: str) -> Iterator[Any]:
    character, fields = view.sheets[key].character, {}
    lines = typed(character)
    for label, hint in _HINTS.items():
        kind: Any = panel.text if label == "Willpower" else partial(panel.text_area, rows=2)
        fields[label] = unsent.track(kind(label, lines.get(label.lower(), ""), hint, about=key))

    def changed() -> str:
        return listed(label for label, field in fields.items() if field.entered)

    def written() -> WriteSheet:
        return WriteSheet(from_typed({label.lower(): field.value for label, field in fields.items()}))

    def close() -> None:
        unsent.drop(key, _HINTS)
        panel.clear(*fields.values())
        importer.clear()
        panel.control(EDITOR).is_open = False

    def discard() -> None:
        confirm(
            panel, lambda: changed() and f"What you typed under {changed()} will be lost.", "Discard my changes", close
        )

    def replaced(_cast: list[Character]) -> str | None:
        now = panel.seat.view
        return replacing(now.name(key)) if changed() or now.sheets[key].character != STARTER else None

    def bring(cast: list[Character]) -> None:
        if panel.play(WriteSheet(cast[0])):
            close()

    negative = fields["Negative"]
    unused = not (panel.game.negative_traits or negative.value or negative.entered)
    save = panel.move_button("Save the sheet", written, tone="primary", dim=False, then=close)
    yield panel.form_row([field for field in fields.values() if not (field is negative and unused)], save)
    name, saved = file_name(view.name(key), "sheet", suffix=".csv"), [(view.name(key), view.sheets[key])]
    download = panel.download("Download the sheet", name, partial(sheets_csv, saved))
    yield panel.button("Discard my changes", discard, "quiet"), download
    about = h("p.pk-muted", "The download is the saved sheet as CSV. Any table can bring it in, at full strength.")
    yield panel.board("about", about, h("h3", "Or bring a sheet"))
    yield (importer := cast_importer(panel, "a whole sheet", "Use this sheet", bring, replaced, many=False))


def replacing(names: str) -> str:
    return f"This replaces the traits, Abilities and Willpower of {names}."


def cast_importer(
    panel: Panel,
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

        confirm(panel, lambda: warn(cast), action, go_on)
        return False  # The preview stays until the answer is yes.

    kinds = "Grapevine XML (.gex, .gv3), CSV, XLSX or typed sheets"
    hint = "Name: Mara\nPhysical: Lithe, Quick x2\nAbilities: Melee x2\nWillpower: 3"
    options: dict[str, Any] = {"one": not many, "ticks": FEW, "action": action, "kinds": kinds, "hint": hint}
    importer = panel.keep(what, lambda: ListImporter(panel, what, lambda _: Cast(), confirmed, **options))
    return importer
