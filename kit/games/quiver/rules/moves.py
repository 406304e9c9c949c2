"""What a seat can do in Quiver. A `thing` is an id from the sheet, or its name; `who` is a seat or its character."""

from typing import Annotated, Literal

from kit.core import Asks, Move
from kit.games.quiver.rules.samples import Adversary, Lists
from kit.games.quiver.rules.sheet import Burden, Character, Item, Status

# Making a party


class Create(Move, frozen=True):
    """Makes your character. A background is a description and an occupation; an item is a listed name or your own.

    >>> quiver.Create("Mab", ("Lost", "Page"), ("Proud", "Mason"), "Longbow", ["Rope"] * 5)
    Create(...)

    A Grimoire needs its `words`, and Alchemical Supplies three `potions`.
    """

    name: str
    past: tuple[str, str]
    present: tuple[str, str]
    signature: str | Item
    items: tuple[str | Item, ...]
    pronouns: str = ""
    story: str = ""
    words: tuple[str, ...] = ()
    potions: tuple[str, ...] = ()


class ReadyMade(Move, frozen=True):
    """Takes one of the kit's own characters: the named one, or the first that is free.

    >>> quiver.ReadyMade("Wren")
    ReadyMade(name='Wren')
    """

    name: str = ""


class ReadyParty(Move, frozen=True):
    """The GM gives a ready-made character, with bonds, to every player who has none.

    >>> quiver.ReadyParty()
    ReadyParty()
    """


class Carry(Move, frozen=True):
    """Plays a character from another table, with their gear and conditions but no bonds. `name` gives them a new one.

    >>> wren = quiver.sample().state.characters["Alex"]
    >>> quiver.sample()["Guest"].play(quiver.Carry(wren, name="Old Wren"))
    Entry(...)
    """

    character: Character
    name: str = ""


class Describe(Move, frozen=True):
    """Rewrites who your character is. What is left out stays.

    >>> quiver.Describe(pronouns="they/them")
    Describe(name=None, pronouns='they/them', past=None, present=None, story=None)
    """

    name: str | None = None
    pronouns: str | None = None
    past: tuple[str, str] | None = None
    present: tuple[str, str] | None = None
    story: str | None = None


class Retire(Move, frozen=True):
    """Gives up your character, so that you can make another.

    >>> quiver.Retire()
    Retire()
    """


class Bond(Move, frozen=True):
    """Ties your character to another's with a sentence, and `how` you both agree that it applies.

    >>> quiver.Bond("Betty", "I owe you my life.")
    Bond(who='Betty', sentence='I owe you my life.', how='')
    """

    who: str
    sentence: str
    how: str = ""


class EditBond(Move, frozen=True):
    """Rewrites the bond with `who` that now reads `old`. What is left out stays.

    >>> quiver.EditBond("Betty", "I owe you my life.", "We are even.")
    EditBond(who='Betty', old='I owe you my life.', sentence='We are even.', how=None, by=None)

    `by` is who picked the bond, if you did not. Either of the two can change it, and so can the GM.
    """

    who: str
    old: str
    sentence: str | None = None
    how: str | None = None
    by: str | None = None


class RemoveBond(Move, frozen=True):
    """Ends the bond with `who` that reads `sentence`. `by` is as for `EditBond`.

    >>> quiver.RemoveBond("Betty", "We are even.")
    RemoveBond(who='Betty', sentence='We are even.', by=None)
    """

    who: str
    sentence: str
    by: str | None = None


class NameGroup(Move, frozen=True):
    """Writes down the party's shared identity.

    >>> quiver.NameGroup("The Ferry Company")
    NameGroup(identity='The Ferry Company')
    """

    identity: str


class AddLists(Move, frozen=True):
    """The GM adds to the table's lists. With `replace`, each kind given takes the place of all that it had.

    >>> quiver.AddLists(quiver.Lists(words=("Quince", "Ember")))
    AddLists(lists=Lists(items=(), adversaries=(), words=('Quince', 'Ember'), bonds=()), replace=False)
    """

    lists: Lists
    replace: bool = False


class EditEntry(Move, frozen=True):
    """The GM puts the one entry in `new` in the place of the one called `name`. What characters carry stays as it is.

    >>> quiver.EditEntry("Rope", quiver.Lists(items=(quiver.Item("Silk Rope", "tiny"),)))
    EditEntry(...)
    """

    name: str
    new: Lists


class RemoveEntry(Move, frozen=True):
    """The GM takes an entry, the table's own or a sample, off a list. What characters carry stays as it is.

    >>> quiver.RemoveEntry("words", "Mist")
    RemoveEntry(kind='words', name='Mist')
    """

    kind: Literal["items", "adversaries", "words", "bonds"]
    name: str


# The inventory


class Shift(Move, frozen=True):
    """Moves a thing to the hands or the body. Put `onto` another, it swaps with that one or goes before it.

    >>> quiver.Shift("Rope", "hands")
    Shift(thing='Rope', to='hands', onto=None)
    """

    thing: int | str
    to: Literal["hands", "body"]
    onto: int | str | None = None


