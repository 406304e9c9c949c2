"""Slots, Guard and the party, as HTML."""

from collections.abc import Callable
from itertools import zip_longest

from kit.core import BadInput, counted
from kit.core.html import Html, h
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.sheet import DEAD, GUARD, HAND_SLOTS, WHOLE, WOUNDS, Character, Item, Place, Thing
from kit.games.quiver.rules.state import State, Tie

Pick = Callable[[Thing], str]


def item_label(item: Item) -> str:
    return f"{item.name} ({', '.join(item.tags)})" if item.tags else item.name


def bond_label(view: State, bond: Tie) -> str:
    return f"{view.called(bond.by)} to {view.called(bond.to)}: “{bond.sentence}”"


def detail(thing: Thing) -> str:
    """What matters about a thing in play, in a word or two."""
    item = thing.item
    parts = (
        thing.row and f"{WOUNDS[thing.row]}{', treated' if thing.treated else ''}",
        item.die and f"d{item.die}",
        item.armor and (f"Armor {thing.armor} of {item.armor}" if thing.wear else f"Armor {item.armor}"),
        item.charges and f"{thing.charges} of {counted(item.charges, 'charge')}",
        thing.words and counted(len(thing.words), "Word"),
    )
    return ", ".join(part for part in parts if part)


def _thing(thing: Thing, pick: Pick | None, chosen: int | None) -> Html:
    inside = (
        h("b", "⚠ " if thing.condition else "", thing.label),
        " ",
        (said := detail(thing)) and h("small", said),
        " ",
    )
    cls = f"qv-{thing.item.size}" + (" qv-condition" if thing.condition else "")
    if pick is None:
        return h("div.qv-thing", inside, cls=cls)
    return h(
        "button.qv-thing",
        inside,
        cls=cls,
        type="button",
        data_pick=pick(thing),
        data_drag=thing.id,
        data_drop=thing.id,
        data_key=f"thing {thing.id}",
        aria_pressed=thing.id == chosen,
    )


def _zone(character: Character, place: Place, pick: Pick | None, chosen: int | None) -> Html:
    def free(size: str) -> Html:
        return h("div.qv-free", h("span.pk-unseen", size), data_drop=pick and place)

    things = character.at(place)
    tiny = [_thing(thing, pick, chosen) for thing in things if thing.item.size == "tiny"]
    return h(
        "div.qv-slots",
        (_thing(thing, pick, chosen) for thing in things if thing.item.size != "tiny"),
        (h("div.qv-pair", one, other or free("Free half")) for one, other in zip_longest(tiny[::2], tiny[1::2])),
        place != "loose" and [free("Free slot")] * (character.room(place) // WHOLE),
        place == "hands" and [h("div.qv-free.qv-lost", "Lost")] * (HAND_SLOTS - character.hands),
    )


def _used(character: Character) -> float:
    return character.slots - (character.room("hands") + character.room("body")) / WHOLE


def slots_used(character: Character) -> str:
    return f"{_used(character):g} of {character.slots} slots used in all{': full' if character.full else ''}"


def load(character: Character) -> Html:
    """A pip for each slot: conditions, then items, then what is free."""
    burdened, used = len(character.conditions), _used(character)
    pips = (
        h("i", cls="pk-bad" if at < burdened else ("qv-used" if at < used else "")) for at in range(character.slots)
    )
    return h("span.qv-load", pips, role="img", aria_label=slots_used(character))


def slots(character: Character, pick: Pick | None = None, chosen: int | None = None) -> Html:
    """The inventory. With `pick`, each thing can be tapped and dragged."""
    body = f"Body · {slots_used(character)}"
    zones: list[tuple[Place, str]] = [("hands", "Hands"), ("body", body)]
    if character.at("loose"):
        zones.append(("loose", "With no slot"))
    return h(
        "div.qv-inventory",
        (
            h("div", h("p.pk-label", label), _zone(character, place, pick, chosen), role="group", aria_label=label)
            for place, label in zones
        ),
    )


def meter(label: str, value: int, most: int) -> Html:
    return h(
        "span.qv-meter",
        h("span", f"{label} ", h("b", value), h("span.qv-most", f" of {most} ")),
        h("i", h("i", style=f"width:{value / most:.0%}"), aria_hidden=True),
    )


def conditions(character: Character) -> list[Html]:
    names = [thing.name for thing in character.conditions]
    return [
        h("span.pk-badge.pk-bad", name, names.count(name) > 1 and f" ×{names.count(name)}")
        for name in dict.fromkeys(names)
    ]


def no_odds(refusal: BadInput) -> Html:
    return h("p.pk-odds.pk-muted", f"No odds here: {refusal}")


def vitals(character: Character, game: Game) -> list[Html | None]:
    weapon = character.weapon
    arms = f"{weapon.name if weapon else 'Unarmed'} d{game.attack_die(character, weapon)} · Armor {character.armor}"
    return [
        meter("Guard", character.guard, GUARD) if character.status == "up" else h("b", character.status.capitalize()),
        h("span.pk-muted.qv-arms", f" {arms} "),
        h("span.qv-badges", conditions(character)) if character.conditions else None,
    ]


def fallen(character: Character, where: str) -> str:
    """Why a character who is not on their feet cannot play, and what comes next. `where` a new one is made."""
    if character.status == "unconscious":
        return f"{character.name} is unconscious, and must reach town within a day."
    how = " of a wound" if any(wound.row == DEAD for wound in character.wounds) else ""
    return f"{character.name} has died{how}. Make a new character {where} to play on."


def title(view: State, key: str) -> Html:
    character = view.characters[key]
    about = filter(None, (character.pronouns, f"played by {view.name(key)}"))
    return h("div.qv-title", h("h3.qv-name", character.name), h("p.pk-muted", " · ".join(about)))


def party(view: State, game: Game, but: str | None = None) -> Html:
    """Every character at a glance."""
    cards = [
        h("div.qv-member", title(view, key), vitals(view.characters[key], game), slots(view.characters[key]))
        for key in view.keys
        if key in view.characters and key != but
    ]
    return h("div.qv-party", cards) if cards else h("p.pk-muted", "Nobody else has a character yet.")
