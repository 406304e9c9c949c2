"""The GM's form for adversaries, with each character's duel against the one being typed."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from kit.core import BadInput, listed, percent, whole_number
from kit.core.html import Html, h
from kit.games.quiver.chances.duels import duel, size
from kit.games.quiver.chances.seated import formulas_hold
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.combat import MOST_ADVERSARIES
from kit.games.quiver.rules.entries import checked_adversary
from kit.games.quiver.rules.moves import HideHealth, Reinforce, StartFight
from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.sheet import EXPOSED, WEAKENED, Character, Fighter, Thing, die_of
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets.base import QuiverPanel, buttons
from kit.games.quiver.widgets.forms import PLAIN, adversary_fields
from kit.ui.drafts import reading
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


def health_switch(panel: QuiverPanel, view: State) -> Any:
    label = "Show health to the players" if view.health_hidden else "Hide health from the players"
    return panel.move_button(label, HideHealth(not view.health_hidden), tone="quiet", by_gm=True, key="Hide health")


def line_up(panel: QuiverPanel, view: State) -> Any:
    """Starts a fight, or during one reinforces it."""
    fight, full = view.fight, not panel.bare
    known = {adversary.name: adversary for adversary in view.lists.adversaries}
    queued = panel.memo("line-up", (), tuple[Adversary, ...])
    # Once a kind is in the line-up, the form counts for nothing until the next is chosen.
    blank = [("Choose another…", "")] if queued.value else []
    kind = panel.select("From the list", [*blank, *known], "" if blank else next(iter(known)))
    count = panel.number("How many", 1)
    fields, typed = adversary_fields(panel, known.get(kind.value, PLAIN), about=kind.value)
    outside = [key for key in view.able if not fight or key not in fight.party]
    party = panel.picks("Who fights", ((view.called(key), key) for key in outside))
    party.starting_at(() if fight else tuple(outside))
    upper_hand = panel.toggle("The party has the upper hand", bool(view.camp and view.camp.watched))

    def foes() -> tuple[Adversary, ...]:
        more = whole_number(count.value, "How many", 0, MOST_ADVERSARIES) if kind.value else 0
        return (*queued.value, *([checked_adversary(typed())] * more if more else ()))

    def add() -> None:
        lined_up = foes()[:MOST_ADVERSARIES]
        with panel.quietly():
            queued.value = lined_up
            panel.clear(kind, count, fields)

    def remove(adversary: Adversary) -> None:
        queued.value = tuple(each for each in queued.value if each != adversary)

    def move() -> StartFight | Reinforce:
        return Reinforce(foes(), party.value) if fight else StartFight(foes(), party.value, upper_hand.value)

    removals = [
        panel.taps.plain(f"Remove {number} × {each.name}", partial(remove, each))
        for each, number in Counter(queued.value).items()
    ]
    absent = [view.called(key) for key in outside if key not in party.value and not fight]
    chosen = bool(kind.value)
    weighed = full and chosen and panel.game.show_odds and view.able
    start = panel.move_button(
        "Bring them in" if fight else "Start the fight",
        move,
        tone="primary",
        by_gm=True,
        then=partial(panel.clear, queued, kind, count, fields, party, upper_hand),
    )
    return panel.split(
        panel.column(
            queued,  # A closed fold keeps the drafts that it holds.
            panel.board("queue", buttons(removals, label="Already in the line-up")),
            panel.row(kind, chosen and count, cls="qv-line"),
            full and chosen and [fields, panel.button("Add another kind", add)],
        ),
        panel.column(
            weighed and panel.board("duels", _duels(panel, view, typed)),
            panel.board("total", _total(foes, absent, upper_hand.value and not fight)),
            panel.row(start, full and not fight and upper_hand, cls="qv-pairs"),
            full and outside and party,
            full and not fight and panel.row(health_switch(panel, view)),
        ),
    )


def _total(foes: Callable[[], tuple[Adversary, ...]], absent: list[str], upper_hand: bool) -> Html | None:
    try:
        with reading(to_play=True):
            numbers = Counter(each.name for each in foes())
    except BadInput:
        return None
    against = listed(f"{number} × {name}" for name, number in numbers.items()) or "none"
    left_out = bool(absent) and f" Left out: {listed(absent)}."
    return h("p", f"Adversaries: {against}.", left_out, upper_hand and " The party has the upper hand.")


def _duels(panel: QuiverPanel, view: State, typed: Callable[[], Adversary]) -> Html:
    try:
        with reading(to_play=True):
            adversary = checked_adversary(typed())
    except BadInput as refusal:
        return h("p.pk-note", refusal)
    if not formulas_hold(panel.game):
        return h("p.pk-muted", NO_DUEL)
    party = [view.characters[key] for key in view.able]
    work = sum(size(fighter, adversary) for fighter in {as_fighter(each) for each in party})
    if work > ON_REQUEST:
        return h("p.pk-muted", "These duels are too long to work out on a page: try quiver.duel in a notebook.")
    asked = panel.memo("duels asked for", None)
    if work > LIVE and adversary != asked.value:
        return panel.taps.plain("Work out the duels", partial(setattr, asked, "value", adversary))
    figures = [duel_figure(character, adversary, panel.game) for character in party]
    return h("div", h("p.pk-label", f"One on one against {adversary.name}, attacking first"), figures)