class Gain(Move, frozen=True):
    """Picks up a listed item or one of your own. The GM can give one to anyone.

    >>> quiver.Gain("Torch", count=2)
    Gain(item='Torch', count=2, who=None)
    """

    item: str | Item
    count: int = 1
    who: str | None = None


class Drop(Move, frozen=True):
    """Leaves an item, or a whole stack, behind.

    >>> quiver.Drop("Rope")
    Drop(thing='Rope')
    """

    thing: int | str


class Give(Move, frozen=True):
    """Hands an item, or one from a stack, to another character.

    >>> quiver.Give("Ration", "Betty")
    Give(thing='Ration', who='Betty')
    """

    thing: int | str
    who: str


class Use(Move, frozen=True):
    """Drinks a potion, invokes a relic, uses up one of a stack, or puts a Poultice on the `wound` of `who`.

    >>> quiver.Use("Torch")
    Use(thing='Torch', who=None, wound=None)
    """

    thing: int | str
    who: str | None = None
    wound: int | None = None


class Learn(Move, frozen=True):
    """Writes a Word of Power in your Grimoire.

    >>> quiver.Learn("Ember")
    Learn(word='Ember')
    """

    word: Annotated[str, Asks("A new Word")]


class Harvest(Move, frozen=True):
    """Bottles a magical plant or creature as a reagent. Each `source` gives one, once.

    >>> quiver.Harvest("Moon moss", "Glows in the dark")
    Harvest(source='Moon moss', effect='Glows in the dark')
    """

    source: str
    effect: str


class SideEffect(Move, frozen=True):
    """The GM writes a potion's side effect.

    >>> quiver.SideEffect("Alex", 7, "Hiccups")
    SideEffect(who='Alex', thing=7, text='Hiccups')
    """

    who: str
    thing: int | str
    text: str


# Pools


class Action(Move, frozen=True):
    """An Action roll. Each source of a die is True, or names what helps. `burden` is for a seat with no sheet.

    >>> quiver.Action(background=True, equipment="Rope", banes=1)
    Action(background=True, equipment='Rope', assistance=False, banes=1, intent='', burden=None)
    """

    background: bool | str = False
    equipment: bool | str = False
    assistance: bool | str = False
    banes: int = 0
    intent: str = ""
    burden: Burden | None = None


class Reaction(Move, frozen=True):
    """A Reaction roll. `burden` is for a seat with no sheet.

    >>> quiver.Reaction(banes=1, intent="duck")
    Reaction(banes=1, intent='duck', burden=None)
    """

    banes: int = 0
    intent: str = ""
    burden: Burden | None = None


class Cast(Move, frozen=True):
    """Casts a spell of two Words from the Grimoire in your hands.

    >>> quiver.Cast(("Mist", "Bind"), "hold the troll")
    Cast(words=('Mist', 'Bind'), intent='hold the troll', banes=0)
    """

    words: tuple[str, str]
    intent: str = ""
    banes: int = 0


class Push(Move, frozen=True):
    """Gains a Fatigue and rerolls the dice at these places, counted from 0: unless given, all that missed.

    >>> quiver.Push(reroll=(0, 2))
    Push(reroll=(0, 2))
    """

    reroll: tuple[int, ...] | None = None


class Accept(Move, frozen=True):
    """Lets a failed roll stand.

    >>> quiver.Accept()
    Accept()
    """


# Harm


class Suffer(Move, frozen=True):
    """Gains a condition: Fatigue, Stress, a Wound (which is then rolled) or any other. The GM can name anyone.

    >>> quiver.Suffer("Stress")
    Suffer(condition='Stress', who=None)
    """

    condition: str
    who: str | None = None


class Harm(Move, frozen=True):
    """The GM deals damage that is no attack, such as a fall or a spell, to a character or an `adversary`.

    >>> quiver.Harm(3, who="Alex")
    Harm(damage=3, who='Alex', adversary=None)
    """

    damage: int
    who: str | None = None
    adversary: str | None = None


class RollWound(Move, frozen=True):
    """Rolls on the wound table.

    >>> quiver.RollWound()
    RollWound()
    """


class RollLoss(Move, frozen=True):
    """Rolls for the item that a wound destroys: a die with a face for each item, in the order of the sheet.

    >>> quiver.RollLoss()
    RollLoss()
    """


class Break(Move, frozen=True):
    """Breaks an item to make room for a condition.

    >>> quiver.Break("Rope")
    Break(thing='Rope')
    """

    thing: int | str


class Perish(Move, frozen=True):
    """The GM records that an unconscious character did not reach town in time.

    >>> quiver.Perish("Alex")
    Perish(who='Alex')
    """

    who: str


# Combat


class StartFight(Move, frozen=True):
    """The GM starts a fight, for the whole `party` unless some are named.

    >>> quiver.StartFight([quiver.Adversary(die=8, armor=2, health=12, name="Troll")])
    StartFight(adversaries=[Adversary(die=8, armor=2, health=12, name='Troll')], party=None, upper_hand=None)

    With the `upper_hand` nobody rolls initiative. Unless told, the party has it in a camp where someone keeps watch.
    """

    adversaries: tuple[str | Adversary, ...]
    party: tuple[str, ...] | None = None
    upper_hand: bool | None = None


