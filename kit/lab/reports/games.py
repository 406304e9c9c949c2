"""What each game's report tells."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from kit.core import Game
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.games.janken.sheets import CATEGORIES
from kit.games.janken.state import SIGNS, Contest
from kit.games.quiver.sheet import UNCONSCIOUS
from kit.games.upkeep.sheets import money
from kit.lab.reports.luck import Trial
from kit.lab.reports.reader import Pairs, Reader, Section, Tally
from kit.table import Turn


class TQB(Reader):
    scores = "Victories"
    about_luck = "Each roll is set against its chance of victory, under the rulings then in force."
    spotlit = "Tellings"
    about_spotlight = (
        "Each seat's share of the telling: one for announcing an action, and one for narrating how it ends."
    )

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.rewards, self.punishments = Pairs(), Pairs()

    def holdings(self, game: Any, view: tqb.State) -> Mapping[str, int]:
        return view.pools

    def read(self, turn: Turn) -> None:
        seat, outcome = turn.entry.seat, turn.entry.outcome
        if outcome is not None:
            self.spotlight[turn.before.gm if outcome == "guided" else turn.before.actor] += 1
        match turn.move:
            case tqb.Announce():
                self.spotlight[seat] += 1
            case tqb.Reward() | tqb.Punish():
                # What changed hands, which is less than was asked for when the pool ran out.
                given = turn.after.verdicts[seat]
                (self.rewards if given > 0 else self.punishments)[seat, turn.before.actor] += abs(given)
            case tqb.Roll(dice):
                self.weigh(seat, turn, tqb.odds(dice, game=tqb.Game.given(turn.game)), ["victory"])

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        yield self.over_time("Pools over time", "Dice that are rolled and not yet shared are in nobody's pool.", "Dice")
        yield self.between("Who rewarded whom", "Dice given to the actor.", self.rewards, ("Giver", "Actor", "Dice"))
        about = "Dice taken from the actor."
        yield self.between("Who punished whom", about, self.punishments, ("Punisher", "Actor", "Dice"))


class Plotlights(Reader):
    about_luck = "Each d20 is set against its chance of success, with its target, modifier and cards."
    spotlit, about_spotlight = "Rolls", "Each player's share of the rolls."

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.gifts, self.used, self.saved = Pairs(), Tally(), Tally()

    def playing(self, view: plotlights.State) -> Iterable[str]:
        return view.ring

    def holdings(self, game: Any, view: plotlights.State) -> Mapping[str, int]:
        return {key: len(view.hand(key)) for key in view.ring}

    def read(self, turn: Turn) -> None:
        seat, game = turn.entry.seat, plotlights.Game.given(turn.game)
        if not isinstance(turn.move, plotlights.Roll | plotlights.EndTurn):
            return
        # A gift counts once it can no longer be called off: at its roll, or when the turn ends without one.
        for key, roll in turn.before.rolls.items():
            if key not in turn.after.rolls or turn.after.rolls[key].number != roll.number:
                self.gifts.update({(giver, key): len(cards) for giver, cards in roll.gifts.items()})
        if isinstance(turn.move, plotlights.Roll):
            last, terms = turn.after.last, turn.after.last.terms
            self.spotlight[seat] += 1
            self.used[seat] += last.cards
            self.saved[seat] += last.outcome == "success" != game.outcome(last.face, terms, 0)
            chances = plotlights.odds(terms.target, terms.modifier, last.cards, terms.roll, game=game)
            self.weigh(seat, turn, chances, ["success"])

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        yield self.over_time("Cards over time", "The cards in front of each player, face up or down.", "Cards")
        about = "Gifts that went back, because their roll was called off, are not counted."
        yield self.between("Who gave to whom", about, self.gifts, ("Giver", "Receiver", "Cards"))
        about = "A roll is saved when it would not have succeeded without its cards."
        series = {"Cards used": self.used, "Rolls saved": self.saved}
        yield self.tallied("What the cards bought", about, "Number", series, self.players)


class Quiver(Reader):
    scores = "Good results"
    about_luck = (
        "A good result is a pool or a push that succeeds, an attack that hits, an adversary's attack that does not, "
        "or a wound roll that leaves the character standing."
    )
    spotlit, about_spotlight = "Deeds", "Each seat's share of the Actions, spells, attacks and Maneuvers."

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.pushes, self.wounds, self.lost = Tally(), Tally(), Tally()

    def playing(self, view: quiver.State) -> Iterable[str]:
        return [key for key in view.keys if key != view.gm or key in view.characters]

    def holdings(self, game: Any, view: quiver.State) -> Mapping[str, int]:
        rolling = [key for key in view.keys if key in view.characters or key in view.burdens]
        return {key: game.pool(view, key, quiver.Reaction()).dice for key in rolling}

    def read(self, turn: Turn) -> None:
        seat, move = turn.entry.seat, turn.move
        self.spotlight[seat] += isinstance(move, quiver.Action | quiver.Cast | quiver.Attack | quiver.Maneuver)
        self.pushes[seat] += isinstance(move, quiver.Push)
        self.lost[seat] += isinstance(move, quiver.Break | quiver.RollLoss)
        match move:
            case quiver.Attack():
                self.weigh(seat, turn, self.explored(turn), ["crit", "hit"])
            case quiver.Strike(_, who):
                self.weigh(turn.before.whose(who), turn, self.explored(turn), ["graze", "retaliation"])
            case quiver.RollWound():
                self.wounds[seat] += 1
                self.weigh(seat, turn, self.explored(turn), range(UNCONSCIOUS))
            case _ if turn.entry.outcome in ("success", "failure"):
                self.weigh(seat, turn, self.explored(turn), ["success"])
        self.spotlight = +self.spotlight

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        about = "Each character's Reaction pool, which conditions, wounds and a full pack wear down."
        yield self.over_time("Pools over time", about, "Dice")
        series = {"Pushes": +self.pushes, "Wounds": +self.wounds, "Items lost": +self.lost}
        about = "Items lost are those broken to make room, or destroyed by a wound."
        yield self.tallied("What it cost", about, "Number", series, self.players)


class Upkeep(Reader):
    scores = "Goal minus Temptation"
    about_luck = "Each result is set against the two dice that were rolled, after all that was bought."
    spotlit, about_spotlight = "Turns", "Each character's share of the rolls."

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.paid, self.bids, self.indulgences = Tally(), Tally(), Tally()

    def playing(self, view: upkeep.State) -> Iterable[str]:
        return view.sheets

    def holdings(self, game: Any, view: upkeep.State) -> Mapping[str, int]:
        return {key: sheet.purse for key, sheet in view.sheets.items()}

    def read(self, turn: Turn) -> None:
        if isinstance(turn.move, upkeep.Roll):
            seat = turn.entry.seat
            result = turn.after.results[seat]
            self.spotlight[seat] += 1
            self.paid[seat] += result.paid
            self.bids[seat] += result.bids
            self.indulgences[seat] += result.indulgences
            chances = upkeep.odds(result.goal_die, result.temptation_die, game=upkeep.Game.given(turn.game))
            self.count(seat, Trial(result.difference, chances))

    def own_sections(self, view: Any) -> Iterable[Section | None]:
        about = f"{money(self.paid.total())} went on Bids and Indulgences. The Ante itself is paid outside this phase."
        bought = {"Bids": self.bids, "Indulgences": self.indulgences}
        yield self.tallied("Money spent", about, "gp", {"Spent, in gp": self.paid}, self.players, **bought)
        yield self.over_time("Purses over time", "Changes made to a sheet show here too.", "gp")


class Janken(Reader):
    scores = "Throws won, less lost"
    # The chance of winning a test would tell who holds more traits, which only a tie may show.
    about_luck = "Each throw is set against a random one. Traits settle a tie, so it counts as neither."
    spotlit, about_spotlight = "Challenges", "Each seat's share of the places in a challenge, made or faced."
    _SCORES = {"win": 1, "draw": 0, "lose": -1}

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.lost: dict[str, Tally] = {category.title(): Tally() for category in CATEGORIES}
        self.traits: dict[str, Tally] = defaultdict(Tally)
        self.beaten = Pairs()

    def read(self, turn: Turn) -> None:
        earlier = {contest.number: contest for contest in turn.before.contests}
        for contest in turn.after.contests:
            if (before := earlier.get(contest.number)) != contest:
                self._follow(turn.game, before, contest)

    def _follow(self, game: Any, before: Contest | None, now: Contest) -> None:
        if before is None:
            self.spotlight.update(now.sides)
        for key in now.sides:
            if now.tests > (before.tests if before else 0):
                scores = {sign: self._SCORES[game.judge(now.throws[key], sign, 1, 1)] for sign in SIGNS}
                chances = {score: Fraction(ways, len(SIGNS)) for score, ways in Counter(scores.values()).items()}
                self.count(key, Trial(scores[now.throws[now.other(key)]], chances))
            for trait in now.lost.get(key, ())[len(before.lost.get(key, ())) if before else 0 :]:
                self.lost[now.category.title()][key] += 1
                self.traits[key][trait] += 1
        if now.phase == "over" and now.winner:
            self.beaten[now.winner, now.other(now.winner)] += 1

    def own_sections(self, view: janken.State) -> Iterable[Section | None]:
        about = "Traits lost in challenges, in everyone's sight. One that was refreshed and lost again counts twice."
        if section := self.tallied("Traits lost", about, "Traits", self.lost, ()):
            keys = self.among(self.traits)
            rows = [[self.name(key), self.traits[key].total(), _traits(self.traits[key])] for key in keys]
            yield section._replace(headings=["Seat", "Lost", "Which"], rows=rows)
        about = "Challenges won, however they ended."
        yield self.between("Who beat whom", about, self.beaten, ("Winner", "Loser", "Challenges"))
        if self.moves and self.seat and (sheet := view.sheets.get(self.seat)):
            whole = sheet.character
            left: list[list[object]] = [
                *([each.title(), sheet.count(each), len(whole.traits(each))] for each in CATEGORIES),
                ["Abilities", sum(sheet.abilities.values()), sum(whole.abilities.values())],
                ["Willpower", sheet.willpower, whole.willpower],
            ]
            about = "This part is secret: it is in nobody else's report."
            yield Section("What you have left", about, None, ["Sheet", "Left", "Out of"], left)


def _traits(lost: Tally) -> str:
    return ", ".join(trait + f" ×{count}" * (count > 1) for trait, count in lost.items())


_READERS: dict[type[Game[Any]], type[Reader]] = {
    tqb.Game: TQB,
    plotlights.Game: Plotlights,
    quiver.Game: Quiver,
    upkeep.Game: Upkeep,
    janken.Game: Janken,
}


def reader_for(game: Game[Any], seat: str | None) -> Reader:
    return next((reader for kind, reader in _READERS.items() if isinstance(game, kind)), Reader)(seat)
