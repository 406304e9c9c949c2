"""What the after-game report tells of this game."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from kit import lab
from kit.games import janken
from kit.games.janken.chances import plays_as_counted
from kit.games.janken.rules.sheets import CATEGORIES
from kit.games.janken.rules.state import SIGNS, Contest, Sign
from kit.lab.reports.luck import Trial
from kit.lab.reports.reader import Pairs, Section, Tally
from kit.table import Turn


class Reader(lab.Reader):
    scores = "Throws won, less lost"
    # The chance of winning a test would tell who holds more traits, which only a tie may show.
    about_luck = "Each throw is set against a random one, and judged as if both sides held as many traits."
    spotlit, about_spotlight = "Challenges", "Each seat's share of the places in a challenge, made or faced."
    _SCORES = {"win": 1, "draw": 0, "lose": -1}

    def __init__(self, seat: str | None) -> None:
        super().__init__(seat)
        self.lost: dict[str, Tally] = {category.title(): Tally() for category in CATEGORIES}
        self.traits: dict[str, Tally] = defaultdict(Tally)
        self.beaten = Pairs()
        self._moved: tuple[Contest | None, Contest | None] = None, None

    def take(self, turn: Turn) -> None:
        """Only the challenge that moved last can hold news, so a move costs no more for all the others."""
        now = next(reversed(turn.after.contests), None)
        earlier = (each for each in reversed(turn.before.contests) if now and each.number == now.number)
        self._moved = next(earlier, None), now
        super().take(turn._replace(before=replace(turn.before, contests=()), after=replace(turn.after, contests=())))

    def read(self, turn: Turn) -> None:
        """Counts only what a challenge's lines say, and of a private one only if this reader was told them."""
        before, now = self._moved
        if now is None or now == before:
            return
        if now.private and not any(set(now.players) <= set(line.to or ()) for line in turn.entry.lines):
            return
        if before is None:
            self.spotlight.update(now.players)
        for key in now.players:
            if now.tests > (before.tests if before else 0):
                self._weigh_throw(turn, now, key)
            for trait in now.lost.get(key, ())[len(before.lost.get(key, ())) if before else 0 :]:
                self.lost[now.category.title()][key] += 1
                self.traits[key][trait] += 1
        if now.phase == "over" and now.winner and not now.is_static:
            self.beaten[now.winner, now.other(now.winner)] += 1

    def _weigh_throw(self, turn: Turn, now: Contest, key: str) -> None:
        if not (self.same_rules(turn) and plays_as_counted(janken.Game.given(turn.game))):
            self.unweighed += 1
            return
        scores = {sign: self._score(turn.game, now, key, sign) for sign in SIGNS}
        chances = {score: Fraction(ways, len(SIGNS)) for score, ways in Counter(scores.values()).items()}
        self.count(key, Trial(scores[now.throws[now.other(key)]], chances))

    def _score(self, game: Any, now: Contest, key: str, against: Sign) -> int:
        if key == now.challenger:
            return self._SCORES[game.judge(now.throws[key], against, 1, 1)]
        return -self._SCORES[game.judge(against, now.throws[key], 1, 1)]  # The rules judge from the challenger's side.

    def own_sections(self, view: janken.State) -> Iterable[Section | None]:
        about = "Traits lost in the challenges that this report may know of. One lost twice counts twice."
        if section := self.tallied("Traits lost", about, "Traits", self.lost, ()):
            keys = self.among(self.traits)
            rows = [[self.name(key), self.traits[key].total(), _traits(self.traits[key])] for key in keys]
            yield section._replace(headings=["Seat", "Lost", "Which"], rows=rows)
        about = "Challenges won, however they ended. Static ones are left out."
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
    return ", ".join(trait + (f" ×{count}" if count > 1 else "") for trait, count in lost.items())
