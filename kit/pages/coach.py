"""A first scene on a page: the game's own component, with a coach above it."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import traitlets

from kit.bots.company import company, usual_move
from kit.bots.session import Bot
from kit.core import Example, Game, Move, Scene, listed
from kit.core.html import h
from kit.core.scene import worded
from kit.table import Table, replay
from kit.ui import Card, Panel
from kit.ui.assets import Scripted
from kit.ui.panel import game_class

PACE = 0.8
"""Seconds: the bots are brisker than at a real table."""


class Pointer(Scripted):
    """The browser's side: marks the control to `tap`, hides those that are not `shown`, and reports the tap."""

    source = Path(__file__).with_name("coach.js")
    step = traitlets.Dict().tag(sync=True)

    def __init__(self, on_tap: Callable[[int], object]) -> None:
        super().__init__(_dom_classes=["pk-hidden"])
        self.on_msg(lambda _, told, __: isinstance(told, dict) and isinstance(at := told.get("at"), int) and on_tap(at))


class Coach(Card):
    """`leave` ends the scene: it is given the scene's table to play on at, or None for Skip. `links` are what else the
    ending offers, and `going_on` is the label for leaving it."""

    frame = "pk-coaching"
    finished = traitlets.Bool(False)
    styles = (Path(__file__).with_name("coach.css"),)

    def __init__(
        self,
        scene: Scene,
        game: Game[Any],
        panels: Mapping[str, type[Panel]],
        leave: Callable[[Table | None], object],
        *,
        going_on: str = "Play on",
        links: Mapping[str, str | Callable[[], object]] = {},
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._scene, self._leave, self._going_on, self._links = scene, leave, going_on, links
        laid = Example("Practice table", game.changed(**scene.rulings), scene.players, scene.setup, scene.gm)
        self.table = replay(laid, seed=seed)
        self.seat = self.table[scene.seat]
        others = [each.name for each in self.table.seats if each.key != self.seat.key and not each.is_computer]
        self.bots = company(self.table, others)
        self.bots.choose, self.bots.pace = self._answer, PACE
        self.add_class(game_class(game))
        self._laid = len(self.table.log)
        self._tapped: set[int] = set()
        self.panel = panels.get(scene.tab, next(iter(panels.values())))(self.seat)
        if any(tip.chosen for tip in scene.tips):
            self.panel.observe(lambda _: self.refresh(), "value")
        self.refresh()
        self._follow(self.table, self.refresh)

    def _tips(self) -> list[int]:
        """The places of those that apply now, and are still to come."""
        table, key, view = self.table, self.seat.key, self.seat.view
        own = (each for each in table.history() if each.entry.seat == key and each.entry.number > self._laid)
        left = self._scene.tips_left((each.game.view(each.before, key), each.move) for each in own)
        waiting = table.waiting and key not in table.waiting
        due = (at for at in left if waiting or not (when := self._scene.tips[at].when) or when(view))
        return [at for at in due if not self._is_done(at)]

    def _is_done(self, at: int) -> bool:
        chosen = self._scene.tips[at].chosen
        return bool(chosen(self.panel)) if chosen else at in self._tapped

    @property
    def is_over(self) -> bool:
        return bool(self._scene.over(self.seat.view) if self._scene.over else not self._tips())

    def _once(self) -> Callable[[Any], object] | None:
        """What the next tip waits for, if that is not the player's turn."""
        return next((self._scene.tips[at].once for at in self._tips()), None)

    def _answer(self, bot: Bot) -> Move | None:
        """The result stays until the player goes on."""
        if self.is_over or ((once := self._once()) and once(self.seat.view)):
            return None
        return (self._scene.answers and self._scene.answers(bot.view, bot.seat)) or usual_move(bot)

    def _pointed_at(self, at: int) -> None:
        if at in self._tips() and not self._scene.tips[at].until:
            self._tapped.add(at)

    def _play_on(self) -> None:
        del self.bots.choose, self.bots.pace
        self._leave(self.table)

    def draw(self) -> Iterator[Any]:
        scene, view, table = self._scene, self.seat.view, self.table
        over, others = self.is_over, [view.name(key) for key in table.waiting]
        self.finished |= over
        waits = bool(others) and self.seat.key not in table.waiting
        if once := self._once():
            waits, others = not (once(view) or self.bots.is_idle), [] if self.seat.key in table.waiting else others
        at = None if over or waits else next(iter(self._tips()), None)
        pointer = self.keep("pointer", lambda: Pointer(self._redrawing(self._pointed_at)))
        tip = None if at is None else scene.tips[at]
        pointer.step = {"at": at, "tap": worded(tip.tap, view), "shown": tip.shows} if tip else {}
        if tip or over:
            said = worded(tip.say if tip else scene.ending, view)
        else:
            said = (
                f"Waiting for {listed(others) or 'the others'}…" if waits else "There is nothing more to show you here."
            )
        first = len(table.log) == self._laid and not self._tapped
        words = self.board(
            "coach",
            h("h2", table.game.title, h("span.pk-muted", f" · you are {self.seat.name}")),
            first and h("p", scene.situation),
            h("p.pk-says", said, role="status"),
        )
        if tip or (waits and not over):
            yield self.row(words, self.button("Skip", lambda: self._leave(None), "quiet"), cls="pk-coach")
        else:
            yield self.column(words, self.board("ending", h("div.pk-chips", self._ending())), cls="pk-coach pk-over")
        yield [self.keep("panel", lambda: self.panel), pointer]

    def _ending(self) -> Iterator[object]:
        yield self.taps.plain(self._going_on, self._play_on, "primary")
        for label, to in self._links.items():
            yield h("a.pk-button", label, href=to) if isinstance(to, str) else self.taps.plain(label, to)
