"""One challenge, move by move.

Whether a move is legal, and what is asked next, depends only on the mover's own sheet and on what both have been
shown. That is why a player with nothing to spend is still asked. Naming a flaw is a move that shows something.
"""

from typing import Any, Self, cast

from msgspec.structs import replace

from kit.core import MOST_NAME, IllegalMove, Line, Step, counted, listed, plain_text, whole_number
from kit.core.words import quoted, suggest
from kit.games.janken.rules import moves as m
from kit.games.janken.rules import words
from kit.games.janken.rules.parts import parts_of
from kit.games.janken.rules.rulings import Rulings, earns_retest
from kit.games.janken.rules.sheets import MOST_TRAITS, Category, Sheet, spelt
from kit.games.janken.rules.state import OBSTACLE, Bonus, Contest, Ending, Flaw, Outcome, Phase, Retest, Sign, State

STEPS: dict[Phase, str] = {
    "bid": "bid a trait or relent",
    "throw": "throw",
    "extra": "bid one more trait",
    "match": "match the Willpower or give way",
    "retest": "retest or accept",
    "cancel": "cancel the retest or allow it",
    "rebid": "bid a new trait",
    "forfeit": "give up a trait",
}
_BIDS = "Each side bids a trait of the same category, and stands to lose it."
_OUTRIGHT = "Before the throw, the challenger and then the defender may spend Willpower to win outright."


def awaited(state: State, contest: Contest) -> str:
    """Whose move it is, and what it is: "Jane to throw"."""
    return f"{listed(state.name(key) for key in contest.asked if not state.is_computer(key))} to {STEPS[contest.phase]}"


def held_trait(name: str, sheet: Sheet, category: Category, trait: str) -> str:
    """The trait as the sheet spells it, if it is still held."""
    held = sheet.traits(category)
    if found := spelt(trait, held):
        return found
    if not held:
        raise IllegalMove(f"{name} has no {category.title()} trait left to bid.")
    if lost := spelt(trait, sheet.lost.get(category, ())):
        raise IllegalMove(f"{name} has already lost {lost}.")
    raise IllegalMove(f"{name} has no {category.title()} trait {quoted(trait)}{suggest(trait, held)}")


def paid_willpower(name: str, sheet: Sheet) -> Sheet:
    if not sheet.willpower:
        raise IllegalMove(f"{name} has no Willpower left.")
    return sheet.spending()


