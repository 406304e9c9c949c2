"""Offers a game's first scene, until this device has finished it or turned it down."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets

from kit import catalogue
from kit.core import Game, Scene
from kit.ui.assets import Scripted

SCENE = "First scene"


def scene_of(game: Game[Any]) -> Scene | None:
    return getattr(catalogue.part_of(game, "examples"), "SCENE", None)


class SceneOffer(Scripted):
    """Unless the browser remembers the scene, it shows the `offer`. If it does, it sends "known". The buttons send
    "yes" and "no", and `done` has it remembered."""

    source = Path(__file__).with_name("first_scene.js")
    game = traitlets.Unicode().tag(sync=True)
    offer = traitlets.Unicode().tag(sync=True)
    done = traitlets.Bool().tag(sync=True)

    def __init__(self, game: Game[Any], on_answer: Callable[[object], object]) -> None:
        super().__init__(game=game.name, _dom_classes=["pk-offer"])
        self.on_msg(lambda _, answer, __: on_answer(answer))
