"""The parts of a table that a move touches, so that one challenge can be undone while the others go on."""

from msgspec.structs import replace

from kit.games.janken.rules.state import Contest, State


def sheet_part(key: str) -> str:
    return f"sheet {key}"


def challenge_part(contest: Contest) -> str:
    """By its sides, since its number would tell them how many private ones others have made."""
    return f"challenge {contest.sides!r}"


def parts_of(contest: Contest) -> tuple[str, ...]:
    return challenge_part(contest), *map(sheet_part, contest.players)


def take_back(state: State, before: State, about: tuple[str, ...]) -> State:
    """The count of challenges stays, so that no two ever share a number."""
    keys = [key for key in before.sheets if sheet_part(key) in about]
    undone = {each.number for each in map(state.latest, keys) if each}
    contests = {each.number: each for each in state.contests if each.number not in undone}
    # The challenge as it was or, if this move began it, the last that each side was in.
    contests |= {each.number: each for each in map(before.latest, keys) if each}
    return replace(
        state,
        sheets=state.sheets | {key: before.sheets[key] for key in keys},
        contests=tuple(contests[number] for number in sorted(contests)),
    )
