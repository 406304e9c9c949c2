"""Which of Quiver's moves get a beat, and its few words."""

from kit.games.quiver.rules.sheet import DEAD, LOSE_ITEM, WOUNDS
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


def _wound(row: int) -> Moment:
    return Moment("wound", f"Wound: {WOUNDS[row]}", "bad")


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
