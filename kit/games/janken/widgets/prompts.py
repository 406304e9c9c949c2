"""Draws what a player is being asked, with each answer's price and odds."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from kit.core import IllegalMove, Move, TooLarge, percent
from kit.core.html import Html, h, join
from kit.games.janken.advising import Standings, advice, assumptions, outlook
from kit.games.janken.rules import Game
from kit.games.janken.rules import moves as m
from kit.games.janken.rules.referee import awaited
from kit.games.janken.rules.sheets import Category, Sheet
from kit.games.janken.rules.state import SIGNS, Contest, State
from kit.games.janken.widgets.stage import hand, times
from kit.ui.odds_bar import bar, figure

_BARE = (m.Relent, m.WinOutright, m.WillpowerRetest, m.Overbid, m.Accept)
_NAMING: tuple[Any, ...] = (m.Bid, m.Throw, m.AbilityRetest, m.Cancel, m.Forfeit, m.Refresh)


def picked(pick: str) -> Move:
    """The move that a button's `data_pick` stands for. The table checks it like any other."""
    kind, _, argument = pick.partition(":")
    for move in (*_BARE, *_NAMING):
        if move.__name__ == kind:
            made: Move = move() if move in _BARE else move(argument)
            return made
    raise IllegalMove("That is not one of the choices.")


def trait_buttons(sheet: Sheet, category: Category, kind: str) -> Html:
    held = Counter(sheet.traits(category))
    return h(
        "div.pk-chips",
        (
            h("button.pk-chip.pk-move.jk-bid", times(trait, count), type="button", data_pick=f"{kind}:{trait}")
            for trait, count in held.items()
        ),
        not held and h("p.pk-note", f"You have no {category.title()} trait left."),
    )


def sign_buttons(pick: str, label: str, chosen: str | None = None, *, moves: bool = True) -> Html:
    buttons = (
        h(
            "button.pk-button.jk-sign",
            hand(sign),
            sign.title(),
            cls=moves and "pk-move",
            type="button",
            data_pick=f"{pick}:{sign}",
            aria_pressed=None if moves else sign == chosen,
        )
        for sign in SIGNS
    )
    return h("div.jk-signs", buttons, role="group", aria_label=label)


def ask(question: str) -> Html:
    return h("h3", question)


