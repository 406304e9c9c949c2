"""A Quiver character sheet. A player with no character gets a blank one, and the GM the rules."""

from collections.abc import Iterator

from kit.core import BadInput, percent
from kit.core.html import Html, h
from kit.files.printing import facts, lines, rulings, section, sheet, table
from kit.games.quiver.chances.rolls import odds
from kit.games.quiver.chances.seated import dice_of
from kit.games.quiver.rules import Game, words
from kit.games.quiver.rules.moves import Action, Reaction
from kit.games.quiver.rules.sheet import (
    BODY_SLOTS,
    DEAD,
    GUARD,
    HAND_SLOTS,
    TREATABLE,
    WHOLE,
    WOUNDS,
    Character,
    Place,
    Thing,
)
from kit.games.quiver.rules.state import State
from kit.table import Seat

_SLOTS = ("Slots", "What fills them")


def page(seat: Seat, view: State) -> Html:
    game, key = seat.table.game, seat.key or ""
    own = view.characters.get(key)
    about = (f"Played by {seat.name}", game.title, seat.table.title)
    if own is None and seat.is_gm:
        how_to = section("How to play", (h("p", paragraph) for paragraph in game.how_to_play()))
        body = _flowed(how_to, _whole(rulings(seat)), _wounds(game), _odds(game))
        return sheet(seat.name, ("GM", *about[1:]), body)
    if own is None:
        figures: dict[str, object] = dict.fromkeys(("Name", "Pronouns", "Armor", "Attack"), "")
        top = facts({**figures, "Guard": "☐ " * GUARD})
        pack = [
            section(title, table(_SLOTS, [("1", "")] * slots), cls="room")
            for title, slots in (("Hands", HAND_SLOTS), ("Body", BODY_SLOTS))
        ]
        story = [_whole(section(title, lines(2))) for title in ("Backgrounds", "Bonds")]
        return sheet("Character sheet", about, top, _flowed(*pack, *story, _wounds(game), _odds(game)))
    action, reaction = (dice_of(game, view, key, move) for move in (Action(), Reaction()))
    top = facts(
        {
            f"Guard, now {own.guard}": "☐ " * GUARD,
            "Armor": own.armor,
            "Attack": f"d{game.attack_die(own, own.weapon)}",
            "Wounds": len(own.wounds),
            "Action dice, unaided": "" if action is None else action,
            "Reaction dice": "" if reaction is None else reaction,
        }
    )
    places: dict[str, Place] = {"Hands": "hands", "Body": "body"}
    pack = [section(title, table(_SLOTS, _slots(own, place)), cls="room") for title, place in places.items()]
    if loose := own.at("loose"):
        pack.append(section("With no slot", h("p", ", ".join(thing.label for thing in loose))))
    state = own.status != "up" and own.status.capitalize()
    body = _flowed(*pack, *_story(view, key, own), _wounds(game), _odds(game))
    return sheet(own.name, (own.pronouns, state, *about), top, body)


def _flowed(*sections: Html | None) -> Html:
    """Two columns that even themselves out, so that neither a full pack nor a long story runs off the page."""
    return h("div", sections, style="columns: 18rem 2; column-gap: 2rem; font-size: .9em; line-height: 1.3")


def _whole(part: Html) -> Html:
    return h("div", part, style="display: flow-root; break-inside: avoid")


def _slots(own: Character, place: Place) -> Iterator[tuple[str, str]]:
    for thing in own.at(place):
        yield _size(thing.item.halves), " · ".join((thing.label, *_notes(thing)))
    whole, half = divmod(own.room(place), WHOLE)
    yield from [(_size(1), "")] * half + [(_size(WHOLE), "")] * whole


def _size(halves: int) -> str:
    return "½" if halves == 1 else str(halves // WHOLE)


def _notes(thing: Thing) -> Iterator[str]:
    item = thing.item
    notes = (
        thing.row and WOUNDS[thing.row],
        thing.treated and "treated",
        item.signature and "signature",
        ", ".join(item.tags),
        thing.wear and f"worn to Armor {thing.armor}",
        thing.spent and f"{thing.charges} left",
        item.origin and f"recharges at {item.origin}",
        item.effect,
        thing.side_effect and f"side effect: {thing.side_effect}",
        thing.words and f"Words: {', '.join(thing.words)}",
    )
    return (str(note) for note in notes if note)


def _story(view: State, key: str, own: Character) -> list[Html]:
    past, present = own.backgrounds
    bonds = [
        h("p", h("b", view.called(bond.by)), " with ", h("b", view.called(bond.to)), f": {bond.sentence} {bond.how}")
        for bond in view.bonds_of(key)
    ]
    backgrounds = h("p", "Once: ", h("b", past)), h("p", "Now: ", h("b", present)), own.story and h("p", own.story)
    parts = [section("Backgrounds", backgrounds), section("Bonds", bonds or lines(2))]
    if view.group:
        parts.append(section("The group", h("p", view.group)))
    if own.effects:
        parts.append(section("Potions at work", (h("p", effect) for effect in own.effects)))
    return [_whole(part) for part in parts]


def _wounds(game: Game) -> Html:
    rows = (
        (f"{row}{'+' if row == DEAD else ''}", effect + (" (Treatable)" if row in TREATABLE else ""))
        for row, effect in WOUNDS.items()
    )
    return _whole(section("Wounds", h("p", words.wound(game)), table(("Row", "Effect"), rows)))


def _odds(game: Game) -> Html | None:
    if not game.show_odds:
        return None
    try:
        rows = [
            (str(dice), *(percent(odds(dice, push=push, game=game)["success"]) for push in (False, True)))
            for dice in range(7)
        ]
    except BadInput:
        return _whole(section("Chance of success", h("p", "This house rule has no fixed table of chances.")))
    rule = h("p", words.success(game, 1), " ", words.success(game, 0))
    return _whole(section("Chance of success", rule, table(("Dice", "First roll", "With a push"), rows)))
