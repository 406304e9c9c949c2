"""Quiver on a TV: the fight if there is one, and otherwise the party, in camp or on the road."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kit.core import BadInput, listed
from kit.core.html import Html, h
from kit.core.pieces import die
from kit.games.quiver.examples import sample
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.state import State
from kit.games.quiver.rules.turns import waiting_for
from kit.games.quiver.widgets import drawing, scenes
from kit.ui import Panel
from kit.ui.odds_bar import bar

CROWD = 10
"""With more cards than this, each says less, so that it can still be read."""


class QuiverStage(Panel):
    game_type, title, sample = Game, "Quiver", staticmethod(sample)
    styles = (Path(__file__).with_name("quiver.css"),)

    def status(self, view: State) -> str:
        if who := waiting_for(view):
            return f"Waiting for {who}"
        if not (view.characters or view.rolls):
            return "The party gathers"
        able = [key for key, roll in view.rolls.items() if roll.open]
        return f"{listed(map(view.called, able[-3:]))} may push" if able else view.group or "Anyone may act"

    def draw(self, view: State) -> Iterator[Any]:
        keys = [key for key in view.keys if key != view.gm or key in view.characters or key in view.rolls]
        if fight := view.fight:
            count = len(fight.party) + len(fight.adversaries)
            try:
                coming = scenes.next_attack(view, fight, self.game)
                odds = coming and bar(coming[0], caption=coming[1])
            except BadInput as refusal:
                odds = drawing.no_odds(refusal)
            scene = [scenes.sides(view, fight, self.game), odds]
        elif view.camp:
            count, scene = len(view.living), [scenes.camp_or_road(view)]
        else:
            count, cards = len(keys), [self._member(view, key) for key in keys]
            title = scenes.ENDINGS[view.last_fight] if view.last_fight and self._just_fought() else "The party"
            scene = [h("div.pk-felt.qv-field", h("p.qv-round", title), h("div.qv-side", cards))]
        yield self.board("stage", scene, cls="qv-stage qv-crowd" if count > CROWD else "qv-stage")

    def _just_fought(self) -> bool:
        endings = "Attack", "Strike", "Harm", "RollWound", "EndFight"
        return any(last.kind in endings for last in scenes.recent(self.seat.log, 1))

    def _member(self, view: State, key: str) -> Html:
        if character := view.characters.get(key):
            inside = [drawing.vitals(character, self.game), drawing.load(character)]
            return scenes.card(character.name, "", inside, None, False, "qv-out" if key not in view.able else "")
        roll, winning = view.rolls.get(key), self.game.winning_faces()
        dice = roll and h(
            "div.pk-dice.pk-tiny", [die(face, tone="good" if face in winning else "") for face in roll.faces]
        )
        return scenes.card(view.name(key), "", dice or h("span.pk-muted", "No character yet"), None, False)
