"""Draws what a player is being asked, with each answer's price and odds."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from kit.core import Move, Odds, TooLarge, listed, percent
from kit.core.html import Html, h, join
from kit.games.janken.advising import Standings, advice_against, assumptions, outlook_against
from kit.games.janken.chances import odds
from kit.games.janken.rules import Game
from kit.games.janken.rules import moves as m
from kit.games.janken.rules.sheets import Category, Sheet
from kit.games.janken.rules.state import SIGNS, Contest, Sign, State
from kit.games.janken.widgets.stage import hand, times, waiting_for
from kit.ui import Panel
from kit.ui.odds_bar import bar, figure

SIGN_BUTTON = "button.pk-button.jk-sign"
TRAIT_BUTTON = "button.pk-chip.jk-bid"
Shown = tuple[Html | None, Odds[str, Fraction] | None]
"""A drawing of odds, and the first Odds in it."""


def trait_buttons(traits: Iterable[str], category: Category, button: Callable[[str, str], Html | None]) -> Html:
    """`button` draws one, from its label and its trait."""
    chips = [button(times(trait, count), trait) for trait, count in Counter(traits).items()]
    return h("div.pk-chips", chips or h("p.pk-note", f"You have no {category.title()} trait left."))


def ask(question: str, *others: object) -> Html:
    """`others` are the game's words for further answers, since a word on a button cannot be tapped for its meaning."""
    rest = listed((str(each) for each in others if each), "or")
    return h("h3", question, rest and h("span.jk-or", f" Or {rest}."))


