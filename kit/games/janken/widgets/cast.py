"""Brings characters in from a file or a paste, with a picker."""

from collections.abc import Callable

from kit.core import BadInput, counted
from kit.core.html import Html, h
from kit.games.janken.files import preview_characters
from kit.games.janken.rules.sheets import CATEGORIES, Character
from kit.ui import Board, Column, Component, Text, show
from kit.ui.component import confirm
from kit.ui.importer import Importer

FEW, MOST_LISTED = 12, 100
_HINT = "Name: Mara\nPhysical: Lithe, Quick x2\nAbilities: Melee x2\nWillpower: 3"


def summary(character: Character) -> str:
    counts = (f"{category.title()} {len(character.traits(category))}" for category in CATEGORIES)
    abilities = counted(len(character.abilities), "Ability", "Abilities")
    return " · ".join((*counts, abilities, f"Willpower {character.willpower}"))


class CastPicker(Column):
    """`use` gets the characters picked: exactly one, unless `many`. `warn` names what they would replace."""

    def __init__(
        self,
        owner: Component,
        what: str,
        action: str,
        use: Callable[[list[Character]], object],
        warn: Callable[[list[Character]], str | None],
        *,
        many: bool,
    ) -> None:
        self._owner, self._use, self._warn, self._many = owner, use, warn, many
        self._cast: list[Character] = []
        self._picked: set[int] = set()
        self.search = Text("Find by name")
        self.search.observe(lambda _: self._draw(), "value")
        self.names = Board(on_pick=owner.guard(self._flip))
        self.importer = Importer(
            owner,
            what,
            preview_characters,
            self._found,
            self._confirmed,
            action=action,
            kinds="Grapevine XML (.gex, .gv3), CSV, XLSX or typed sheets",
            hint=_HINT,
            controls=(self.search, self.names),
        )
        self.importer.cancel.on_click(lambda _: self.clear())
        super().__init__(self.importer)

    def clear(self) -> None:
        self.importer.clear()
        self._cast, self._picked = [], set()
        self.search.reset()
        self.names.draw()

    def _found(self, cast: list[Character]) -> Html:
        self._cast, self.search.value = cast, ""
        self._picked = set(range(len(cast))) if len(cast) <= (FEW if self._many else 1) else set()
        show(self.search, len(cast) > FEW)
        self._draw()
        return h("p", f"Found {counted(len(cast), 'character')}.")

    def _matches(self) -> list[int]:
        wanted = self.search.value.strip().casefold()
        return [at for at, character in enumerate(self._cast) if wanted in character.name.casefold()]

    def _flip(self, pick: str) -> None:
        matches = self._matches()
        if pick in ("all", "none") and self._many:
            self._picked = self._picked | set(matches) if pick == "all" else set()
        elif chosen := {at for at in matches if str(at) == pick}:
            self._picked = self._picked ^ chosen if self._many else chosen
        self._draw()

    def _draw(self) -> None:
        matches = self._matches()
        rows = (
            h(
                "button.pk-chip.jk-option",
                h("b", self._cast[at].name or "No name"),
                " ",
                h("small", summary(self._cast[at])),
                type="button",
                data_pick=at,
                aria_pressed=at in self._picked,
            )
            for at in matches[:MOST_LISTED]
        )
        shortcuts = (
            h("button.pk-button.pk-quiet", label, type="button", data_pick=pick)
            for label, pick in ((f"Pick all {len(matches):,}", "all"), ("Pick none", "none"))
        )
        self.names.draw(
            h("div.pk-log-head", h("span.pk-muted", f"{len(self._picked):,} picked"), self._many and shortcuts),
            h("div.pk-scroll.jk-cast", rows),
            len(matches) > MOST_LISTED and h("p.pk-muted", f"Search to see the other {len(matches) - MOST_LISTED:,}."),
        )

    def _confirmed(self, cast: list[Character]) -> bool:
        if not self._picked:
            raise BadInput("Pick a character first.")
        picked = [cast[at] for at in sorted(self._picked)]

        def use() -> None:
            self._use(picked)
            self.clear()

        confirm(self._owner, lambda: self._warn(picked), self.importer.confirm.description, use)
        return False  # The preview stays until the answer is yes.
