"""The rules of the Upkeep Turn's bidding."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from kit import core
from kit.core import (
    Asks,
    BadInput,
    Dice,
    IllegalMove,
    Line,
    Move,
    Player,
    Step,
    counted,
    listed,
    plain_text,
    signed,
    whole_number,
)
from kit.core.dice import LowDice, NoDice
from kit.core.explorer import MOST_BRANCHES
from kit.core.game import house_ruled, overrides
from kit.games.upkeep.rules import words
from kit.games.upkeep.rules.moves import AdjustPurse, Amend, NextTurn, Roll, SetBands, SetSheet, SheetChange
from kit.games.upkeep.rules.sheets import (
    MOST_MONEY,
    MOST_NOTE,
    MOST_SIDES,
    checked_bands,
    checked_sheet,
    first_sheet,
    nearest_die,
    on_chain,
    roster_parts,
)
from kit.games.upkeep.rules.state import BANDS, Aside, Result, Sheet, State, sheet_part
from kit.games.upkeep.rules.words import PARTS, money, purchase, shown, span

CHAINS = {"simple": (4, 6, 8, 10, 12, 20), "extended": (3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30)}
MOST_CHAIN = 40


class Game(core.Game[State], frozen=True, kw_only=True):
    """The rules of the Upkeep Turn: spend money on a Goal die or against a Temptation die, then roll them.

    >>> table = Table(upkeep.Game(chain="extended"), ["Sefa", "Pim"])

    `chain` is "simple", "extended" or the sides of your own dice, smallest first. `starting_die` is the die that
    both Interests start on. `round_bids` rounds half an odd level "down" or "up". `carry_over` says when the Goal
    becomes the Temptation: "opulent", "always" or "never". `pay_ante=True` has each roll take the Ante from the purse.
    `show_odds=False` hides the odds in play.

    A house rule is a subclass. It may override `outcome`, `ante_payment`, `after_ante`, `after_bids`, `cost`,
    `allowance`, `most_steps`, `room`, `splits`, `carries` or `play`.
    """

    name: ClassVar[str] = "upkeep"
    title: ClassVar[str] = "Upkeep"
    state_type = State
    several_seats = True

    chain: Annotated[
        Literal["simple", "extended"] | tuple[int, ...],
        Asks(
            "Which chain do the dice step along?",
            "The text names two and lists neither: simple is the kit's inference, and extended is the DCC chain.",
        ),
    ] = "simple"
    starting_die: Annotated[
        int,
        Meta(ge=2, le=MOST_SIDES),
        Asks("How many sides do both dice start with?", "The text starts them at d6; a chain of your own may not."),
    ] = 6
    round_bids: Annotated[
        Literal["down", "up"],
        Asks("Which way does half an odd level round?", "The text does not say, and d20 games round down."),
    ] = "down"
    carry_over: Annotated[
        Literal["opulent", "always", "never"],
        Asks(
            "After which turns does the Goal, with its die, become the Temptation?",
            "The text's one example of it is an opulent turn.",
        ),
    ] = "opulent"
    pay_ante: Annotated[
        bool,
        Asks(
            "Does each turn take the Ante from the purse?",
            "The kit's own. In the text the Ante is paid in an earlier phase.",
        ),
    ] = False

    def __post_init__(self) -> None:
        dice = self.dice
        if not (
            2 <= len(dice) <= MOST_CHAIN
            and 2 <= dice[0] <= dice[-1] <= MOST_SIDES
            and all(small < large for small, large in pairwise(dice))
        ):
            raise BadInput(
                f"A chain lists 2 to {MOST_CHAIN} different dice from d2 to d{MOST_SIDES}, smallest first, "
                "such as 4 6 8 12."
            )
        on_chain(self.starting_die, "The starting die", dice)

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die on the chain."""
        return CHAINS[self.chain] if isinstance(self.chain, str) else self.chain

    def start(self, seats: tuple[Player, ...]) -> State:
        return self.reseat(State(seats=(), sheets={}), seats).state

    def reseat(self, state: State, seats: tuple[Player, ...]) -> Step[State]:
        sheets, results, aside, lines = {}, dict(state.results), {}, []
        for seat in seats:
            key, only_gm = seat.key, seat.gm and len(seats) > 1
            if key in state.aside and only_gm:
                aside[key] = state.aside[key]
            elif key in state.aside:
                sheets[key] = state.aside[key].sheet
                if result := state.aside[key].result:
                    results[key] = result
                lines.append(Line(f"{seat.name} takes up their character again."))
            elif key in state.sheets and only_gm and key != state.gm:
                aside[key] = Aside(state.sheets[key], results.get(key))
                said = f"{seat.name} sets their character aside."
                lines.append(Line(said, "A player made GM has their character back when someone else is GM."))
            elif key in state.sheets:
                sheets[key] = state.sheets[key]
            elif not only_gm or roster_parts(seat.details):
                sheets[key] = sheet = first_sheet(seat.details, seat.name, self.dice, self.starting_die)
                lines.append(Line(f"{seat.name} starts at level {sheet.level}, with {money(sheet.purse)}."))
        for key, sheet in state.sheets.items():
            if key not in sheets and key not in aside:
                lines.append(Line(f"{state.name(key)} takes away a purse of {money(sheet.purse)}."))
        results = {key: result for key, result in results.items() if key in sheets}
        return Step(replace(state, seats=seats, sheets=sheets, results=results, aside=aside), tuple(lines))

    def adopt(self, state: State, before: Self) -> Step[State]:
        def fitted(die: int) -> int:
            return self.starting_die if die == before.starting_die else nearest_die(die, self.dice)

        def refitted(sheet: Sheet) -> Sheet:
            return replace(sheet, goal_die=fitted(sheet.goal_die), temptation_die=fitted(sheet.temptation_die))

        aside = {key: replace(kept, sheet=refitted(kept.sheet)) for key, kept in state.aside.items()}
        sheets, lines = {}, []
        for key, old in state.sheets.items():
            sheets[key] = new = refitted(old)
            if new != old and key not in state.results:
                said = f"{state.name(key)} now has a d{new.goal_die} Goal and a d{new.temptation_die} Temptation."
                lines.append(Line(said, "Dice move to the new starting die, or the nearest on the new chain."))
        return Step(replace(state, sheets=sheets, aside=aside), tuple(lines))

    def take_back(self, state: State, before: State, about: tuple[str, ...]) -> State:
        sheets, results = dict(state.sheets), dict(state.results)
        for key in state.sheets:
            if sheet_part(key) in about:
                sheets[key] = before.sheets[key]
                if key in before.results:
                    results[key] = before.results[key]
                else:
                    results.pop(key, None)
        return replace(state, sheets=sheets, results=results, bands=(before if BANDS in about else state).bands)

    def _about(self, part: str) -> tuple[str, ...]:
        """A house rule in `play` may reach further than the kit knows, so its moves are undone only in order."""
        return () if house_ruled(self, "play") else (part,)

    def waiting(self, state: State) -> tuple[str, ...]:
        return state.yet_to_roll or (state.gm,)

    def prompt(self, state: State, seat: str) -> object:
        return state.turn, state.sheets.get(seat), seat in state.results

    def moves(self, state: State, seat: str) -> Iterable[Move]:
        if seat not in self.waiting(state):
            return ()
        if not state.yet_to_roll:
            return (NextTurn(),)
        sheet = state.sheets[seat]
        if not sheet.goal:
            return (SetSheet(goal="Riches" if sheet.temptation.casefold() == "glory" else "Glory"),)
        rolls = [
            Roll(ante_won=won, bids=bids, indulgences=indulgences, opulent=opulent)
            for won in ((False,) if self.ante_payment(sheet) is None else (True, False))
            for bids, indulgences in self.splits(*self.after_ante(sheet, won), self.most_steps(sheet))
            for opulent in (False, True)
        ]
        # Only a table that keeps whole purses in the kit has a use for these.
        amounts = (2 * sheet.ante, -sheet.ante) if self.pay_ante and sheet.ante else ()
        return [*rolls, *(AdjustPurse(amount) for amount in amounts if 0 <= sheet.purse + amount <= MOST_MONEY)]

    def play(self, state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        return self.handler_for(move)(self, state, seat, move, dice)

    def outcome(self, goal: int, temptation: int) -> int:
        """The result when the two dice show these faces."""
        return goal - temptation

    def outcome_odds(self, state: State, seat: str, move: Move, most: int = MOST_BRANCHES) -> Mapping[Any, Fraction]:
        if not isinstance(move, Roll) or must_be_played(self):
            return super().outcome_odds(state, seat, move, most)
        rolled = self.play(state, seat, move, LowDice()).state.results[seat]
        goal, temptation = rolled.goal_die, rolled.temptation_die
        return {lead: Fraction(ways, goal * temptation) for lead, ways in dice_ways(self, goal, temptation).items()}

    def allowance(self, level: int) -> int:
        """The Bids and Indulgences, together, that a level allows."""
        return (level + (self.round_bids == "up")) // 2

    def cost(self, sheet: Sheet, steps: int) -> int:
        """The price of this many Bids and Indulgences."""
        return sheet.ante * steps

    def ante_payment(self, sheet: Sheet) -> int | None:
        """What a roll takes from the purse for the Ante. None means that it cannot be paid, and is lost."""
        if not self.pay_ante:
            return 0
        return sheet.ante if sheet.ante <= sheet.purse else None

    def most_steps(self, sheet: Sheet) -> int:
        """The Bids and Indulgences, together, that both level and purse allow."""
        allowed, left = range(self.allowance(sheet.level) + 1), sheet.purse - (self.ante_payment(sheet) or 0)
        return max((steps for steps in allowed if self.cost(sheet, steps) <= left), default=0)

    def after_ante(self, sheet: Sheet, won: bool) -> tuple[int, int]:
        """The Goal and Temptation dice after the Ante's free step."""
        stepped = sheet.goal_die if won else sheet.temptation_die
        stepped = self.dice[min(self.dice.index(stepped) + 1, len(self.dice) - 1)]
        return (stepped, sheet.temptation_die) if won else (sheet.goal_die, stepped)

    def room(self, goal: int, temptation: int) -> tuple[int, int]:
        """The Bids and the Indulgences that fit before the chain ends."""
        return len(self.dice) - 1 - self.dice.index(goal), self.dice.index(temptation)

    def splits(self, goal: int, temptation: int, steps: int) -> list[tuple[int, int]]:
        """Every pair of Bids and Indulgences that fits the chain and totals at most `steps`."""
        up, down = self.room(goal, temptation)
        return [(bids, rest) for bids in range(min(up, steps) + 1) for rest in range(min(down, steps - bids) + 1)]

    def after_bids(self, goal: int, temptation: int, bids: int, indulgences: int) -> tuple[int, int]:
        """The Goal and Temptation dice after Bids and Indulgences."""
        up, down = self.room(goal, temptation)
        if bids > up:
            raise IllegalMove(words.no_room(self, self.dice[-1], f"d{goal} Goal", up, 0))
        if indulgences > down:
            raise IllegalMove(words.no_room(self, self.dice[0], f"d{temptation} Temptation", 0, down))
        return self.dice[self.dice.index(goal) + bids], self.dice[self.dice.index(temptation) - indulgences]

    def carries(self, opulent: bool) -> bool:
        """Whether this turn's Goal will be the next one's Temptation."""
        return self.carry_over == "always" or (self.carry_over == "opulent" and opulent)

    def how_to_play(self) -> tuple[str, ...]:
        return words.how_to_play(self, self.round_bids, self.carries)

    def terms(self) -> Mapping[str, str]:
        return words.terms(self)

    def _unrolled_sheet(self, state: State, seat: str) -> Sheet:
        if seat not in state.sheets:
            raise IllegalMove("The GM has no character here.")
        if seat in state.results:
            raise IllegalMove(f"{state.name(seat)} has rolled already, and waits for the next turn.")
        return state.sheets[seat]

    def _roll(self, state: State, seat: str, move: Roll, dice: Dice) -> Step[State]:
        sheet, name = self._unrolled_sheet(state, seat), state.name(seat)
        if not sheet.goal:
            raise IllegalMove(f"{name} must name a new Goal first: {sheet.temptation} is now the Temptation.")
        if min(move.bids, move.indulgences) < 0:
            raise IllegalMove("Bids and Indulgences cannot be fewer than none.")
        steps, most = move.bids + move.indulgences, self.allowance(sheet.level)
        if steps > most:
            allowed = counted(most, "Bid or Indulgence", "Bids and Indulgences") + " in all"
            raise IllegalMove(f"Level {sheet.level} allows {allowed if most else 'no Bids or Indulgences'}.")
        paid, ante = self.cost(sheet, steps), self.ante_payment(sheet)
        won, left = move.ante_won and ante is not None, sheet.purse - (ante or 0)
        if paid > left:
            raise IllegalMove(
                f"That costs {money(paid)}, and {name} has {money(left)}{' after the Ante' if ante else ''}."
            )
        free = self.after_ante(sheet, won)
        goal, temptation = self.after_bids(*free, move.bids, move.indulgences)
        if (move.bids, move.indulgences) not in self.splits(*free, min(steps, self.most_steps(sheet))):
            raise IllegalMove(f"A house rule does not let {name} buy {purchase(move.bids, move.indulgences)}.")
        faces = dice.roll(goal, "the Goal"), dice.roll(temptation, "the Temptation")
        difference = self.outcome(*faces)
        result = Result(
            won, move.opulent, move.bids, move.indulgences, paid, goal, temptation, faces, difference, ante or 0
        )
        sheets = {**state.sheets, seat: replace(sheet, purse=left - paid)}
        after = replace(state, sheets=sheets, results={**state.results, seat: result})
        lines = self._narrate(name, sheet, result, state.band(difference))
        return Step(after, lines, difference, about=self._about(sheet_part(seat)))

    def _narrate(self, name: str, sheet: Sheet, result: Result, band: str) -> tuple[Line, ...]:
        won = result.ante_won
        interests, old = (sheet.goal, sheet.temptation), (sheet.goal_die, sheet.temptation_die)
        stepped = listed(
            f"{interest} steps {'up' if new > was else 'down'} to d{new}"
            for interest, was, new in zip(interests, old, self.after_ante(sheet, won), strict=True)
            if new != was
        )
        stepped = stepped or f"{interests[not won]} stays at d{old[not won]}"
        living = "lives opulently and " if result.opulent else ""
        said = f"{name} {living}{'wins' if won else 'loses'} the Ante: {stepped}."
        lines = [Line(said, words.ante(self))]
        if (ante := self.ante_payment(sheet)) != 0:
            said = f"pays an Ante of {money(ante)}" if ante else f"cannot pay the Ante from {money(sheet.purse)}"
            lines.insert(0, Line(f"{name} {said}.", words.paying(self)))
        if result.bids or result.indulgences:
            said = f"{name} pays {money(result.paid)} for {purchase(result.bids, result.indulgences)}."
            lines.append(Line(said, words.buying(self, self.round_bids)))
        said = (
            f"{sheet.goal} (d{result.goal_die}) shows {result.faces[0]} and {sheet.temptation} "
            f"(d{result.temptation_die}) shows {result.faces[1]}: {signed(result.difference)}"
        )
        return (*lines, Line(f"{said}, {band}." if band else f"{said}.", words.result(self)))

    def _next_turn(self, state: State, seat: str, move: NextTurn, dice: Dice) -> Step[State]:
        if not state.results:
            raise IllegalMove("Nobody has rolled in this turn yet.")
        late = listed(map(state.name, state.yet_to_roll))
        if late:
            state.only_gm(seat, f"start the next turn without {late}")
        lines = [Line(f"The last turn ends without {late}.")] if late else []
        lines.append(Line(f"Upkeep Turn {state.turn + 1} begins.", f"Both dice go back to d{self.starting_die}."))
        sheets = dict(state.sheets)
        for key, result in state.results.items():
            sheets[key] = sheet = self._next_sheet(sheets[key], result)
            if self.carries(result.opulent):
                said = f"{sheet.temptation} now tempts {state.name(key)}, at d{sheet.temptation_die}."
                lines.append(Line(said, words.carrying(self.carries)))
        aside = {
            key: Aside(self._next_sheet(kept.sheet, kept.result)) if kept.result else kept
            for key, kept in state.aside.items()
        }
        return Step(replace(state, sheets=sheets, results={}, aside=aside, turn=state.turn + 1), tuple(lines))

    def _next_sheet(self, sheet: Sheet, result: Result) -> Sheet:
        sheet = replace(sheet, goal_die=self.starting_die, temptation_die=self.starting_die)
        if self.carries(result.opulent):
            return replace(
                sheet, goal="", temptation=sheet.goal, temptation_die=nearest_die(result.goal_die, self.dice)
            )
        return sheet

    def _set_sheet(self, state: State, seat: str, move: SetSheet, dice: Dice) -> Step[State]:
        self._unrolled_sheet(state, seat)
        return self._change(state, seat, move, f"{state.name(seat)} updates their sheet")

    def _change(self, state: State, key: str, move: SheetChange, said: str, *also: str) -> Step[State]:
        old = state.sheets[key]
        given = {part: value for part in PARTS if (value := getattr(move, part)) is not None}
        new = checked_sheet(asdict(old) | given, state.name(key), self.dice, no_goal_yet=not old.goal)
        changed = [part for part in PARTS if getattr(new, part) != getattr(old, part)]
        if not changed and not also:
            raise IllegalMove("That is how the sheet is already.")
        if key in state.results and any(part.endswith("_die") for part in changed):
            raise IllegalMove(f"{state.name(key)} has rolled those dice: undo the roll, or amend them next turn.")
        told = listed([*(shown(part, getattr(new, part)) for part in changed), *also])
        line = Line(f"{said}: {told}.", "Level, purse, Ante and Interests come from outside this phase.")
        return Step(replace(state, sheets={**state.sheets, key: new}), (line,), about=self._about(sheet_part(key)))

    def _adjust_purse(self, state: State, seat: str, move: AdjustPurse, dice: Dice) -> Step[State]:
        key = seat if move.seat is None else state.find(move.seat)
        if key != seat:
            state.only_gm(seat, "change another's purse")
        if key not in state.sheets:
            raise IllegalMove("The GM has no character here.")
        sheet, name = state.sheets[key], state.name(key)
        amount = whole_number(move.amount, "An amount", -MOST_MONEY, MOST_MONEY)
        note, purse = plain_text(move.note, "A note", MOST_NOTE, blank=True), sheet.purse + amount
        if not amount:
            raise IllegalMove(f"Enter an amount of at least {money(1)}.")
        if purse < 0:
            raise IllegalMove(f"That costs {money(-amount)}, and {name} has {money(sheet.purse)}.")
        if purse > MOST_MONEY:
            raise IllegalMove(f"A purse holds at most {money(MOST_MONEY)}.")
        done = f"{'gains' if amount > 0 else 'spends'} {money(abs(amount))}{f' ({note})' if note else ''}"
        if key == seat:
            said = f"{name} {done}, and has {money(purse)}."
        else:
            said = f"{state.name(seat)} records that {name} {done}, and has {money(purse)}."
        line = Line(said, "The kit's own: income and other spending come from outside this phase.")
        sheets = {**state.sheets, key: replace(sheet, purse=purse)}
        return Step(replace(state, sheets=sheets), (line,), about=self._about(sheet_part(key)))

    def _amend(self, state: State, seat: str, move: Amend, dice: Dice) -> Step[State]:
        state.only_gm(seat, "amend a sheet")
        key = state.find(move.seat)
        if key not in state.sheets:
            raise IllegalMove("The GM has no character here.")
        also = []
        if move.opulent is not None:
            if key not in state.results:
                raise IllegalMove(f"{state.name(key)} has yet to roll, and declares an opulent turn then.")
            if move.opulent != state.results[key].opulent:
                state = replace(
                    state, results={**state.results, key: replace(state.results[key], opulent=move.opulent)}
                )
                also.append("an opulent turn" if move.opulent else "not an opulent turn")
        return self._change(state, key, move, f"{state.name(seat)} amends the sheet of {state.name(key)}", *also)

    def _set_bands(self, state: State, seat: str, move: SetBands, dice: Dice) -> Step[State]:
        state.only_gm(seat, "name bands of results")
        bands = checked_bands(move.bands)
        if bands == state.bands:
            raise IllegalMove("Those are the bands already.")
        told = listed(f"{band.name} ({span(band)})" for band in bands)
        said = f"The bands are now {told}." if bands else "The bands are cleared."
        line = Line(said, "What a result means is the GM's to say.")
        return Step(replace(state, bands=bands), (line,), about=self._about(BANDS))

    handlers = {
        Roll: _roll,
        SetSheet: _set_sheet,
        NextTurn: _next_turn,
        SetBands: _set_bands,
        Amend: _amend,
        AdjustPurse: _adjust_purse,
    }
    move_types = tuple(handlers)


def must_be_played(game: Game) -> bool:
    """Whether a house rule may make a roll depend on more than its two dice."""
    return overrides(game, Game, "play", "_roll")


def dice_ways(game: Game, goal: int, temptation: int) -> dict[int, int]:
    """How many pairs of faces give each `outcome`, from the lowest."""
    if overrides(game, Game, "outcome"):
        return _every_pair(game, goal, temptation)
    return {lead: min(goal, temptation + lead) - max(0, lead) for lead in range(1 - temptation, goal)}


@lru_cache(maxsize=256)
def _every_pair(game: Game, goal: int, temptation: int) -> dict[int, int]:
    pairs = (game.outcome(one, other) for one in range(1, goal + 1) for other in range(1, temptation + 1))
    return dict(sorted(Counter(pairs).items()))


def at_next_turn(game: Game, state: State) -> State:
    """The state with everyone who has rolled moved on to their next turn."""
    return game.play(state, state.gm, NextTurn(), NoDice()).state if state.results else state