class Prompt(NamedTuple):
    """One player's side of a challenge under way."""

    panel: Panel
    view: State
    contest: Contest
    seat: str
    by_hand: bool
    known: Sheet | None
    """The opponent's sheet, where that is no secret."""
    first_bid: Mapping[str, Any]
    """Keywords for the button of a first bid, which add bonus traits to it."""

    @property
    def sheet(self) -> Sheet:
        return self.view.sheets[self.seat]

    @property
    def opponent(self) -> str:
        return self.view.name(self.contest.other(self.seat))

    def draw(self) -> Html:
        if self.seat not in self.contest.asked:
            own = self.contest.sealed.get(self.seat)
            # Anyone at a shared screen can lift the curtain, so it never shows a sealed sign.
            sealed = own and h("p.pk-muted", f"Your {'throw' if self.panel.screen.shared else own} is sealed.")
            # The keyboard's focus rests on the first move. That must not be Relent, where Enter would concede.
            waiting = waiting_for(self.view, self.contest)
            return join(h("h3.pk-move", waiting, tabindex="-1", data_key="waiting"), sealed, self._relent())
        asks = {"bid": self._bid, "rebid": self._rebid, "forfeit": self._forfeit, "throw": self._throw}
        asks |= {"match": self._match, "retest": self._retest, "cancel": self._cancel, "extra": self._extra}
        return asks[self.contest.phase]()

    def _option(self, move: Move, label: str, *detail: object, primary: bool = False) -> Html | None:
        """A refused option stays, dimmed, so that the screen has the same shape whatever the sheet holds."""
        content = h("b", label), " ", h("small", self.panel.check(move) or detail)
        return self.panel.taps.move(
            label, move, "primary" if primary else "", content=content, tag="button.pk-button.jk-option"
        )

    def _traits(self, make: Callable[[str], Move], **options: Any) -> Html:
        def button(label: str, trait: str) -> Html | None:
            return self.panel.taps.move(label, make(trait), tag=TRAIT_BUTTON, **options)

        category = self.contest.category
        return trait_buttons(self.sheet.spare(category, self.contest.staked(self.seat)), category, button)

    def _loss(self) -> str:
        return f"lose {listed(self.contest.at_risk(self.seat)) or 'nothing'}"

    @property
    def _may_relent(self) -> bool:
        return not self.panel.check(m.Relent())

    def _relent(self, primary: bool = False) -> Html | None:
        if not self._may_relent:
            return None
        return self._option(m.Relent(), "Relent", f"{self.opponent} wins. You lose no trait", primary=primary)

    def _willpower(self) -> str:
        return f"1 of your {self.sheet.willpower} Willpower"

    def _bid(self) -> Html:
        category, theirs = self.contest.category, self.contest.bids.get(self.contest.challenger)
        opening = f"{self.opponent} bids {theirs}." if theirs else "The GM sets you a challenge."
        return join(
            ask(f"{opening} Which {category.title()} trait do you bid?", self._may_relent and "relent"),
            self._traits(m.Bid, **self.first_bid),
            self._relent(primary=not self.sheet.count(category)),
        )

    def _extra(self) -> Html:
        question = ask("That costs you a larger bid. Which trait do you add?", self._may_relent and "relent")
        return join(question, self._traits(m.Bid), self._relent())

    def _rebid(self) -> Html:
        return join(ask("Which trait do you risk on the retest?"), self._traits(m.Bid))

    def _forfeit(self) -> Html:
        return join(ask("Which trait do you give up?"), self._traits(m.Forfeit))

    def _throw(self) -> Html:
        thrown = self.contest.other(self.seat) in self.contest.sealed
        question = "Which throw did you make?" if self.by_hand else "Make your throw."
        first = self.seat == self.contest.challenger and not self.contest.is_static
        price = f"{self._willpower()}{', unless matched' if first else ''}"
        outright = self.seat in self.contest.may_spend and self._option(m.WinOutright(), "Win outright", price)
        others = outright and "win outright", self._may_relent and "relent"
        return join(
            ask(f"{self.opponent} has thrown. {question}" if thrown else question, *others),
            h("div.jk-signs", map(self._sign, SIGNS), role="group", aria_label="Your throw"),
            h("div.jk-pair", outright, self._relent()),
        )

    def _sign(self, sign: Sign) -> Html | None:
        # A tap that was on its way as real hands were turned on or off still finds its button.
        content, made = (hand(sign), sign.title()), lambda _: m.Throw(sign, self.by_hand)
        return self.panel.taps.move(sign.title(), m.Throw(sign), content=content, tag=SIGN_BUTTON, fill=made)

    def _match(self) -> Html:
        return join(
            ask("Do you spend Willpower too?"),
            self._option(m.WinOutright(), "Spend Willpower", f"For {self._willpower()}, you both throw after all"),
            self._option(m.Accept(), f"Give way, {self._loss()}", primary=True),
        )

    def _abilities(self, make: Callable[[str], Move], verb: str, detail: object) -> Html:
        levels = self.sheet.abilities
        if not levels:
            return h("p.pk-muted", "You have no Ability left.")
        if len(levels) <= 2:
            options = (self._option(make(name), f"{verb} {name}", f"{n} left. ", detail) for name, n in levels.items())
            return h("div.jk-pair", options)
        chips = (self.panel.taps.move(times(name, n), make(name), tag="button.pk-chip") for name, n in levels.items())
        heading = h("p", h("b", f"{verb} an Ability"), " ", h("span.pk-muted", detail))
        return h("div.jk-abilities", heading, h("div.pk-chips", chips), role="group", aria_label=f"{verb} an Ability")

    def _cancel(self) -> Html:
        return join(
            ask(f"{self.opponent} retests on {self.contest.ability}. Do you cancel it?"),
            self._abilities(m.Cancel, "Cancel with", "The test stands."),
            self._option(m.Accept(), "Allow the retest", "Throw again, and spend nothing", primary=True),
        )

    def _retest(self) -> Html:
        options = advice_against(self.known, self.view, self.seat, self.panel.game).options
        left = self.panel.game.retests_left(self.contest.retests.get(self.seat, ()))
        said = {option.kind: f"Costs {option.price}; {option.risk}." for option in options}
        outcome = self.contest.outcome(self.seat)
        went = {"lose": "You lost the test", "draw": "The test is drawn", "win": "You won the test"}[outcome]
        accept = "Accept the win" if outcome == "win" else f"Accept, {self._loss()}"
        catch = "" if self.contest.is_static else f"{self.opponent} may cancel it."
        return join(
            ask(f"{went}. Do you retest?", "overbid" in left and "overbid"),
            "ability" in left and self._abilities(m.AbilityRetest, "Retest on", catch),
            "willpower" in left and self._option(m.WillpowerRetest(), "Retest with Willpower", said.get("willpower")),
            "overbid" in left and self._option(m.Overbid(), "Overbid", said.get("overbid")),
            self._option(m.Accept(), accept, primary=True),
        )

    def odds(self, *, brief: bool) -> Shown:
        """What the answers buy and, unless `brief`, the advice and what it assumes."""
        phase = self.contest.phase
        if not self.panel.game.show_odds or self.seat not in self.contest.asked or phase == "forfeit":
            return None, None
        try:
            drawn, first = self._advice(brief) if phase == "retest" else self._outlook()
        except TooLarge as refusal:
            return h("p.pk-muted", refusal), None
        assumed = h("p.pk-muted", assumptions(self.panel.game, self.contest, self.known))
        small_print = not brief and h("details", h("summary.pk-link", "What the odds assume"), assumed)
        return drawn and h("div.pk-odds", drawn, small_print), first

    def _advice(self, brief: bool) -> Shown:
        advised = advice_against(self.known, self.view, self.seat, self.panel.game)
        paid = [option for option in advised.options if option.kind != "overbid"]
        alike = len(paid) > 1 and paid[0].odds == paid[1].odds
        leads = {"ability": "An Ability wins", "willpower": "Willpower wins", "overbid": "If it holds, an overbid wins"}
        if alike:
            leads = {"willpower": "A retest wins", "overbid": leads["overbid"]}
        shown = [option for option in advised.options if option.odds and option.kind in leads]
        figures = (figure(join(f"{leads[each.kind]} ", _wins(each.odds), "."), *each.odds.values()) for each in shown)
        first = next((each for option in shown for each in option.odds.values()), None)
        told = not brief or any(option.withheld for option in advised.options)
        return join(figures, told and h("p.pk-note", advised.verdict)), first

    def _outlook(self) -> Shown:
        standings = outlook_against(self.known, self.view, self.seat, self.panel.game)
        lead = "You are" if self.contest.counts or self.known else "If you are"
        bars = [bar(each, caption=f"{lead} {standing} on traits") for standing, each in standings.items()]
        heading = "Your odds if it comes to a throw" if self.contest.phase in ("match", "cancel") else "Your odds"
        drawn = join(h("p.pk-label", heading), h("div.jk-standings", bars))
        return drawn if bars else None, next(iter(standings.values()), None)


def public_odds(game: Game, view: State) -> Shown:
    """What an onlooker can work out: the next throw of the only challenge, once its counts have been shown."""
    match view.under_way:
        case [contest] if game.show_odds and contest.counts and contest.phase != "forfeit":
            try:
                found = odds(contest.counts[contest.challenger], contest.counts[contest.defender], game=game)
            except TooLarge as refusal:
                return h("p.pk-muted", refusal), None
            return bar(found, caption=f"One more throw, for {view.name(contest.challenger)}"), found
    return None, None


def _wins(standings: Standings) -> object:
    if len(standings) == 1:
        return percent(next(iter(standings.values()))["win"])
    # A phone shows only the range until it is opened.
    wins = sorted(each["win"] for each in standings.values())
    cases = ", ".join(f"{percent(each['win'])} if {standing}" for standing, each in standings.items())
    return join(f"{percent(wins[0])} to {percent(wins[-1])}", h("span.jk-cases", f": {cases} on traits"))
