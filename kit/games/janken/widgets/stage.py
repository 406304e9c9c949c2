"""Draws what anyone may see of a challenge, and the sheet that only its owner may."""

from collections import Counter

from kit.core import listed
from kit.core.html import Html, h
from kit.games.janken.rules.moves import Refresh
from kit.games.janken.rules.referee import awaited
from kit.games.janken.rules.sheets import CATEGORIES, STARTER, Category, Sheet
from kit.games.janken.rules.state import SIGNS, Contest, State
from kit.games.janken.rules.words import MEANS, PRIVATE
from kit.ui.taps import Taps

HANDS = {"rock": "✊", "paper": "✋", "scissors": "✌️"}
MOST_SHOWN = 8
"""Challenges drawn at once for onlookers."""
MOST_BRIEF = 10

_STEPS = {
    "Bid": ("bid",),
    "Throw": ("throw", "extra", "match"),
    "Retest": ("retest", "cancel", "rebid", "forfeit"),
    "Result": ("over",),
}


def hand(sign: str) -> Html:
    return h("span.jk-hand", HANDS[sign], aria_hidden=True)


def headline(view: State, private: bool) -> str:
    """How things stand, for someone who is in no challenge."""
    match view.under_way:
        case []:
            return "Challenges are private" if private else "Anyone may challenge"
        case [contest]:
            return awaited(view, contest)
        case going:
            return f"{len(going)} challenges under way"


def idle(private: bool) -> Html:
    said = PRIVATE if private else "Bid a trait, then throw for it."
    return h("div.pk-felt.jk-felt.jk-idle", h("div.jk-signs", map(hand, SIGNS)), h("p", said))


def newest_first(view: State, most: int = MOST_BRIEF) -> Html:
    """The challenge that moved last, and under it `most` of the others that are under way."""
    *earlier, newest = view.contests
    others = sorted((each for each in earlier if each.phase != "over"), key=lambda contest: contest.number)
    rows, more = [_brief(view, contest) for contest in others[:most]], len(others) - most
    return h(
        "div.jk-contest",
        _contest(view, newest),
        bool(rows) and h("div.jk-others", rows),
        more > 0 and h("p.pk-muted", f"And {more} more under way."),
    )


def _brief(view: State, contest: Contest) -> Html:
    signs = {} if contest.sealed else {key: f" {HANDS[sign]}" for key, sign in contest.throws.items()}
    sides = " vs ".join(view.name(key) + signs.get(key, "") for key in contest.sides)
    return h("div.jk-brief", h("b", sides), " ", h("span.pk-muted", awaited(view, contest)))


def stage(view: State, seat: str | None, shared: bool, private: bool) -> Html:
    """The seat's own challenge, or for an onlooker those under way. A `shared` screen needs room for its curtain."""
    if own := view.latest(seat):
        return _contest(view, own, seat if seat in view.sheets else None)
    if seat in view.sheets or not view.contests:
        return idle(private)
    if shared:
        return newest_first(view, 2)
    going = sorted(view.under_way, key=lambda contest: contest.number)
    ended = [contest for contest in reversed(view.contests) if contest.phase == "over"][:2]
    more = len(going) - MOST_SHOWN
    cards = (_contest(view, contest) for contest in (*going[-MOST_SHOWN:], *ended))
    return h("div.jk-contests", cards, more > 0 and h("p.pk-muted", f"And {more} more under way."))


