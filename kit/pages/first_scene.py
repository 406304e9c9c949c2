"""A dashboard's first scene: its tab, and its offer until this device has finished it or turned it down."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import traitlets

from kit import catalogue
from kit.core import Game, Scene
from kit.pages.notebooks import pages
from kit.pages.sections import NEW
from kit.pages.visit import Visit, href
from kit.table import Table
from kit.ui import Component, Panel
from kit.ui.assets import Scripted

SCENE = "First scene"


def scene_of(game: Game[Any]) -> Scene | None:
    return getattr(catalogue.part_of(game, "examples"), "SCENE", None)


class _Memory(Scripted):
    """Unless the browser remembers the scene, it shows the `offer`. If it does, it sends "known". The buttons send
    "yes" and "no", and `done` has it remembered."""

    source = Path(__file__).with_name("first_scene.js")
    game = traitlets.Unicode().tag(sync=True)
    offer = traitlets.Unicode().tag(sync=True)
    done = traitlets.Bool().tag(sync=True)

    def __init__(self, game: Game[Any], on_answer: Callable[[object], object]) -> None:
        super().__init__(game=game.name, _dom_classes=["pk-offer"])
        self.on_msg(lambda _, answer, __: on_answer(answer))


class FirstScene:
    """`leave` turns `page` from the scene: to play on at a table, if it is given one, or else to a tab."""

    def __init__(
        self,
        page: Any,
        scene: Scene,
        game: Game[Any],
        panels: Mapping[str, type[Panel]],
        leave: Callable[[Table | None, str], object],
    ) -> None:
        self._page, self.scene, self._game, self._panels, self._turn_away = page, scene, game, panels, leave
        self._made: _Memory | None = None
        self._unless_known = False

    @property
    def _memory(self) -> _Memory:
        if not self._made:
            self._made, (top, *rest) = _Memory(self._game, self._page.guard(self._answered)), self._page.children
            self._page.children = (top, self._made, *rest)
        return self._made

    def offer(self) -> None:
        self._memory.offer = f"New to {self._game.title}? Learn it in two minutes."

    def unless_known(self) -> None:
        """The page has opened on the scene, and leaves it if the device remembers it."""
        self._memory.offer, self._unless_known = "", True

    def _answered(self, answer: object) -> None:
        self._memory.offer = ""
        if answer == "yes":
            self._page.tabs.value = SCENE
        elif answer == "no":
            self._memory.done = True
        elif self._unless_known and self._page.tabs.value == SCENE:
            self._leave(None)

    def _leave(self, table: Table | None, tab: str = "") -> None:
        self._memory.done, self._unless_known = True, False
        self._turn_away(table, tab)

    def coach(self, visit: Visit, practice: bool) -> Component:
        from kit.pages.coach import Coach

        folders, links = catalogue.folders_of(self._game), dict[str, Any]()
        lessons = (pages().get(f"notebooks/lesson-{folder.name}.ipynb") for folder in folders)
        if practice and (lesson := next(filter(None, lessons), None)):
            links["The lesson"] = href(lesson)
        if practice and visit.is_host:
            links["Start a table"] = partial(self._leave, None, NEW)
        # A game's own scene points at the game's own component, which this page may lack.
        usual = (folder.components for folder in folders if self.scene is scene_of(self._game))
        panels, seed = next(filter(None, usual), self._panels), visit.query.get("seed", "")
        coach = Coach(
            self.scene,
            self._game,
            panels,
            self._leave,
            going_on="Play on" if practice else "Back to the table",
            links=links,
            seed=int(seed[:9]) if seed.isdecimal() else None,
        )
        coach.observe(lambda _: setattr(self._memory, "done", True), "finished")
        return coach
