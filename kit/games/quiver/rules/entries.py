"""Checks on items, adversaries and lists, wherever they come from."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from kit.core import MOST_NAME, BadInput, IllegalMove, counted, listed, plain_text, whole_number
from kit.core.words import quoted, suggest
from kit.games.quiver.rules.moves import AddLists, EditEntry, RemoveEntry
from kit.games.quiver.rules.samples import KINDS, Adversary, Lists, once_each, sample_lists, title_of
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import DICE, NEEDED, Item

MOST_ARMOR = 20
MOST_HEALTH = 1000
MOST_STACK = 100
MOST_CHARGES = 20
MOST_SENTENCE = 300
MOST_LISTED = 500
"""Entries of one kind. A table saves its own lists with every move."""

_CHANGE = "change the table's lists"
NOUNS = {
    "items": ("item", ""),
    "adversaries": ("adversary", "adversaries"),
    "words": ("Word", ""),
    "bonds": ("bond", ""),
}

T = TypeVar("T", Item, Adversary, str)


def _bare(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold())).removesuffix("s")


_USES = {_bare(name): use for use, name in NEEDED.items()}


def attack_die(value: object, what: str) -> int:
    try:
        return DICE[DICE.index(whole_number(value, what, DICE[0], DICE[-1]))]
    except ValueError:
        raise BadInput(f"{what} must have {listed(DICE, 'or')} sides, not {quoted(value)}.") from None


def checked_item(item: Item) -> Item:
    """A tidy item. One that bears a name from the rules, such as Rations, serves that rule."""
    name = plain_text(item.name, "An item's name", MOST_NAME)
    whole_number(item.stacks, f"The stack of {name}", 1, MOST_STACK)
    whole_number(item.armor, f"The Armor of {name}", 0, MOST_ARMOR)
    whole_number(item.charges, f"The charges of {name}", 0, MOST_CHARGES)
    if item.die:
        attack_die(item.die, f"The die of {name}")
    use = item.use or _USES.get(_bare(name), "")
    if item.stacks > 1 and item.size != "normal":
        raise BadInput(f"{name} cannot both stack and be {item.size.capitalize()}: a stack takes one whole slot.")
    if item.stacks > 1 and (item.armor or item.charges or use in ("grimoire", "potion", "reagent")):
        raise BadInput(f"{name} cannot stack: each one keeps its own Armor, charges, Words or side effect.")
    origin = plain_text(item.origin, f"The origin of {name}", MOST_NAME, blank=True)
    effect = plain_text(item.effect, f"The effect of {name}", MOST_SENTENCE, blank=True)
    return replace(item, name=name, origin=origin, effect=effect, use=use)


def checked_adversary(adversary: Adversary) -> Adversary:
    name = plain_text(adversary.name, "An adversary's name", MOST_NAME)
    return Adversary(
        attack_die(adversary.die, f"The die of {name}"),
        whole_number(adversary.armor, f"The Armor of {name}", 0, MOST_ARMOR),
        whole_number(adversary.health, f"The health of {name}", 1, MOST_HEALTH),
        name,
    )


def checked_word(word: str) -> str:
    return plain_text(word, "A Word", MOST_NAME)


def checked_bond(sentence: str) -> str:
    return plain_text(sentence, "A bond", MOST_SENTENCE)


def looked_up(name: str, entries: Iterable[T], noun: str) -> T:
    by_name = {title_of(entry).casefold(): entry for entry in entries}
    if (entry := by_name.get(" ".join(name.split()).casefold())) is None:
        raise IllegalMove(f"There is no {noun} {quoted(name)}{suggest(name, map(title_of, by_name.values()))}")
    return entry


def summary(lists: Lists) -> str:
    return listed(counted(len(entries), *NOUNS[kind]) for kind in KINDS if (entries := getattr(lists, kind)))


def _checked(lists: Lists) -> Lists:
    return Lists(
        once_each(map(checked_item, lists.items)),
        once_each(map(checked_adversary, lists.adversaries)),
        once_each(map(checked_word, lists.words)),
        once_each(map(checked_bond, lists.bonds)),
    )


def _keep(scene: Scene, own: Lists) -> None:
    for kind in KINDS:
        if len(getattr(own, kind)) > MOST_LISTED:
            raise IllegalMove(f"A table can list at most {counted(MOST_LISTED, *NOUNS[kind])} of its own.")
    scene.change(own_lists=own)


def add_lists(scene: Scene, move: AddLists) -> None:
    scene.only_gm(_CHANGE)
    new = _checked(move.lists)
    given = [kind for kind in KINDS if getattr(new, kind)]
    if not given:
        raise IllegalMove("Those lists are empty.")
    replaced = given if move.replace else []
    _keep(scene, new.over(scene.state.own_lists, replaced))
    scene.change(replaced=tuple(sorted({*scene.state.replaced, *replaced})))
    scene.say(f"The table's lists {'are replaced with' if move.replace else 'gain'} {summary(new)}.")


def _swap(scene: Scene, kind: str, old: Any, new: tuple[Any, ...]) -> None:
    """Puts `new` where an entry was. A sample of that name goes too, or it would show through."""
    own, removed = getattr(scene.state.own_lists, kind), scene.state.removed
    at = own.index(old) if old in own else len(own)
    _keep(scene, replace(scene.state.own_lists, **{kind: (*own[:at], *new, *own[at + 1 :])}))
    for name in map(title_of, getattr(sample_lists().without(removed), kind)):
        if name.casefold() == title_of(old).casefold():
            scene.change(removed={**removed, kind: (*removed.get(kind, ()), name)})


def _told(kind: str, entry: Any) -> str:
    """Players are not shown the list of adversaries."""
    return "an adversary" if kind == "adversaries" else f"the {NOUNS[kind][0]} “{title_of(entry)}”"


def edit_entry(scene: Scene, move: EditEntry) -> None:
    scene.only_gm(_CHANGE)
    lists = _checked(move.new)
    given = [(kind, entry) for kind in KINDS for entry in getattr(lists, kind)]
    if len(given) != 1:
        raise IllegalMove(f"Give one entry to put in its place, not {len(given)}.")
    kind, new = given[0]
    entries = getattr(scene.state.lists, kind)
    old = looked_up(move.name, entries, NOUNS[kind][0])
    if new == old:
        raise IllegalMove("The list says that already.")
    if any(title_of(other).casefold() == title_of(new).casefold() for other in entries if other != old):
        raise IllegalMove(f"The list has {quoted(title_of(new))} already.")
    _swap(scene, kind, old, (new,))
    now = f", now “{title_of(new)}”" if title_of(new) != title_of(old) and kind != "adversaries" else ""
    scene.say(f"The GM edits {_told(kind, old)}{now}, in the table's lists.")


def remove_entry(scene: Scene, move: RemoveEntry) -> None:
    scene.only_gm(_CHANGE)
    entries, noun = getattr(scene.state.lists, move.kind), NOUNS[move.kind][0]
    old = looked_up(move.name, entries, noun)
    if len(entries) == 1:
        raise IllegalMove(f"That is the last {noun} on the list: edit it, or add another first.")
    _swap(scene, move.kind, old, ())
    scene.say(f"The GM takes {_told(move.kind, old)} off the table's lists.")


def facts(item: Item) -> list[str]:
    """What a list says of an item, beside its name."""
    counts = item.use and item.name not in NEEDED.values() and f"counts as {NEEDED.get(item.use, item.use)}"
    return [fact for fact in (item.signature and "Signature", *item.tags, item.origin, counts, item.effect) if fact]
