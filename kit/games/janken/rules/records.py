"""What happens between challenges: seating, writing and refreshing sheets, and the GM's corrections."""

from collections.abc import Collection

from msgspec.structs import replace

from kit.core import MOST_NAME, BadInput, IllegalMove, Line, Player, Step, plain_text
from kit.core.words import quoted, suggest
from kit.games.janken.rules.moves import Amend
from kit.games.janken.rules.parts import parts_of, sheet_part
from kit.games.janken.rules.referee import ended, paid_willpower
from kit.games.janken.rules.sheets import FIELDS, STARTER, Category, Character, Sheet, checked, from_typed, spelt
from kit.games.janken.rules.state import State


def reseat(state: State, seats: tuple[Player, ...]) -> Step[State]:
    sheets = {seat.key: state.sheets.get(seat.key) or Sheet(_brought(seat)) for seat in seats}
    gone = state.sheets.keys() - sheets.keys()
    step = _without_challenges(state, gone)
    contests = tuple(contest for contest in step.state.contests if gone.isdisjoint(contest.sides))
    # Everyone sees the seats, so the sheet that one arrived with must not stay in its details.
    seats = tuple(
        replace(seat, details={column: text for column, text in seat.details.items() if column not in FIELDS})
        for seat in seats
    )
    return Step(replace(state, seats=seats, sheets=sheets, contests=contests), step.lines)


def _brought(seat: Player) -> Character:
    if seat.details.keys().isdisjoint(FIELDS):
        return STARTER
    try:
        return from_typed(seat.details)
    except BadInput as refusal:
        raise BadInput(f"On the sheet of {seat.name}: {refusal}") from None


def _without_challenges(state: State, keys: Collection[str]) -> Step[State]:
    lines, contests = [], []
    for contest in state.contests:
        if contest.phase != "over" and any(key in keys for key in contest.sides):
            said = f"The challenge between {' and '.join(map(state.name, contest.sides))} is called off."
            rule = "A challenge that is called off has no result; what was spent stays spent."
            lines.append(Line(said, rule, state.told(contest)))
            contest = ended(contest, None, "called off")
        contests.append(contest)
    return Step(replace(state, contests=tuple(contests)), tuple(lines))


def _between_challenges(state: State, key: str) -> Sheet:
    if state.contest(key):
        raise IllegalMove(f"{state.name(key)} is in a challenge, and a sheet changes only between challenges.")
    return state.sheets[key]


def _with_sheet(state: State, key: str, sheet: Sheet, *lines: Line) -> Step[State]:
    return Step(replace(state, sheets={**state.sheets, key: sheet}), lines, about=(sheet_part(key),))


def refresh(state: State, seat: str, category: Category, private: bool) -> Step[State]:
    """With `private`, nobody else hears of it: only a challenge could have cost those traits."""
    name, sheet = state.name(seat), _between_challenges(state, seat)
    if category not in sheet.lost:
        raise IllegalMove(f"{name} has lost no {category.title()} traits.")
    said = f"{name} spends Willpower to refresh {category.title()} traits."
    rule = "Between challenges, Willpower restores one category of traits."
    line = Line(said, rule, state.with_gm(seat) if private else None)
    return _with_sheet(state, seat, paid_willpower(name, sheet).marked(category, ()), line)


def write(state: State, seat: str, character: Character, whose: str | None) -> Step[State]:
    key = seat if whose is None else state.find(whose)
    if key != seat:
        state.only_gm(seat, "write another's sheet")
    if key not in state.sheets:
        raise IllegalMove("Say whose sheet this is.")
    sheet = _between_challenges(state, key).rewritten(checked(character))
    said = f"{state.name(seat)} writes {'their sheet' if key == seat else f'the sheet of {state.name(key)}'}."
    return _with_sheet(state, key, sheet, Line(said, "A sheet is secret, but everyone is told when it changes."))


def amend(state: State, seat: str, move: Amend, private: bool) -> Step[State]:
    state.only_gm(seat, "amend a sheet")
    key = state.find(move.seat)
    name, sheet = state.name(key), _between_challenges(state, key)
    move = replace(move, name=plain_text(move.name, "What is amended", MOST_NAME, blank=move.what == "willpower"))
    # What a sheet still holds is secret. A refusal leaves no trace, so it must not answer the GM's guess.
    blind = move.strike and key != seat
    try:
        thing, sheet = _amended(name, sheet, move, hints=not blind)
        told = f"{name} {'loses' if move.strike else 'gets back'} {thing}."
    except IllegalMove as miss:
        if not blind:
            raise
        told = f"{miss} Nothing changes."
    rule = "The GM mends mistakes."
    said = Line(f"{state.name(seat)} amends the sheet of {name}.", rule, state.with_gm(key) if private else None)
    return _with_sheet(state, key, sheet, said, Line(told, rule, to=(seat, key)))


def _amended(name: str, sheet: Sheet, move: Amend, *, hints: bool) -> tuple[str, Sheet]:
    """What is struck out or given back, and the sheet afterwards."""
    action, change = ("strike out", 1) if move.strike else ("get back", -1)

    def among(names: Collection[str], kind: str) -> str:
        if found := spelt(move.name, names):
            return found
        hint = suggest(move.name, names) if hints else "."
        raise IllegalMove(f"{name} has no {kind} {quoted(move.name)} to {action}{hint}")

    if move.what == "willpower":
        if not (sheet.willpower if move.strike else sheet.willpower_spent):
            raise IllegalMove(f"{name} has no Willpower to {action}.")
        return "one Willpower", sheet.spending(change)
    if move.what == "ability":
        ability = among(sheet.abilities if move.strike else sheet.used, "Ability")
        return f"a level of {ability}", sheet.using(ability, change)
    lost = list(sheet.lost.get(move.what, ()))
    trait = among(sheet.traits(move.what) if move.strike else lost, f"{move.what.title()} trait")
    if move.strike:
        return trait, sheet.losing(move.what, trait)
    lost.remove(trait)
    return trait, sheet.marked(move.what, lost)


def call_off(state: State, seat: str, key: str) -> Step[State]:
    state.only_gm(seat, "call off a challenge")
    if not (contest := state.contest(key)):
        raise IllegalMove(f"{state.name(key)} is not in a challenge.")
    return replace(_without_challenges(state, {key}), about=parts_of(contest))


def new_session(state: State, seat: str) -> Step[State]:
    state.only_gm(seat, "start a new session")
    lines = _without_challenges(state, state.sheets).lines
    sheets = {key: Sheet(sheet.character) for key, sheet in state.sheets.items()}
    said = Line("A new session begins, with every sheet whole again.", "Traits, Abilities and Willpower all come back.")
    return Step(replace(state, sheets=sheets, contests=(), sessions=state.sessions + 1), (*lines, said))