class Reinforce(Move, frozen=True):
    """The GM brings more adversaries, or characters, into the fight.

    >>> quiver.Reinforce(["Toll Troll"])
    Reinforce(adversaries=['Toll Troll'], party=())
    """

    adversaries: tuple[str | Adversary, ...] = ()
    party: tuple[str, ...] = ()


class HideHealth(Move, frozen=True):
    """The GM keeps every adversary's health from the players and the audience, or with False shows it again.

    >>> quiver.HideHealth()
    HideHealth(hidden=True)
    """

    hidden: bool = True


class Initiative(Move, frozen=True):
    """The Reaction roll that opens a fight.

    >>> quiver.Initiative()
    Initiative(banes=0)
    """

    banes: int = 0


class Attack(Move, frozen=True):
    """Attacks an adversary: unless told, the first that stands, with the best weapon in hand.

    >>> quiver.Attack("Troll", weapon="Longbow")
    Attack(adversary='Troll', weapon='Longbow')
    """

    adversary: str | None = None
    weapon: int | str | None = None


class Maneuver(Move, frozen=True):
    """An extra Action roll on your turn, which draws an attack. It can `fetch` or `use` an item from the pack.

    >>> quiver.Maneuver(fetch="Rope")
    Maneuver(intent='', background=False, equipment=False, assistance=False, banes=0, fetch='Rope', use=None)
    """

    intent: str = ""
    background: bool | str = False
    equipment: bool | str = False
    assistance: bool | str = False
    banes: int = 0
    fetch: int | str | None = None
    use: Use | None = None


class EndTurn(Move, frozen=True):
    """Ends your turn and says who is `next`, if there is a choice.

    >>> quiver.EndTurn(next="Betty")
    EndTurn(next='Betty')
    """

    next: str | None = None


class Strike(Move, frozen=True):
    """The GM has an adversary attack a character.

    >>> quiver.Strike("Troll", "Alex")
    Strike(adversary='Troll', who='Alex')
    """

    adversary: str
    who: str


class EndRound(Move, frozen=True):
    """The GM ends the adversaries' turn, though some have not attacked.

    >>> quiver.EndRound()
    EndRound()
    """


class EndFight(Move, frozen=True):
    """The GM ends the fight: someone fled, yielded or talked.

    >>> quiver.EndFight()
    EndFight()
    """


# Camp and town


class MakeCamp(Move, frozen=True):
    """The GM opens a camp. Relics whose origin is this `place` recharge when their bearer rests.

    >>> quiver.MakeCamp("The old mill")
    MakeCamp(place='The old mill')
    """

    place: str = ""


class Mend(Move, frozen=True):
    """Restores one character's Armor with a Tinker's Kit: your own unless told.

    >>> quiver.Mend("Betty")
    Mend(who='Betty')
    """

    who: str | None = None


class Cook(Move, frozen=True):
    """Makes Rations from a plant or an animal with Cooking Gear. Agree how many with the GM.

    >>> quiver.Cook(2, "A hare")
    Cook(rations=2, source='A hare')
    """

    rations: int = 1
    source: str = ""


class Brew(Move, frozen=True):
    """Turns your reagents into potions with Alchemical Supplies.

    >>> quiver.Brew()
    Brew()
    """


class PlayMusic(Move, frozen=True):
    """Clears the party's Stress with a Musical Instrument.

    >>> quiver.PlayMusic()
    PlayMusic()
    """


class Scout(Move, frozen=True):
    """Learns what lies nearby.

    >>> quiver.Scout("A ford to the north")
    Scout(findings='A ford to the north')
    """

    findings: str = ""


class KeepWatch(Move, frozen=True):
    """Gives the party the upper hand if the camp is attacked.

    >>> quiver.KeepWatch()
    KeepWatch()
    """


class Rest(Move, frozen=True):
    """Eats none, one or two Rations, and sleeps for a watch or does not.

    >>> quiver.Rest(rations=2)
    Rest(rations=2, sleep=True)
    """

    rations: int = 1
    sleep: bool = True


class BreakCamp(Move, frozen=True):
    """The GM ends the camp. Anyone who has not rested gains a Fatigue.

    >>> quiver.BreakCamp()
    BreakCamp()
    """


class Town(Move, frozen=True):
    """The GM records a long stay somewhere safe. With `mend`, the party's Armor is repaired there too.

    >>> quiver.Town("Eastgate", mend=True)
    Town(place='Eastgate', mend=True)
    """

    place: Annotated[str, Asks("The town")] = ""
    mend: Annotated[bool, Asks("A smith mends Armor")] = False


class Amend(Move, frozen=True):
    """The GM corrects a character (`who`) or an `adversary`. What is left out stays.

    >>> quiver.Amend("Alex", guard=4)
    Amend(...)
    """

    who: str | None = None
    adversary: str | None = None
    armor: int | None = None
    guard: int | None = None
    hands: int | None = None
    status: Status | None = None
    remove: int | str | None = None
    recharge: int | str | None = None
    end_effects: bool = False
    clear_bonds: bool = False
    health: int | None = None
    die: int | None = None