class Referee:
    """Works on its own copy of a challenge and its two sheets, so a refusal leaves the state as it was."""

    def __init__(self, game: Rulings, state: State, contest: Contest) -> None:
        self.game, self.state, self.contest = game, state, contest
        self.name = state.name
        self.sheets = {key: state.sheets[key] for key in contest.players}
        self.lines: list[Line] = []
        self.outcome: Outcome | None = None
        self.revealed = False

    @classmethod
    def of(cls, game: Rulings, state: State, seat: str) -> Self:
        contest = state.contest(seat)
        if contest is None:
            raise IllegalMove(f"{state.name(seat)} is not in a challenge.")
        return cls(game, state, contest)

    @classmethod
    def opening(cls, game: Rulings, state: State, seat: str, move: m.Challenge) -> Self:
        name, opponent = state.name(seat), state.find(move.opponent)
        if opponent == seat:
            raise IllegalMove("A challenge needs two characters: choose someone else.")
        _must_be_free(state, seat)
        trait = held_trait(name, state.sheets[seat], move.category, move.trait)
        contest = Contest(0, seat, opponent, move.category, {seat: trait}, "bid", (opponent,), move.action)
        said = f"{name} challenges {state.name(opponent)}, bidding {trait} ({move.category.title()})"
        referee = cls._begun(game, state, contest, said, _BIDS)
        referee.declare(seat, move.bonus, move.reason)
        # Last, so that a challenge that could never be made does not find out who is busy.
        if (busy := state.contest(opponent)) and busy.private:
            raise IllegalMove(f"{state.name(opponent)} is unavailable just now.")
        _must_be_free(state, opponent)
        return referee

    @classmethod
    def static(cls, game: Rulings, state: State, seat: str, move: m.StaticChallenge) -> Self:
        state.only_gm(seat, "set a static challenge")
        key = state.find(move.seat)
        if state.is_computer(key):
            raise IllegalMove(f"{state.name(key)} is played by the computer: choose a player.")
        _must_be_free(state, key)
        difficulty = whole_number(move.difficulty, "The difficulty", 1, MOST_TRAITS)
        contest = Contest(0, key, OBSTACLE, move.category, {}, "bid", (key,), move.action, difficulty=difficulty)
        said = f"{state.name(seat)} sets {state.name(key)} a static {move.category.title()} challenge"
        referee = cls._begun(game, state, contest, said, words.STATIC)
        referee.lines.append(Line(f"The difficulty is {difficulty}.", words.STATIC, state.with_gm()))
        return referee

    @classmethod
    def _begun(cls, game: Rulings, state: State, contest: Contest, said: str, rule: str) -> Self:
        action, number = plain_text(contest.action, "What is at stake", blank=True), state.challenges + 1
        contest = replace(contest, number=number, action=action, private=game.private)
        referee = cls(game, replace(state, challenges=number, contests=_still_latest(state, contest)), contest)
        referee.say(f"{said}: “{action}”" if action else f"{said}.", rule)
        return referee

    def step(self) -> Step[State]:
        contests = (*(each for each in self.state.contests if each.number != self.contest.number), self.contest)
        after = replace(self.state, sheets=self.state.sheets | self.sheets, contests=contests)
        return Step(after, tuple(self.lines), self.outcome, self.revealed, parts_of(self.contest))

    def expect(self, seat: str, *phases: Phase) -> None:
        """Refuses a move unless the seat is being asked for one, in one of these phases."""
        if "throw" in phases and seat in self.contest.sealed:
            raise IllegalMove(f"{self.name(seat)} has thrown already.")
        if seat not in self.contest.asked or self.contest.phase not in phases:
            raise IllegalMove(f"This challenge is waiting for {awaited(self.state, self.contest)}.")

    def say(self, text: str, rule: str) -> None:
        self.lines.append(Line(text, rule, self.state.told(self.contest)))

    def set(self, **changes: Any) -> None:
        self.contest = replace(self.contest, **changes)

    def count(self, seat: str) -> int:
        """What a side counts at a tie or an overbid."""
        return self.contest.difficulty if seat == OBSTACLE else self.own_count(seat) + self.contest.bonus(seat)

    def own_count(self, seat: str) -> int:
        return self.sheets[seat].count(self.contest.category)

    def spare(self, seat: str) -> tuple[str, ...]:
        return self.sheets[seat].spare(self.contest.category, self.contest.staked(seat))

    def held(self, seat: str, trait: str) -> str:
        return held_trait(self.name(seat), self.sheets[seat], self.contest.category, trait)

    def bid(self, seat: str, move: m.Bid) -> None:
        self.expect(seat, "bid", "rebid", "extra")
        phase = self.contest.phase
        (self.bid_more if phase == "extra" else self.stake)(seat, move.trait)
        if phase != "bid" and (move.bonus or move.reason):
            raise IllegalMove("Bonus traits are declared with a side's first bid.")
        self.declare(seat, move.bonus, move.reason)

    def stake(self, seat: str, trait: str) -> None:
        trait, first = self.held(seat, trait), self.contest.phase == "bid"
        self.set(bids={**self.contest.bids, seat: trait}, may_spend=self.contest.players if first else ())
        self.say(f"{self.name(seat)} bids {trait}.", _BIDS if first else "An overbid's retest risks a new trait.")
        self.call_throw()

    def declare(self, seat: str, bonus: int, reason: str) -> None:
        if not (bonus or reason.strip()):
            return
        if not self.game.bonus_traits:
            raise IllegalMove("This table does not play bonus traits.")
        bonus = whole_number(bonus, "The number of bonus traits", 1, MOST_TRAITS)
        if self.own_count(seat) + bonus > MOST_TRAITS:
            raise IllegalMove(f"A side can count at most {MOST_TRAITS} traits, bonus traits included.")
        reason = plain_text(reason, "The reason for bonus traits", MOST_NAME)
        self.set(bonuses={**self.contest.bonuses, seat: Bonus(bonus, reason)})
        self.say(f"{self.name(seat)} declares {counted(bonus, 'bonus trait')} ({reason}).", words.BONUS)

    def name_flaw(self, seat: str, move: m.NameFlaw) -> None:
        self.expect(seat, "throw")
        contest, other = self.contest, self.contest.other(seat)
        if refusal := why_no_flaw(self.game, contest, seat):
            raise IllegalMove(refusal)
        flaw = plain_text(move.flaw, "The negative trait", MOST_NAME)
        found = spelt(flaw, self.sheets[other].character.negative)
        self.set(flaws={**contest.flaws, seat: Flaw(found or flaw, bool(found))})
        self.revealed = True
        verdict = "rightly" if found else "wrongly"
        self.say(f"{self.name(seat)} calls {self.name(other)} {found or flaw}, {verdict}.", words.FLAWS)
        owing = other if found else seat
        if self.spare(owing):
            return self.set(phase="extra", asked=(owing,))
        self.set(safe=tuple(dict.fromkeys((*contest.safe, spared := contest.other(owing)))))
        self.say(f"{self.name(owing)} has no more to bid, so {self.name(spared)} risks nothing.", words.FLAWS)

    def bid_more(self, seat: str, trait: str) -> None:
        contest, trait = self.contest, self.held(seat, trait)
        if trait not in self.spare(seat):
            raise IllegalMove(f"{self.name(seat)} has bid {trait} already: choose another trait.")
        self.say(f"{self.name(seat)} bids {trait} as well.", words.FLAWS)
        # A throw that was sealed before the flaw was named stays sealed.
        asked = tuple(key for key in contest.sides if key not in contest.sealed)
        self.set(extra={**contest.extra, seat: (*contest.extra.get(seat, ()), trait)}, phase="throw", asked=asked)

    def relent(self, seat: str, _move: m.Relent) -> None:
        if self.contest.tests:
            raise IllegalMove("It is too late to relent once the throws have been shown.")
        if self.contest.phase == "match":
            raise IllegalMove("It is too late to relent once Willpower is spent to win outright.")
        other = self.contest.other(seat)
        rule = "Either side may relent before the throw, and one with no trait to bid must."
        self.say(f"{self.name(seat)} relents, and no trait is lost.", rule)
        self.say(f"{self.name(other)} wins the challenge.", words.RESULT)
        self.end(other, "relented")

    def win_outright(self, seat: str, _move: m.WinOutright) -> None:
        self.expect(seat, "throw", "match")
        contest, name, other = self.contest, self.name(seat), self.contest.other(seat)
        if seat not in contest.may_spend:
            raise IllegalMove("Willpower wins outright only before the first throw, and only once.")
        if seat != contest.may_spend[0]:
            raise IllegalMove(f"{self.name(other)}, as challenger, throws or spends Willpower first.")
        self.sheets[seat] = paid_willpower(name, self.sheets[seat])
        self.set(may_spend=(), sealed={}, by_hand=())
        if contest.phase == "match":
            self.say(f"{name} spends Willpower too, so they throw.", "If both spend Willpower, both pay and throw.")
            return self.call_throw()
        self.say(f"{name} spends Willpower to win outright.", _OUTRIGHT)
        if seat == contest.challenger and not contest.is_static:
            self.set(phase="match", asked=(other,), may_spend=(other,))
        else:
            self.settle(seat, "outright")

    def call_throw(self) -> None:
        self.set(phase="throw", asked=self.contest.sides, accepted=(), ability="")

    def throw(self, seat: str, move: m.Throw) -> None:
        self.expect(seat, "throw")
        contest, by_hand = self.contest, move.by_hand
        self.set(
            sealed={**contest.sealed, seat: move.sign},
            by_hand=(*contest.by_hand, seat) if by_hand else contest.by_hand,
            asked=tuple(key for key in contest.asked if key != seat),
            may_spend=tuple(key for key in contest.may_spend if key != seat),
        )
        if self.contest.asked:
            done = "enters a throw made by hand" if by_hand else "seals a throw"
            self.say(f"{self.name(seat)} {done}.", "Neither throw is shown until both are made.")
        else:
            self.reveal()

    def reveal(self) -> None:
        contest = self.contest
        one, two = contest.sides
        throws = {key: cast(Sign, contest.sealed[key]) for key in contest.sides}
        self.outcome = self.game.judge(throws[one], throws[two], self.count(one), self.count(two))
        self.revealed = True
        winner = {"win": one, "draw": None, "lose": two}[self.outcome]
        self.set(sealed={}, by_hand=(), tests=contest.tests + 1, throws=throws, winner=winner)
        shown = listed(
            f"{self.name(key)} throws {sign}{' by hand' if key in contest.by_hand else ''}"
            for key, sign in throws.items()
        )
        counts = f". {self.show_counts(one)}" if throws[one] == throws[two] else ""
        self.say(f"{shown}{counts}.", words.judging(self.game))
        self.say("The test is a draw." if winner is None else f"{self.name(winner)} wins the test.", words.TEST)
        self.offer_retest()

    def show_counts(self, first: str) -> str:
        second = self.contest.other(first)
        self.set(counts={key: self.count(key) for key in self.contest.sides})
        self.revealed = True
        traits = counted(self.count(first), f"{self.contest.category.title()} trait")
        theirs = f"the difficulty is {self.count(second)}"
        if second != OBSTACLE:
            theirs = f"{self.name(second)} has {self.count(second)}"
        return f"{self.name(first)} has {traits} and {theirs}" + (
            ", bonus traits included" if self.contest.bonuses else ""
        )

    def retests_left(self, seat: str) -> tuple[Retest, ...]:
        contest = self.contest
        if seat in contest.accepted or not self.game.may_retest(contest.outcome(seat)):
            return ()
        return self.game.retests_left(contest.retests.get(seat, ()))

    def offer_retest(self) -> None:
        for seat in self.contest.players:
            if self.retests_left(seat):
                return self.set(phase="retest", asked=(seat,), ability="")
        self.settle(self.contest.winner, "thrown")

    def use_retest(self, seat: str, kind: Retest) -> None:
        if kind not in self.retests_left(seat):
            raise IllegalMove(f"{self.name(seat)} has no retest left by {words.MEANS[kind]} in this challenge.")
        self.set(retests={**self.contest.retests, seat: (*self.contest.retests.get(seat, ()), kind)})

    def spend_ability(self, seat: str, named: str) -> str:
        name, sheet = self.name(seat), self.sheets[seat]
        ability = spelt(named, sheet.character.abilities)
        if ability is None:
            raise IllegalMove(f"{name} has no Ability {quoted(named)}{suggest(named, sheet.abilities)}")
        if ability not in sheet.abilities:
            raise IllegalMove(f"{name} has spent every level of {ability}.")
        self.sheets[seat] = sheet.using(ability)
        return ability

    def ability_retest(self, seat: str, move: m.AbilityRetest) -> None:
        self.expect(seat, "retest")
        self.use_retest(seat, "ability")
        ability = self.spend_ability(seat, move.ability)
        self.say(f"{self.name(seat)} retests on {ability}.", "An Ability buys a retest, and is spent for the session.")
        if self.contest.is_static:
            return self.call_throw()
        self.set(phase="cancel", asked=(self.contest.other(seat),), ability=ability)

    def cancel(self, seat: str, move: m.Cancel) -> None:
        self.expect(seat, "cancel")
        said = f"{self.name(seat)} cancels the retest with {self.spend_ability(seat, move.ability)}."
        self.say(said, "An Ability cancels an Ability's retest. Both are spent, and so is the retest.")
        self.offer_retest()

    def willpower_retest(self, seat: str, _move: m.WillpowerRetest) -> None:
        self.expect(seat, "retest")
        self.use_retest(seat, "willpower")
        self.sheets[seat] = paid_willpower(self.name(seat), self.sheets[seat])
        self.say(f"{self.name(seat)} spends Willpower to retest.", "A Willpower retest cannot be cancelled.")
        self.call_throw()

    def overbid(self, seat: str, _move: m.Overbid) -> None:
        self.expect(seat, "retest")
        self.use_retest(seat, "overbid")
        contest, name, other = self.contest, self.name(seat), self.contest.other(seat)
        for trait in contest.staked(seat):
            self.lose(seat, trait)
        self.set(
            bids={key: trait for key, trait in contest.bids.items() if key != seat},
            extra={key: traits for key, traits in contest.extra.items() if key != seat},
            safe=tuple(key for key in contest.safe if key != seat),
        )
        self.say(f"{name} overbids, and loses {listed(contest.staked(seat))}.", words.overbidding(self.game))
        counts = self.show_counts(seat)
        if earns_retest(self.game, self.own_count(seat), self.count(other), contest.bonus(seat)):
            self.say(f"{counts}: the overbid holds.", words.overbidding(self.game))
            return self.set(phase="rebid", asked=(seat,))
        self.say(f"{counts}: the overbid fails, and {self.name(other)} wins the challenge.", words.MISTAKEN)
        if self.own_count(seat):
            self.set(phase="forfeit", asked=(seat,), winner=other)
        else:
            self.end(other, "mistaken overbid")

    def forfeit(self, seat: str, move: m.Forfeit) -> None:
        self.expect(seat, "forfeit")
        trait = self.held(seat, move.trait)
        self.lose(seat, trait)
        self.say(f"{self.name(seat)} gives up {trait}.", "The loser chooses the trait that a mistaken overbid costs.")
        self.end(self.contest.other(seat), "mistaken overbid")

    def accept(self, seat: str, _move: m.Accept) -> None:
        self.expect(seat, "match", "retest", "cancel")
        name = self.name(seat)
        if self.contest.phase == "match":
            self.say(f"{name} does not match it.", _OUTRIGHT)
            self.settle(self.contest.other(seat), "outright")
        elif self.contest.phase == "cancel":
            self.say(f"{name} allows the retest.", "An Ability's retest goes ahead unless it is cancelled.")
            self.call_throw()
        else:
            self.say(f"{name} does not retest.", words.retesting(self.game))
            self.set(accepted=(*self.contest.accepted, seat))
            self.offer_retest()

    def lose(self, seat: str, trait: str) -> None:
        self.sheets[seat] = self.sheets[seat].losing(self.contest.category, trait)
        self.set(lost={**self.contest.lost, seat: (*self.contest.lost.get(seat, ()), trait)})

    def settle(self, winner: str | None, ending: Ending) -> None:
        bids = {key: traits for key in self.contest.sides if key != winner and (traits := self.contest.at_risk(key))}
        for key, traits in bids.items():
            for trait in traits:
                self.lose(key, trait)
        losses = listed(f"{self.name(key)} loses {listed(traits)}" for key, traits in bids.items())
        if winner is None:
            result, rule = "The challenge is drawn.", "In a draw both lose their bids."
        elif ending == "outright":
            result, rule = f"{self.name(winner)} wins outright.", "An outright win cannot be retested."
        else:
            result, rule = f"{self.name(winner)} wins the challenge.", "The final loser loses their bid."
        self.say(result, words.RESULT)
        self.say(f"{losses or 'No trait is lost'}.", rule)
        self.end(winner, ending)

    def end(self, winner: str | None, ending: Ending) -> None:
        self.contest = ended(self.contest, winner, ending)


def why_no_flaw(game: Rulings, contest: Contest, seat: str) -> str | None:
    """Why a side that has yet to throw may not name a flaw, if it may not."""
    if not game.negative_traits:
        return "This table does not play negative traits."
    if contest.is_static:
        return "An obstacle has no negative traits."
    if contest.tests or seat in contest.flaws:
        return "A side may name one negative trait, before the first throw."
    return None


def _must_be_free(state: State, key: str) -> None:
    if state.contest(key):
        raise IllegalMove(f"{state.name(key)} is in a challenge already, and can be in only one at a time.")


def ended(contest: Contest, winner: str | None, ending: Ending) -> Contest:
    """The challenge, over. A throw that was never revealed is forgotten."""
    return replace(
        contest, phase="over", asked=(), may_spend=(), sealed={}, by_hand=(), ability="", winner=winner, ending=ending
    )


def _still_latest(state: State, newest: Contest) -> tuple[Contest, ...]:
    kept, seen = [], set[str]()
    for contest in reversed((*state.contests, newest)):
        if not seen.issuperset(contest.players):
            kept.append(contest)
            seen.update(contest.players)
    return tuple(reversed(kept))
