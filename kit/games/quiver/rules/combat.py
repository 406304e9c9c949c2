"""Starting a fight, trading attacks, and passing the turn."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from kit.core import IllegalMove, listed, whole_number
from kit.core.words import quoted, suggest
from kit.games.quiver.rules import slots, turns, words
from kit.games.quiver.rules.entries import MOST_HEALTH, checked_adversary, looked_up
from kit.games.quiver.rules.gear import within_reach
from kit.games.quiver.rules.harm import hurt
from kit.games.quiver.rules.moves import (
    Attack,
    EndFight,
    EndRound,
    EndTurn,
    Harm,
    HideHealth,
    Reinforce,
    StartFight,
    Strike,
)
from kit.games.quiver.rules.rulings import Blow
from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import GUARD
from kit.games.quiver.rules.state import Fight, Foe

MOST_ADVERSARIES = 60
ATTACK_ROLL = "the attack"


def find_foe(scene: Scene, name: str | None, *, fallen: bool = False) -> Foe:
    fight = scene.fight
    if name is None:
        return fight.standing[0]
    foe = next((foe for foe in fight.adversaries if foe.name.casefold() == name.casefold()), None)
    if foe is None:
        raise IllegalMove(f"No adversary is called {quoted(name)}{suggest(name, (it.name for it in fight.standing))}")
    if not (foe.health or fallen):
        raise IllegalMove(f"{foe.name} is out of the fight.")
    return foe


def put_foe(scene: Scene, foe: Foe) -> None:
    scene.change_fight(adversaries=tuple(foe if it.name == foe.name else it for it in scene.fight.adversaries))


def _hurt_foe(scene: Scene, name: str, damage: int) -> None:
    foe = find_foe(scene, name)
    foe = replace(foe, health=max(0, foe.health - damage))
    put_foe(scene, foe)
    left = " and is out" if not foe.health else "" if scene.state.health_hidden else f": health {foe.health}"
    scene.say(f"{foe.name} takes {damage} damage{left}.", "An adversary is out at 0 health.")


def _bring_in(scene: Scene, adversaries: tuple[str | Adversary, ...], party: Iterable[str]) -> list[str]:
    """Adds to both sides, and gives the names of the newcomers. Adversaries of one name are numbered."""
    fight = scene.fight
    if len(fight.adversaries) + len(adversaries) > MOST_ADVERSARIES:
        raise IllegalMove(f"A fight can have at most {MOST_ADVERSARIES} adversaries.")
    known = scene.state.lists.adversaries
    new = [looked_up(it, known, "adversary") if isinstance(it, str) else checked_adversary(it) for it in adversaries]
    foes = list(fight.adversaries)
    for each in new:
        taken = {foe.name.casefold() for foe in foes}
        several = sum(other.name == each.name for other in new) > 1 or f"{each.name} 1".casefold() in taken
        names = (f"{each.name} {n}" if several or n > 1 else each.name for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        foes.append(Foe(name, each.die, each.armor, each.health, each.health))
    keys = list(dict.fromkeys(map(scene.state.whose, party)))
    for key in keys:
        if key in fight.party:
            raise IllegalMove(f"{scene.state.called(key)} is in the fight already.")
        scene.put(key, scene.able(key), guard=GUARD)
    scene.close_rolls(keys)
    scene.change_fight(adversaries=tuple(foes), party=(*fight.party, *keys))
    return [foe.name for foe in foes[len(fight.adversaries) :]]


def start(scene: Scene, move: StartFight) -> None:
    scene.only_gm("start a fight")
    scene.no_fight()
    party = scene.state.able if move.party is None else move.party
    if not party:
        raise IllegalMove("A fight needs at least one character who can stand.")
    if not move.adversaries:
        raise IllegalMove("A fight needs at least one adversary.")
    scene.change(fight=Fight((), ()), last_fight=None)
    foes = _bring_in(scene, move.adversaries, party)
    keys, camp = scene.fight.party, scene.state.camp
    scene.say(
        f"A fight begins: {listed(map(scene.state.called, keys))} against {listed(foes)}.",
        f"Everyone starts a fight with {GUARD} Guard, and makes a Reaction roll for initiative.",
    )
    if move.upper_hand or (move.upper_hand is None and camp and camp.watched):
        scene.change_fight(ready=keys)
        scene.say("The party has the upper hand: nobody rolls initiative.", "The kit's reading of keeping watch.")
    else:
        scene.change_fight(rolling=keys)


def reinforce(scene: Scene, move: Reinforce) -> None:
    scene.only_gm("bring anyone into a fight")
    before = scene.fight
    if not (move.adversaries or move.party):
        raise IllegalMove("Name at least one adversary or character.")
    names = _bring_in(scene, move.adversaries, move.party)
    keys = scene.fight.party[len(before.party) :]
    if before.phase == "initiative":
        scene.change_fight(rolling=(*before.rolling, *keys))
    names += map(scene.state.called, keys)
    scene.say(f"{listed(names)} {'joins' if len(names) == 1 else 'join'} the fight.")


def _swing(scene: Scene, who: str, whom: str, die: int, armor: int, blow: Blow, face: int, rule: str) -> None:
    scene.outcome = blow.kind
    what = "a graze, with retaliation" if blow.kind == "retaliation" else f"a {blow.kind}"
    worn = f" The Armor drops to {max(0, armor - blow.wear)}." if blow.wear else ""
    scene.say(f"{who} attacks {whom}: {face} on a d{die} against Armor {armor}, {what}.{worn}", rule)


def attack(scene: Scene, move: Attack) -> None:
    turns.take_turn(scene, "deed")
    character, foe = scene.sheet(scene.seat), find_foe(scene, move.adversary)
    weapon = character.weapon
    if move.weapon is not None:
        weapon = slots.find_item(character, move.weapon)
        within_reach(scene, weapon)
        if not weapon.item.die:
            raise IllegalMove(f"{weapon.name} is not a weapon.")
    die = scene.game.attack_die(character, weapon)
    face = scene.dice.roll(die, ATTACK_ROLL)
    blow = scene.game.attack(face, die, foe.armor)
    whom = f"{foe.name} {f'with {weapon.name}' if weapon else 'unarmed'}"
    _swing(scene, character.name, whom, die, foe.armor, blow, face, words.blow(scene.game, blow.kind))
    put_foe(scene, replace(foe, armor=max(0, foe.armor - blow.wear)))
    if blow.damage:
        _hurt_foe(scene, foe.name, blow.damage)
    if blow.retaliation:
        hurt(scene, scene.seat, blow.retaliation)


def strike(scene: Scene, move: Strike) -> None:
    scene.only_gm("attack with an adversary")
    fight, key = scene.fight, scene.state.whose(move.who)
    if not (attackers := turns.attackers(scene.state)):
        raise turns.not_now(scene.state)
    foe, character = find_foe(scene, move.adversary), scene.able(key)
    if key not in fight.party:
        raise IllegalMove(f"{character.name} is not in this fight.")
    if key not in turns.targets(scene.state):
        raise turns.not_now(scene.state)
    if foe not in attackers:
        raise IllegalMove(f"{foe.name} has already attacked this round.")
    die = scene.game.adversary_die(foe.die, character)
    face = scene.dice.roll(die, ATTACK_ROLL)
    blow = scene.game.adversary_attack(face, die, character.armor)
    rule = words.blow(scene.game, blow.kind, adversary=True)
    _swing(scene, foe.name, character.name, die, character.armor, blow, face, rule)
    put_foe(scene, replace(foe, acted=foe.acted or not fight.drawn))
    scene.change_fight(drawn=None)
    for _ in range(min(blow.wear, character.armor)):
        piece = next(thing for thing in character.things if thing.armor)
        character = scene.put(key, slots.changed(character, [piece], wear=piece.wear + 1))
    if blow.damage:
        hurt(scene, key, blow.damage)
    if blow.retaliation:
        _hurt_foe(scene, foe.name, blow.retaliation)


def end_turn(scene: Scene, move: EndTurn) -> None:
    turns.take_turn(scene, None)
    state = scene.state
    ready = tuple(key for key in scene.fight.ready if key != scene.seat)
    following = ready[0] if len(ready) == 1 else None
    if move.next is not None:
        following = state.whose(move.next)
        if following not in ready:
            raise IllegalMove(f"{state.called(following)} has no turn to come this round.")
    elif len(ready) > 1:
        raise IllegalMove(f"Choose who is next: {listed(map(state.called, ready), 'or')}.")
    scene.close_rolls([scene.seat])
    scene.change_fight(ready=ready, turn=following, acted=False, maneuvered=False)
    scene.say(f"{scene.name} ends the turn{f': {state.called(following)} is next' if following else ''}.", turns.ORDER)


def end_round(scene: Scene, move: EndRound) -> None:
    scene.only_gm("end the round")
    if scene.fight.phase != "adversaries" or turns.held_up(scene.state):
        raise turns.not_now(scene.state)
    turns.next_round(scene)


def end_fight(scene: Scene, move: EndFight) -> None:
    scene.only_gm("end a fight")
    turns.finish(scene, "ended", f"The GM ends the fight in round {scene.fight.round}.")


def hide_health(scene: Scene, move: HideHealth) -> None:
    scene.only_gm("hide or show adversaries' health")
    if move.hidden == scene.state.health_hidden:
        raise IllegalMove(f"Adversaries' health is {'hidden' if move.hidden else 'shown'} already.")
    scene.change(health_hidden=move.hidden)
    scene.say(f"The GM {'hides' if move.hidden else 'shows'} adversaries' health.")


def harm(scene: Scene, move: Harm) -> None:
    scene.only_gm("deal damage that is not an attack")
    damage = whole_number(move.damage, "Damage", 1, MOST_HEALTH)
    if (move.who is None) == (move.adversary is None):
        raise IllegalMove("Name one character or one adversary to harm.")
    if move.who is None:
        return _hurt_foe(scene, find_foe(scene, move.adversary).name, damage)
    key = scene.state.whose(move.who)
    scene.alive(key)
    hurt(scene, key, damage)
