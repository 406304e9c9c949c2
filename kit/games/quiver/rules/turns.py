"""Whose turn it is in a fight, and what that turn has left."""

from typing import Literal

from msgspec.structs import replace

from kit.core import IllegalMove, listed
from kit.games.quiver.rules.scene import DEBTS, Scene
from kit.games.quiver.rules.state import Foe, State

ORDER = "Any player opens a round and each picks the next; the adversaries act last."
MOST_NAMED = 4
_GM_TASKS = ("break camp", "make the attack", "play the adversaries")


def waits(state: State) -> list[tuple[str, str]]:
    """Each seat that play is waiting for, with what it must do."""
    sheets, fight, camp = state.characters, state.fight, state.camp
    due = [(key, DEBTS[owes]) for key in state.keys if key in sheets and (owes := sheets[key].owes)]
    if fight is None:
        if camp is None:
            return due
        due += [(key, "eat and sleep") for key in state.able if key not in camp.rested and not sheets[key].owes]
        return due or [(state.gm, "break camp")]
    due = [(key, what) for key, what in due if key in fight.party]
    deciding = [key for key in fight.party if key in state.rolls and state.rolls[key].holds_up_fight]
    due += [(key, "push or accept the roll") for key in deciding if not sheets[key].owes]
    if fight.phase == "initiative":
        return due + [(key, "roll initiative") for key in fight.rolling if key not in dict(due)]
    if due:
        return due
    if fight.drawn:
        return [(state.gm, f"make the attack that {state.called(fight.drawn)} drew")]
    if fight.phase == "adversaries":
        return [(state.gm, "play the adversaries")]
    if fight.turn:
        return [(fight.turn, "finish the turn" if fight.acted else "take a turn")]
    return [(key, "open the round") for key in fight.ready]


def waiting_for(state: State) -> str:
    """Who must do what, to follow "Waiting for". Blank when anyone may act."""
    due = waits(state)
    if not due:
        return ""
    what = due[0][1]
    names = ["the GM"] if what.startswith(_GM_TASKS) else [state.called(key) for key, task in due if task == what]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return f"{listed(names, 'or' if what == 'open the round' else 'and')} to {what}"


def not_now(state: State) -> IllegalMove:
    return IllegalMove(f"The fight is waiting for {waiting_for(state)}.")


def held_up(state: State) -> bool:
    """Whether someone in the fight has a wound to settle or a push to decide."""
    return state.fight is not None and any(
        state.characters[key].owes or (key in state.rolls and state.rolls[key].holds_up_fight)
        for key in state.fight.party
    )


def has_turn(state: State, key: str) -> bool:
    """Whether it is this seat's turn, or it may open the round."""
    fight = state.fight
    if fight is None or fight.phase != "players" or fight.drawn or held_up(state):
        return False
    return key in fight.ready and fight.turn in (None, key)


def attackers(state: State) -> list[Foe]:
    """The adversaries who may attack now. An attack that a Maneuver drew is an extra one, for any of them."""
    fight = state.fight
    if fight is None or held_up(state):
        return []
    return [foe for foe in fight.standing if fight.drawn or (fight.phase == "adversaries" and not foe.acted)]


def targets(state: State) -> list[str]:
    """The seats that an adversary may attack."""
    fight, able = state.fight, state.able
    return [key for key in fight.party if key in able and fight.drawn in (None, key)] if fight else []


def take_turn(scene: Scene, spend: Literal["deed", "maneuver"] | None) -> None:
    """Refuses a seat whose turn it is not, and spends part of the turn. The first to move opens the round."""
    fight, key = scene.fight, scene.seat
    character = scene.able(key)
    if key not in fight.party:
        raise IllegalMove(f"{character.name} is not in this fight.")
    if not has_turn(scene.state, key):
        raise not_now(scene.state)
    if spend == "deed" and fight.acted:
        raise IllegalMove(f"{character.name} has already acted this turn.")
    if spend == "maneuver" and fight.maneuvered:
        raise IllegalMove(f"{character.name} has already made a Maneuver this turn.")
    scene.change_fight(
        turn=key, acted=fight.acted or spend == "deed", maneuvered=fight.maneuvered or spend == "maneuver"
    )


def deed(scene: Scene) -> None:
    """Something that takes a moment outside a fight, and the turn in one."""
    if scene.fighting(scene.seat):
        take_turn(scene, "deed")


def finish(scene: Scene, how: Literal["won", "lost", "ended"], text: str) -> None:
    scene.close_rolls(key for key, roll in scene.state.rolls.items() if roll.holds_up_fight)
    scene.change(fight=None, last_fight=how)
    scene.say(text)


def next_round(scene: Scene) -> None:
    fight = scene.fight
    scene.change_fight(
        phase="players",
        round=fight.round + 1,
        ready=tuple(key for key in scene.state.able if key in fight.party),
        adversaries=tuple(replace(foe, acted=False) for foe in fight.adversaries),
    )
    scene.say(f"Round {fight.round + 1} begins.", ORDER)


def advance(scene: Scene) -> None:
    """Takes the fight as far as it goes without anyone deciding anything."""
    if (fight := scene.state.fight) is None:
        return
    up = [key for key in scene.state.able if key in fight.party]
    if not fight.standing:
        return finish(scene, "won", "No adversary is left standing: the fight is won.")
    if not up:
        return finish(scene, "lost", "Nobody in the party is left standing: the fight is lost.")
    if any(key not in up for key in (*fight.rolling, *fight.ready, *([fight.drawn] if fight.drawn else []))):
        scene.change_fight(
            rolling=tuple(key for key in fight.rolling if key in up),
            ready=tuple(key for key in fight.ready if key in up),
            drawn=fight.drawn if fight.drawn in up else None,
        )
    if fight.turn and fight.turn not in up:
        scene.change_fight(turn=None, acted=False, maneuvered=False)
    scene.close_rolls(key for key in fight.party if key not in up)
    if held_up(scene.state):
        return
    if scene.fight.phase == "initiative" and not scene.fight.rolling:
        scene.change_fight(phase="players")
        scene.say("Round 1 begins.", ORDER)
    if scene.fight.phase == "players" and not scene.fight.ready:
        scene.change_fight(phase="adversaries")
        scene.say("The adversaries act.", ORDER)
    if scene.fight.phase == "adversaries" and all(foe.acted for foe in fight.standing):
        next_round(scene)
