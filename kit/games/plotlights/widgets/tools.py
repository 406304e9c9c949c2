"""The card board's folded forms: a secret call, initiative, the GM's rights over the cards, and picking a suit."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from kit.core import BadInput, Move, counted, listed
from kit.core.html import h
from kit.games.plotlights import (
    Amend,
    Call,
    ChangeOrder,
    Collect,
    EndCombat,
    Pick,
    Redeal,
    Resume,
    StartCombat,
    Suspend,
)
from kit.games.plotlights.rules.dealing import STATUSES
from kit.games.plotlights.rules.deck import PICKS
from kit.games.plotlights.rules.state import FOES, State
from kit.games.plotlights.rules.turns import likeliest
from kit.games.plotlights.widgets.roll_form import ROLLS, as_target, secret_field
from kit.ui import Panel


def folds(panel: Panel, view: State, players: Sequence[str]) -> dict[str, Any]:
    """The folds that this screen may use, by their keys. `players` are those whose cards it may move."""
    combat = "GM: end or reorder the combat" if view.order else "GM: start a combat"
    offered = (
        ("secretly", "GM: call with a secret target", _secret_call, panel.is_gm and panel.game.d20 == "kit"),
        ("combat", combat, _initiative, panel.is_gm),
        ("economy", "GM: collect, suspend or amend", _economy, panel.is_gm),
        ("suits", "Pick a suit", partial(_suits, players=players), players),
    )
    made = {key: panel.fold(title, partial(form, panel, view), key=key) for key, title, form, when in offered if when}
    if "secretly" in made:
        made["secretly"].forgotten_at_reload = panel.screen.shared
    return made


def what_is_lost(view: State, move: Move) -> str | None:
    waiting = listed(map(view.name, view.rolls))
    rolls = f"This calls off what {waiting} had yet to roll." if waiting else ""
    if isinstance(move, StartCombat):
        return rolls or None
    if isinstance(move, EndCombat):
        return f"This ends the combat in round {view.round}, and forgets its initiative order. {rolls}".strip()
    moved = sum(card.holder not in ("", card.owner) or card.status != "ready" for card in view.cards)
    if isinstance(move, Collect | Redeal) and moved:
        return f"This forgets who has passed or used what: {counted(moved, 'card')} in all."
    return None


def _close(panel: Panel, fold: str) -> None:
    with panel.quietly():  # Or it would count as a tap, and take away what the move has just said.
        panel.control(fold).is_open = False


def _named(view: State, keys: Sequence[str]) -> list[tuple[str, str]]:
    return [(view.name(key), key) for key in keys]


def _secret_call(panel: Panel, view: State) -> Iterator[Any]:
    """Calls a roll and sets its secret target in one move, so that no other target is announced first."""
    who = panel.picks("Tap all who roll", _named(view, view.ring), ordered=True)
    kind = panel.select("Kind of roll", ROLLS[:-1], likeliest(view, who.value[0] if who.value else ""))
    target = secret_field(panel, "Secret AC or DC")

    def call() -> Call:
        if not who.value:
            raise BadInput("Tap who rolls first.")
        if not (typed := target.value.strip()):
            raise BadInput("Type the secret target.")
        return Call(who.value[0], kind.value, as_target(typed), others=who.value[1:], secret=True)

    close = partial(_close, panel, "secretly")
    button = panel.move_button(
        "Call it secretly", call, who, kind, target, tone="primary", dim=False, by_gm=True, then=close
    )
    yield who
    yield panel.form_row(kind, target, button)


def _initiative(panel: Panel, view: State) -> Iterator[Any]:
    """Tap the names from first to last. Those left untapped follow as they were."""
    names = [*_named(view, view.ring), ("The foes", FOES)]
    tapped = panel.picks("Tap the names in initiative order", names, ordered=True)
    order = tuple(dict.fromkeys([*tapped.value, *(view.order or view.ring)]))
    said = h("p", f"Order: {listed(map(view.turn_name, order))}.", role="status")
    yield panel.column(tapped, panel.board("order", said), cls="pl-initiative")

    button = partial(panel.move_button, by_gm=True, then=partial(_close, panel, "combat"))
    if view.order:
        yield button("Change the order", ChangeOrder(order), tapped), button("End combat", EndCombat(), tapped)
    else:
        yield panel.row(button("Start combat", StartCombat(order), tapped, tone="primary"))


def _economy(panel: Panel, view: State) -> Iterator[Any]:
    button = partial(panel.move_button, by_gm=True)
    yield (
        not view.collected and button("Collect the cards", Collect),
        button("Redeal", Redeal, dim=False),
        button("Resume the cards", Resume) if view.suspended else button("Suspend the cards", Suspend),
    )
    fields = (
        panel.select("Card", sorted(card.face for card in view.cards)),
        panel.select("In front of", _named(view, view.ring)),
        panel.select("Lying", STATUSES),
    )
    yield panel.form_row(*fields, button("Amend", Amend, *fields, dim=False))


def _suits(panel: Panel, view: State, players: Sequence[str]) -> Iterator[Any]:
    whose = panel.select("For", _named(view, players))
    suit = panel.select("Suit or series", ((name.capitalize(), pick) for pick, name in PICKS.items()))
    close = partial(_close, panel, "suits")
    take = panel.move_button(
        "Take these cards", lambda: Pick(suit.value), whose, suit, dim=False, seat=whose.value, then=close
    )
    yield panel.form_row(len(players) > 1 and whose, suit, take)