def _contest(view: State, contest: Contest, reader: str | None = None) -> Html:
    """For a `reader` who is one of its sides, the result is good or bad."""
    steps = (h("li", name, aria_current="step" if contest.phase in phases else None) for name, phases in _STEPS.items())
    one, two = (_side(view, contest, key) for key in contest.sides)
    said, means = verdict(view, contest), meaning(view, contest)
    tone = means and reader and {"win": "jk-good", "lose": "jk-bad"}.get(contest.outcome(reader))
    return h(
        "div.jk-contest",
        h("ol.jk-steps", steps),
        h(
            "div.pk-felt.jk-felt",
            h("p.pk-muted.jk-stakes", stakes(contest)),
            h("div.jk-sides", one, h("span.jk-versus", "vs"), two),
            bool(flaws := _flaws(view, contest)) and h("p.pk-muted", " ".join(flaws)),
            h(
                "p.jk-verdict",
                said,
                means and h("span.jk-meaning", f" {means}"),
                cls=tone or (said == waiting_for(view, contest) and "jk-waiting"),
            ),
        ),
        cls=contest.phase == "over" and "jk-over",
    )


def waiting_for(view: State, contest: Contest) -> str:
    return "" if contest.phase == "over" else f"Waiting for {awaited(view, contest)}."


def stakes(contest: Contest) -> str:
    kind = f"{'Static ' if contest.is_static else ''}{contest.category.title()} challenge"
    return f"{kind}: “{contest.action}”" if contest.action else kind


def _flaws(view: State, contest: Contest) -> list[str]:
    named = [
        f"{view.name(contest.other(key))} is {'' if flaw.right else 'not '}{flaw.name}."
        for key, flaw in contest.flaws.items()
    ]
    return named + [f"{view.name(key)} risks nothing." for key in contest.safe]


def figures(contest: Contest, key: str) -> list[str]:
    """A side's bonus traits, and its count if that has been shown."""
    if key not in contest.players:
        difficulty = contest.counts.get(key) or contest.difficulty
        return [f"Difficulty {difficulty}"] if difficulty else []
    bonus = [f"+{each.traits} {each.reason}" for each in [contest.bonuses.get(key)] if each]
    return bonus + ([f"Showed {contest.counts[key]} {contest.category.title()}"] if key in contest.counts else [])


def _side(view: State, contest: Contest, key: str) -> Html:
    # The last pair stays in view until someone throws again, or a quick retest would hide it.
    sign = None if contest.sealed else contest.throws.get(key)
    if sign:
        shown = h("div.jk-throw.jk-shown", hand(sign), sign.title(), data_key=f"{contest.number}.{contest.tests}.{key}")
    elif key in contest.sealed:
        shown = h("div.jk-throw.jk-sealed", h("span.jk-hand", "✓", aria_hidden=True), " Sealed")
    else:
        waiting = "No throw" if contest.phase == "over" else "Not thrown"
        shown = h("div.jk-throw.jk-empty", h("span.jk-hand", "?", aria_hidden=True), " ", waiting)
    lost = contest.lost.get(key, ())
    # After an overbid, the new bid may be a second copy of the trait just lost.
    at_stake = [bid for bid in contest.staked(key) if not (contest.phase == "over" and bid in lost)]
    won = contest.winner == key and (sign or contest.phase == "over")
    return h(
        "div.jk-side",
        h("b", view.name(key)),
        shown,
        h("div.jk-bids", map(_lost, lost), (h("span.jk-trait", bid) for bid in at_stake)),
        bool(said := figures(contest, key)) and h("span.pk-muted", " · ".join(said)),
        cls=won and "jk-won",
    )


def _lost(trait: str) -> Html:
    return h("s.jk-trait", trait, h("span.pk-unseen", " (lost)"))


