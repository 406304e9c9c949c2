"""The GM's form for adversaries, with each character's duel against the one being typed."""

from collections import Counter
from functools import partial

from msgspec import to_builtins

from kit.core import BadInput, listed, percent, whole_number
from kit.core.html import Html, h
from kit.games.quiver.chances.duels import duel, size
from kit.games.quiver.chances.seated import formulas_hold
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.combat import MOST_ADVERSARIES
from kit.games.quiver.rules.entries import checked_adversary
from kit.games.quiver.rules.moves import Reinforce, StartFight
from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.sheet import EXPOSED, WEAKENED, Character, Fighter, Thing, die_of
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets.base import QuiverPanel, buttons, kept
from kit.games.quiver.widgets.forms import AdversaryFields
from kit.ui import Actions, Board, Column, MoveButton, Number, Picks, Row, Select, Split, Toggle, reset, show
from kit.ui.drafts import reading, remember
from kit.ui.odds_bar import figure

# Duels are solved as the GM types up to the first size, and when asked for up to the second. More would stall a page.
LIVE, ON_REQUEST = 3000, 12_000
NO_DUEL = "No duel odds here: this house rule may change anything in a fight."


def as_fighter(character: Character, weapon: Thing | None = None) -> Fighter:
    steps = character.untreated(WEAKENED), character.untreated(EXPOSED)
    return Fighter(die_of(weapon or character.weapon), character.armor, len(character.wounds), *steps)


def duel_figure(character: Character, adversary: Adversary, game: Game, weapon: Thing | None = None) -> Html:
    if not formulas_hold(game):
        return h("p.pk-muted", NO_DUEL)
    try:
        first, second = (duel(as_fighter(character, weapon), adversary, first, game=game) for first in (True, False))
    except BadInput as refusal:
        return h("p.pk-muted", f"{character.name}: {refusal}")
    lost = f"out cold {percent(first['unconscious'])}, dead {percent(first['dead'])}"
    text = [
        h("b", f"{character.name} wins {percent(first['win'])}"),
        f"; {lost}. Going second: {percent(second['win'])}.",
    ]
    return figure(text, first, second)


class LineUp(Split):
    """Starts a fight, or during one reinforces it."""

    def __init__(self, panel: QuiverPanel) -> None:
        self._panel = panel
        self._queued: tuple[Adversary, ...] = ()
        self._asked: Adversary | None = None
        self.listed, self.fields, self.count = Select("From the list"), AdversaryFields(), Number("How many", 1)
        self.queue, self.duels = Actions(panel), Actions(panel)
        self.party, self.upper_hand = Picks("Who fights"), Toggle("The party has the upper hand")
        self.total = Board()
        self.more = panel.button("Add another kind", self._add)
        self.start = MoveButton(panel, "Start the fight", self._move, "primary", by_gm=True, then=self._clear)
        fields = self.fields
        self.listed.observe(self._picked, "value")
        panel.inputs(self.listed, fields.name, fields.die, fields.armor, fields.health, self.count, self.party)
        typing = Column(self.queue, Row(self.listed, self.count, cls="qv-line"), fields, self.more)
        starting = Row(self.start, self.upper_hand, cls="qv-pairs")
        super().__init__(typing, Column(self.duels, self.total, starting, self.party))
        remember(panel, "line-up", lambda: to_builtins(self._queued) or None, self._restore)

    def _picked(self, _change: object) -> None:
        if self.listed.entered:
            reset(self.fields)

    def _restore(self, data: object) -> None:
        self._queued = tuple(map(checked_adversary, kept(data, list[Adversary])))[:MOST_ADVERSARIES]
        self._panel.refresh()

    def _typed(self) -> tuple[Adversary, ...]:
        count = whole_number(self.count.value, "How many", 0, MOST_ADVERSARIES)
        return (checked_adversary(self.fields.adversary()),) * count if count else ()

    def _add(self) -> None:
        self._queued = (*self._queued, *self._typed())[:MOST_ADVERSARIES]
        reset(self.count)
        self._panel.refresh()

    def _remove(self, adversary: Adversary) -> None:
        self._queued = tuple(each for each in self._queued if each != adversary)
        self._panel.refresh()

    def _clear(self) -> None:
        self._queued = ()
        reset(self)

    def _solve(self, adversary: Adversary) -> None:
        self._asked = adversary
        self._panel.refresh()

    def _move(self) -> StartFight | Reinforce:
        foes = (*self._queued, *self._typed())
        if self._panel.seat.view.fight:
            return Reinforce(foes, self.party.value)
        return StartFight(foes, self.party.value, self.upper_hand.value)

    def draw(self, view: State) -> None:
        known = {adversary.name: adversary for adversary in view.lists.adversaries}
        self.listed.offer(known)
        if picked := known.get(self.listed.value):
            self.fields.fill(picked)
        outside = [key for key in view.able if not view.fight or key not in view.fight.party]
        self.party.offer((view.called(key), key) for key in outside)
        self.party.prefill(() if view.fight else tuple(outside))
        self.upper_hand.prefill(bool(view.camp and view.camp.watched))
        full = not self._panel.bare
        show(self.party, full and outside)
        show(self.upper_hand, full and not view.fight)
        for part in (self.fields, self.more, self.duels):
            show(part, full)
        self.queue.begin()
        queued = [
            self.queue.plain(f"Remove {self._queued.count(it)} × {it.name}", partial(self._remove, it))
            for it in dict.fromkeys(self._queued)
        ]
        self.queue.draw(buttons(queued, label="Already in the line-up, besides those below"))
        try:
            with reading(to_play=True):
                foes = Counter(each.name for each in (*self._queued, *self._typed()))
            against = listed(f"{n} × {name}" for name, n in foes.items()) or "none"
            absent = [view.called(key) for key in outside if key not in self.party.value and not view.fight]
            self.total.draw(h("p", f"Adversaries: {against}.", bool(absent) and f" Left out: {listed(absent)}."))
        except BadInput:
            self.total.draw()
        self.start.offer("Bring them in" if view.fight else "Start the fight")
        self.duels.begin()
        self.duels.draw((full and self._panel.game.show_odds and view.able and self._duels(view)) or None)

    def _duels(self, view: State) -> Html:
        try:
            with reading(to_play=True):
                adversary = checked_adversary(self.fields.adversary())
        except BadInput as refusal:
            return h("p.pk-note", refusal)
        if not formulas_hold(self._panel.game):
            return h("p.pk-muted", NO_DUEL)
        party = [view.characters[key] for key in view.able]
        work = sum(size(fighter, adversary) for fighter in {as_fighter(each) for each in party})
        if work > ON_REQUEST:
            return h("p.pk-muted", "These duels are too long to work out on a page: try quiver.duel in a notebook.")
        if work > LIVE and adversary != self._asked:
            return self.duels.plain("Work out the duels", partial(self._solve, adversary))
        figures = [duel_figure(character, adversary, self._panel.game) for character in party]
        return h("div", h("p.pk-label", f"One on one against {adversary.name}, attacking first"), figures)