class Prompt(NamedTuple):
    """One player's side of a challenge under way. `check` says why a move would be refused."""

    game: Game
    view: State
    contest: Contest
    seat: str
    check: Callable[[Move], str | None]
    by_hand: bool

    @property
    def sheet(self) -> Sheet:
        return self.view.sheets[self.seat]

    @property
    def opponent(self) -> str:
        return self.view.name(self.contest.other(self.seat))

    def draw(self) -> Html:
        if self.seat not in self.contest.asked:
            own = self.contest.sealed.get(self.seat)
            sealed = own and h("p.pk-muted", f"Your {own} is sealed.")
            # The keyboard's focus rests on the first move. That must not be Relent, where Enter would concede.
            waiting = f"Waiting for {awaited(self.view, self.contest)}."
            return join(h("h3.pk-move", waiting, tabindex="-1", data_key="waiting"), sealed, self._relent())
        asks = {"bid": self._bid, "rebid": self._rebid, "forfeit": self._forfeit, "throw": self._throw}
        asks |= {"match": self._match, "retest": self._retest, "cancel": self._cancel}
        return asks[self.contest.phase]()

    def _option(self, pick: str, label: str, *detail: object, primary: bool = False) -> Html:
        """A refused option stays, dimmed, so that the screen has the same shape whatever the sheet holds."""
        refusal = self.check(picked(pick))
        return h(
            "button.pk-button.pk-move.jk-option",
            h("b", label),
            " ",
            h("small", refusal or detail),
            cls="pk-refused" if refusal else primary and "pk-primary",
            type="button",
            data_pick=pick,
        )

    def _relent(self, primary: bool = False) -> Html | None:
        if self.check(m.Relent()):
            return None
        return self._option("Relent", "Relent", f"{self.opponent} wins, and you lose no trait", primary=primary)

    def _willpower(self) -> str:
        return f"1 of your {self.sheet.willpower} Willpower"

    def _bid(self) -> Html:
        category, theirs = self.contest.category, self.contest.bids[self.contest.challenger]
        return join(
            ask(f"{self.opponent} bids {theirs}. Which {category.title()} trait do you bid?"),
            trait_buttons(self.sheet, category, "Bid"),
            self._relent(primary=not self.sheet.count(category)),
        )

    def _rebid(self) -> Html:
        buttons = trait_buttons(self.sheet, self.contest.category, "Bid")
        return join(ask("Which trait do you risk on the retest?"), buttons)

    def _forfeit(self) -> Html:
        return join(ask("Which trait do you give up?"), trait_buttons(self.sheet, self.contest.category, "Forfeit"))

    def _throw(self) -> Html:
        thrown = self.contest.other(self.seat) in self.contest.sealed
        question = "Which throw did you make?" if self.by_hand else "Make your throw."
        first = self.seat == self.contest.challenger
        risk = f", unless {self.opponent} spends one too" * first
        return join(
            ask(f"{self.opponent} has thrown. {question}" if thrown else question),
            sign_buttons("Throw", "Your throw"),
            self.seat in self.contest.may_spend
            and self._option("WinOutright", "Win outright", f"For {self._willpower()}{risk}"),
            self._relent(),
        )

    def _match(self) -> Html:
        return join(
            ask("Do you spend Willpower too?"),
            self._option("WinOutright", "Spend Willpower", f"For {self._willpower()}, you both throw after all"),
            self._option("Accept", f"Give way, lose {self.contest.bids[self.seat]}", primary=True),
        )

    def _abilities(self, kind: str, verb: str, detail: object) -> Html:
        levels = self.sheet.abilities
        if not levels:
            return h("p.pk-muted", "You have no Ability left.")
        if len(levels) <= 2:
            return join(
                self._option(f"{kind}:{name}", f"{verb} {name}", f"{left} left. ", detail)
                for name, left in levels.items()
            )
        chips = (
            h("button.pk-chip.pk-move", times(name, left), type="button", data_pick=f"{kind}:{name}")
            for name, left in levels.items()
        )
        heading = h("p", h("b", f"{verb} an Ability"), " ", h("span.pk-muted", detail))
        return h("div.jk-abilities", heading, h("div.pk-chips", chips), role="group", aria_label=f"{verb} an Ability")

    def _cancel(self) -> Html:
        return join(
            ask(f"{self.opponent} retests on {self.contest.ability}. Do you cancel it?"),
            self._abilities("Cancel", "Cancel with", "The test stands."),
            self._option("Accept", "Allow the retest", "Throw again, and spend nothing", primary=True),
        )

    def _retest(self) -> Html:
        options = advice(self.view, self.seat, game=self.game).options
        left = self.game.retests_left(self.contest.retests.get(self.seat, ()))
        said = {option.kind: f"Costs {option.price}; {option.risk}." for option in options}
        outcome = self.contest.outcome(self.seat)
        went = {"lose": "You lost the test", "draw": "The test is drawn", "win": "You won the test"}[outcome]
        accept = "Accept the win" if outcome == "win" else f"Accept, lose {self.contest.bids[self.seat]}"
        return join(
            ask(f"{went}. Do you retest?"),
            "ability" in left and self._abilities("AbilityRetest", "Retest on", f"{self.opponent} may cancel it."),
            "willpower" in left and self._option("WillpowerRetest", "Retest with Willpower", said.get("willpower")),
            "overbid" in left and self._option("Overbid", "Overbid", said["overbid"]),
            self._option("Accept", accept, primary=True),
        )

    def odds(self) -> Html | None:
        """What the answers buy, with what that assumes."""
        phase = self.contest.phase
        if not self.game.show_odds or self.seat not in self.contest.asked or phase == "forfeit":
            return None
        try:
            drawn = self._advice() if phase == "retest" else self._outlook()
        except TooLarge as refusal:
            return h("p.pk-muted", refusal)
        return h("div.pk-odds", drawn, h("p.pk-muted", assumptions(self.game))) if drawn else None

    def _advice(self) -> Html:
        advised = advice(self.view, self.seat, game=self.game)
        paid = [option for option in advised.options if option.kind != "overbid"]
        alike = len(paid) > 1 and paid[0].odds == paid[1].odds
        leads = {"ability": "After an Ability retest", "willpower": "After Willpower", "overbid": "If an overbid holds"}
        if alike:
            leads = {"willpower": "After either retest", "overbid": leads["overbid"]}
        figures = (
            figure(f"{leads[option.kind]}, you win {_wins(option.odds)}.", *option.odds.values())
            for option in advised.options
            if option.odds and option.kind in leads
        )
        return join(h("p.pk-note", advised.verdict), figures)

    def _outlook(self) -> Html | None:
        standings = outlook(self.view, self.seat, game=self.game)
        lead = "You are" if self.contest.counts else "If you are"
        bars = [bar(odds, caption=f"{lead} {standing} on traits") for standing, odds in standings.items()]
        heading = "Your odds if it comes to a throw" if self.contest.phase in ("match", "cancel") else "Your odds"
        return join(h("p.pk-label", heading), bars) if bars else None


def _wins(standings: Standings) -> str:
    if len(standings) == 1:
        return percent(next(iter(standings.values()))["win"])
    return ", ".join(f"{percent(odds['win'])} if {standing}" for standing, odds in standings.items()) + " on traits"
