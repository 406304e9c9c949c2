"""What calls a player to their phone, and the moves that the room looks up for."""

from kit.core.html import h
from kit.games.janken.rules import Game, words
from kit.games.janken.rules.state import Phase, State
from kit.table import Entry, Seat
from kit.ui.moments import Beat, Moment

_CUES: dict[Phase, str] = {
    "bid": "You are challenged",
    "throw": "Your throw",
    "extra": "Bid one more",
    "match": "Match Willpower?",
    "retest": "Retest or accept",
    "cancel": "Cancel or allow",
    "rebid": "Bid again",
    "forfeit": "Give up a trait",
}
_BY_KIND: dict[str, tuple[Beat, str]] = {
    "AbilityRetest": ("push", "{} retests"),
    "WillpowerRetest": ("push", "{} retests"),
    "WinOutright": ("push", "{} spends Willpower"),
    "NameFlaw": ("push", "{} names a flaw"),
    "Overbid": ("push", "The overbid holds"),
    "Forfeit": ("wound", "{} gives up a trait"),
}


def asked_of(view: State, key: str | None) -> Phase | None:
    """What a seat is being asked. The table's `waiting` would leave out a private challenge."""
    contest = view.contest(key)
    return contest.phase if contest and key in contest.asked else None


def cue_for(seat: Seat) -> str:
    phase = asked_of(seat.view, seat.key)
    return _CUES[phase] if phase else ""


def interrupts(seat: Seat) -> bool:
    return asked_of(seat.view, seat.key) == "bid"


def moment_of(entry: Entry, game: Game) -> Moment | None:
    """Only its mover is given a move's fields, so a result is found by the rule that its line cites."""
    # What was said before challenges became private must not stay on a TV.
    if game.private and all(line.to is None for line in entry.lines):
        return None
    cited = {line.rule: line.text for line in entry.lines}

    def moment(beat: Beat, headline: str, tone: str = "") -> Moment:
        rest = " ".join(line.text for line in entry.lines if line.text != headline)
        # The computer throws by a die, which is not what anyone wants to see.
        picture, detail = h("span.jk-no-dice"), rest or None
        return Moment(beat, headline.removesuffix("."), tone, picture, detail)

    if entry.kind == "Throw" and entry.outcome:
        return moment("reveal", cited.get(words.RESULT) or cited.get(words.TEST, "The throws are shown"))
    if words.RESULT in cited:
        return moment("give", cited[words.RESULT])
    if words.MISTAKEN in cited:
        return moment("fumble", "The overbid fails", "bad")
    if entry.kind in _BY_KIND:
        beat, headline = _BY_KIND[entry.kind]
        return moment(beat, headline.format(entry.name))
    return None
