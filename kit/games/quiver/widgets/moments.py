"""Which of Quiver's moves get a beat, its few words, and what a result means."""

from kit.games.quiver.rules.sheet import (
    ACTION_BANE,
    DEAD,
    EXPOSED,
    LOSE_ITEM,
    LOSE_LIMB,
    REACTION_BANE,
    WEAKENED,
    WOUNDS,
)
from kit.games.quiver.rules.state import PoolRoll, State
from kit.table import Entry
from kit.ui.moments import Moment

_POOLS = {
    "Action": ("Success", "Failure"),
    "Reaction": ("Success", "Failure"),
    "Initiative": ("Quick enough", "Too slow"),
    "Maneuver": ("The Maneuver works", "The Maneuver fails"),
    "Cast": ("The spell is cast", "The spell fails"),
    "Push": ("Pushed to success", "Pushed in vain"),
}
_BLOWS: dict[object, str] = {"crit": "Critical hit", "hit": "Hit", "graze": "Graze", "retaliation": "Retaliation"}
POOL_MOVES = frozenset((*_POOLS, "Accept"))
_BRIEFLY = {
    LOSE_ITEM: "item lost",
    ACTION_BANE: "Action bane",
    REACTION_BANE: "Reaction bane",
    WEAKENED: "weakened",
    EXPOSED: "exposed",
    LOSE_LIMB: "limb lost",
}
"""The wounds whose full words would not fit a phone's banner."""
_MEANINGS = {
    "action": ("{name} does it. Tell us how.", "It goes wrong for {name}. The GM says how."),
    "reaction": ("{name} avoids the trouble. Tell us how.", "Trouble catches {name}. The GM says how."),
    "spell": ("The spell is cast. Tell us what it does.", "The spell fails, and tires {name}."),
    "initiative": ("{name} acts in the first round.", "{name} misses the first round."),
    "maneuver": ("It works, and draws an attack.", "It fails, and still draws an attack."),
}


def meaning(view: State, key: str, roll: PoolRoll) -> str:
    """What a pool's result means, and who speaks next."""
    if roll.open:
        return "Push, or let it stand. Tap a die to keep it."
    return _MEANINGS[roll.kind][not roll.success].format(name=view.called(key))


def _wound(row: int) -> Moment:
    return Moment("wound", f"Wound: {_BRIEFLY.get(row, WOUNDS[row])}", "bad")


_OTHERS = {
    "RollLoss": _wound(LOSE_ITEM),
    "Perish": _wound(DEAD),
    "Break": Moment("wound", "An item breaks", "bad"),
    "Harm": Moment("wound", "Damage"),
    "Give": Moment("give", "A gift"),
    "StartFight": Moment("reveal", "A fight begins"),
    "Reinforce": Moment("reveal", "Reinforcements"),
    "EndFight": Moment("reveal", "The fight is over"),
    "MakeCamp": Moment("reveal", "The party camps"),
    "BreakCamp": Moment("reveal", "On the road"),
    "Town": Moment("reveal", "Safe in town", "good"),
}


def moment_of(entry: Entry) -> Moment | None:
    """Quiver names no fumble, so that beat is for a roll that turns on its roller: retaliation, or a failed spell."""
    kind, outcome = entry.kind, entry.outcome
    if kind in _POOLS and outcome in ("success", "failure"):
        failed = outcome == "failure"
        words, tone = _POOLS[kind][failed], "bad" if failed else "good"
        return Moment("push" if kind == "Push" else "fumble" if failed and kind == "Cast" else "roll", words, tone)
    if kind in ("Attack", "Strike") and outcome in _BLOWS:
        fumbled = outcome == "retaliation"
        # The colour is the party's view of it.
        tone = "" if outcome == "graze" else "good" if fumbled == (kind == "Strike") else "bad"
        return Moment("fumble" if fumbled else "roll", _BLOWS[outcome], tone)
    if kind == "RollWound" and isinstance(outcome, int) and outcome in WOUNDS:
        return _wound(outcome)
    return _OTHERS.get(kind)
