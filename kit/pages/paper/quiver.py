"""A Quiver character sheet. A seat with no character gets a blank one."""

from collections.abc import Iterator

from kit.core import percent
from kit.core.html import Html, h
from kit.games import quiver
from kit.games.quiver.sheet import BODY_SLOTS, GUARD, HAND_SLOTS, TREATABLE, WHOLE, WOUNDS, Character, Place, Thing
from kit.pages.paper.parts import columns, facts, lines, section, sheet, table
from kit.table import Seat

_SLOTS = ("Slots", "What", "Notes")


def page(seat: Seat, view: quiver.State) -> Html:
    game, key = seat.table.game, seat.key or ""
    own = view.characters.get(key)
    about = (f"Played by {seat.name}", game.title, seat.table.title)
    if own is None:
        figures: dict[str, object] = dict.fromkeys(("Name", "Pronouns", "Armor", "Attack"), "")
        top = facts({**figures, "Guard": "☐ " * GUARD})
        pack = [
            section(title, table(_SLOTS, [("1", "", "")] * slots), cls="room")
            for title, slots in (("Hands", HAND_SLOTS), ("Body", BODY_SLOTS))
        ]
        story = section("Backgrounds", lines(2)), section("Bonds", lines(2))
        return sheet("Character sheet", about, top, columns((pack, _odds(game)), (story, _wounds())))
    top = facts(
        {
            f"Guard, now {own.guard}": "☐ " * GUARD,
            "Armor": own.armor,
            "Attack": f"d{game.attack_die(own, own.weapon)}",
            "Wounds": len(own.wounds),
            "Action dice, unaided": game.pool(view, key, quiver.Action()).dice,
            "Reaction dice": game.pool(view, key, quiver.Reaction()).dice,
        }
    )
    places: dict[str, Place] = {"Hands": "hands", "Body": "body"}
    pack = [section(title, table(_SLOTS, _slots(own, place)), cls="room") for title, place in places.items()]
    if loose := own.at("loose"):
        pack.append(section("With no slot", h("p", ", ".join(thing.label for thing in loose))))
    state = own.status != "up" and own.status.capitalize()
    body = columns((pack, _odds(game)), (_story(view, key, own), _wounds()))
    return sheet(own.name, (own.pronouns, state, *about), top, body)


def _slots(own: Character, place: Place) -> Iterator[tuple[str, str, str]]:
    for thing in own.at(place):
        yield _size(thing.item.halves), thing.label, "; ".join(_notes(thing))
    whole, half = divmod(own.room(place), WHOLE)
    yield from [(_size(1), "", "")] * half + [(_size(WHOLE), "", "")] * whole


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


def _story(view: quiver.State, key: str, own: Character) -> list[Html]:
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
    return parts


def _wounds() -> Html:
    rows = ((str(row), effect + " (Treatable)" * (row in TREATABLE)) for row, effect in WOUNDS.items())
    return section("Wounds", table(("Roll", "Effect"), rows))


def _odds(game: quiver.Game) -> Html | None:
    if not game.show_odds:
        return None
    rows = (
        (str(dice), *(percent(quiver.odds(dice, push=push, game=game)["success"]) for push in (False, True)))
        for dice in range(7)
    )
    return section("Chance of success", table(("Dice", "First roll", "With a push"), rows))