def verdict(view: State, contest: Contest) -> str:
    winner = contest.winner and view.name(contest.winner)
    if contest.phase == "over":
        losses = listed(f"{view.name(key)} loses {listed(traits)}" for key, traits in contest.lost.items())
        if contest.ending == "called off":
            return "Called off."
        if contest.ending == "relented" and contest.winner:
            return f"{view.name(contest.other(contest.winner))} relents, so {winner} wins. No trait is lost."
        how = {"outright": " outright", "mistaken overbid": ", as the overbid failed"}.get(contest.ending or "", "")
        return f"{f'{winner} wins{how}' if winner else 'A draw'}. {losses or 'No trait is lost'}."
    if contest.phase == "match":
        return f"{view.name(contest.challenger)} spends Willpower to win outright."
    if contest.phase == "throw" and not contest.tests and not contest.may_spend:
        return "Both spend Willpower, so they throw after all."
    if not contest.tests:
        alone = view.is_computer(contest.defender) and contest.phase == "throw"
        return "Throw!" if alone else waiting_for(view, contest)
    if contest.phase in ("rebid", "forfeit"):
        return f"The overbid {'holds' if contest.phase == 'rebid' else 'fails'}."
    test = f"{winner} won the test" if winner else "The test was drawn"
    if len(set(contest.throws.values())) == 1 and winner:
        test += " after a tied throw"
    if contest.phase == "cancel":
        return f"{test}. {view.name(contest.other(contest.asked[0]))} retests on {contest.ability}."
    if contest.phase == "throw":
        used = (f"{view.name(key)} by {listed(map(MEANS.get, kinds))}" for key, kinds in contest.retests.items())
        return f"{test}. Retested: {'; '.join(used)}. Throw again."
    return f"{test}."


def meaning(view: State, contest: Contest) -> str:
    """What a result means for the story, and who tells it."""
    if contest.ending in (None, "called off"):
        return ""
    if contest.winner is None:
        return "Nobody gets their way."
    if view.is_computer(contest.winner):
        return f"{view.name(contest.challenger)}, tell us what goes wrong."
    return f"{view.name(contest.winner)}, tell us how."


def sheet(name: str, own: Sheet, buttons: Taps) -> Html:
    """A player's own sheet, with what is lost struck out."""
    rows = [
        _row(
            f"{category.title()} {own.count(category)} of {len(own.character.traits(category))}",
            [h("span.jk-trait", times(trait, count)) for trait, count in Counter(own.traits(category)).items()]
            + [_lost(trait) for trait in own.lost.get(category, ())],
            _refresh(category, buttons),
        )
        for category in CATEGORIES
    ]
    left = own.abilities
    abilities = [
        h("span.jk-trait", f"{ability} ", _dots(left.get(ability, 0), level))
        for ability, level in own.character.abilities.items()
    ]
    return h(
        "section.jk-sheet",
        h("h3", name, h("span.pk-badge", "Secret sheet")),
        own.character == STARTER and h("p.pk-muted", "The kit's starter character. Edit the sheet to make it yours."),
        rows,
        bool(flaws := own.character.negative) and _row("Negative", [h("span.jk-trait", flaw) for flaw in flaws]),
        _row("Abilities", abilities),
        _row("Willpower", [_dots(own.willpower, own.character.willpower)] if own.character.willpower else []),
        bool(own.lost and own.willpower) and h("p.pk-muted", "Between challenges, you can refresh lost traits."),
    )


def brief_sheet(name: str, own: Sheet, buttons: Taps) -> Html:
    """A player's own counts, in one line."""
    counts = (f"{category.title()} {own.count(category)}" for category in CATEGORIES)
    line = h("p.pk-muted", h("b", name), ": ", " · ".join((*counts, f"Willpower {own.willpower}")))
    return h("div.jk-line", line, (_refresh(category, buttons) for category in CATEGORIES))


def _refresh(category: Category, buttons: Taps) -> Html | None:
    return buttons.move(f"Refresh {category.title()} for 1 Willpower", Refresh(category), "quiet", dim=False)


def times(trait: str, count: int) -> str:
    return f"{trait} ×{count}" if count > 1 else trait


def _row(label: str, things: list[Html], *after: object) -> Html:
    return h("div.jk-line", h("p.pk-label", label), h("div.jk-traits", things or h("span.pk-muted", "None")), after)


def _dots(left: int, most: int) -> Html:
    drawn = "●" * left + "○" * (most - left) if most <= 10 else f"{left}/{most}"
    return h("span.jk-dots", drawn, role="img", aria_label=f"{left} of {most} left")
