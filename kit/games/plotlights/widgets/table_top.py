"""Draws the cards round the table, the initiative order and the latest roll."""

from collections.abc import Collection, Mapping, Sequence

from kit.core import counted, pieces
from kit.core.html import Html, h
from kit.core.pieces import AS_TEXT, card_name, die, ring, tray
from kit.games.plotlights.rules.game import SIDES, Game
from kit.games.plotlights.rules.state import Card, Result, State
from kit.games.plotlights.rules.turns import describe
from kit.games.plotlights.rules.words import KINDS, in_cards, plus, rolls_by_face
from kit.ui.board import targets

VERDICTS = {"success": ("succeeds", "good"), "failure": ("fails", "bad"), "fumble": ("fumbles", "bad")}
_MEANINGS = {
    ("attack", "success"): "hits",
    ("attack", "failure"): "misses",
    ("save", "success"): "escapes the worst",
    ("save", "failure"): "takes the worst of it",
    ("check", "success"): "pulls it off",
    ("check", "failure"): "falls short",
    ("confirm", "success"): "lands a critical",
    ("confirm", "failure"): "has only a plain hit",
}
_BACKS = {"passable": "⇄", "spent": "×"}
_FEW = 8
"""More players than this get smaller cards on a stage."""


def playing_card(
    card: Card,
    takers: Sequence[str] = (),
    pick: str = "",
    chosen: bool = False,
    in_use: bool = False,
    bound: bool = False,
) -> Html:
    barred = card.status == "ready" and card.holder in card.barred
    notes = (card.status, bound and "must be used", barred and "can only be given", in_use and "chosen for the roll")
    return pieces.card(
        card.face,
        down=card.status != "ready",
        mark=_BACKS.get(card.status, ""),
        caption=card.face + AS_TEXT,
        badge="use" if bound else "give" if barred else "",
        label=", ".join(note for note in (card_name(card.face), *notes) if note),
        pick=pick,
        on=chosen,
        key=card.face,
        cls=f"pl-card pl-{card.status}" + (" pl-in-use" if in_use else ""),
        data_drag=card.face if takers else None,
        data_targets=targets(takers) if takers else None,
    )


def _doing(view: State, key: str) -> str:
    if key == view.turn:
        return "has the turn"
    if key in view.rolls:
        return "about to roll"
    return "has given" if any(key in roll.gifts for roll in view.rolls.values()) else ""


def _centre(game: Game, view: State) -> list[Html]:
    idle = "Cards suspended" if view.suspended else "Cards collected" if view.collected else ""
    return [
        h("b.pl-round", f"Round {view.round}" if view.order else "Outside combat"),
        h("span.pk-badge.pk-warn", idle) if idle else h("span.pl-worth", f"Two cards add {plus(game.bonus(2))}"),
    ]


def table_top(
    game: Game,
    view: State,
    own: str | None,
    takers: Mapping[str, tuple[Sequence[str], str]],
    chosen: Collection[str],
    receivers: Mapping[str, str],
    in_use: Collection[str],
) -> Html:
    """`takers` says who each card could go to, and `receivers` who could be given the `chosen` ones.

    Each comes with its `data_pick`. A phone's `own` seat is drawn at the near edge, beside its controls.
    """
    keys = view.ring
    nearest = keys.index(own) if own is not None and own in keys else None

    def seat(key: str) -> Html:
        bound, doing = game.bound(view, key), _doing(view, key)
        hand = [
            playing_card(
                card, *takers.get(card.face, ((), "")), card.face in chosen, card.face in in_use, card.face in bound
            )
            for card in view.hand(key)
        ]
        words = (
            h("b", view.name(key), " (you)" if key == own else ""),
            " ",
            h("span.pk-muted", "give here" if key in receivers else doing),
        )
        giving = f"Give here: {view.name(key)}"
        tone = "pk-warn" if key in view.rolls or key == view.turn else ""
        return h(
            "div.pl-place",
            h(
                "div.pl-hand",
                [(card, " ") for card in hand] or pieces.card(None, label="No cards", cls="pl-card"),
            ),
            h("button.pk-seat.pk-good", words, type="button", data_pick=receivers[key], aria_label=giving)
            if key in receivers
            else h("div.pk-seat", words, cls=tone),
            role="group",
            aria_label=view.name(key),
            data_drop=key,
            cls=key == own and "pl-own",
        )

    return h(
        "div.pl-table",
        ring([seat(key) for key in keys], _centre(game, view), own=nearest),
        cls=("pl-suspended" if view.suspended else "") + (" pl-crowd" if len(keys) > _FEW else ""),
    )


def card_key() -> Html:
    meanings = (
        ("pk-face-up", "♠" + AS_TEXT, "Ready"),
        ("pk-face-down", _BACKS["passable"], "Passable: give only"),
        ("pk-face-down pl-spent", _BACKS["spent"], "Spent this round"),
    )
    key = (h("span", h("i", mark, cls=cls, aria_hidden=True), f" {text} ") for cls, mark, text in meanings)
    return h("p.pl-key.pk-muted", key)


def initiative(view: State) -> Html | None:
    if not view.order:
        return None
    places = (h("li", view.turn_name(key), aria_current=key == view.turn and "step") for key in view.order)
    return h("ol.pl-order", places, aria_label="Initiative order")


def _thanks_to_cards(game: Game, last: Result) -> bool:
    if last.outcome != "success" or last.terms.target is None or not rolls_by_face(game):
        return False
    return game.outcome(last.face, last.terms, 0) != "success"


def last_roll(game: Game, view: State, moment: int | None, *, to_add: bool) -> Html | None:
    """The latest roll. It tumbles again whenever `moment` changes, and with None lies still.

    It is headed by its player's name, unless the bonus is the reader's own `to_add` to a d20 at the table.
    """
    if spent := view.spent:
        name, bonus = view.name(spent.seat), plus(game.bonus(spent.cards))
        said = f"On {KINDS[spent.roll]} rolled at the table, with {in_cards(spent.cards)}"
        words = h("h3", f"Add {bonus}" if to_add else f"{name} adds {bonus}"), h("span.pk-muted", said)
        return h("div.pl-result", h("div.pk-felt.pk-tray", h("div.pk-headline", words)))
    if (last := view.last) is None:
        return None
    verb, tone = VERDICTS.get(str(last.outcome), ("rolls", ""))
    verb = _MEANINGS.get((last.terms.roll, str(last.outcome)), verb)
    thanks = ", thanks to the cards" if _thanks_to_cards(game, last) else ""
    cards = f", {plus(game.bonus(last.cards))} from {counted(last.cards, 'card')}" if last.cards else ""
    target = last.terms.target
    natural = last.outcome == "fumble" or (target is not None and (last.outcome == "success") != (last.total >= target))
    told = f"a natural {last.face}" if natural else f"a total of {last.total}"
    dropped = [h("span.pl-dropped", die(last.dropped, SIDES), title="Not counted")] if last.dropped else []
    shown = tray(
        [die(last.face, SIDES, tone=tone, key="" if moment is None else f"d20 {moment}"), *dropped],
        h("h3", f"{view.name(last.seat)} {verb}{thanks}"),
        h("span", (f"{last.outcome}: {told}" if last.outcome else told).capitalize()),
        h("span.pk-muted", f"{describe(last.terms).capitalize()}{cards}"),
    )
    return h("div.pl-result", shown)
