"""What the cards would do to a roll, in sentences. Each is short enough for two lines of a phone."""

from collections.abc import Mapping
from fractions import Fraction

from kit.core import BadInput, Odds, TooLarge, counted, listed, neighbours, percent
from kit.core.dice import FirstDie, NoDice
from kit.core.html import Html, h
from kit.games.plotlights.chances import odds_at_table
from kit.games.plotlights.rules.game import Game, Withheld
from kit.games.plotlights.rules.moves import Give, Roll
from kit.games.plotlights.rules.state import State, Terms
from kit.games.plotlights.rules.words import in_cards, no_help, plus, rolls_by_face
from kit.ui.odds_bar import NO_ODDS, figure


def has_odds(game: Game, terms: Terms) -> bool:
    return game.show_odds and game.d20 == "kit" and terms.target is not None


def thrifty(game: Game, view: State, roller: str, terms: Terms) -> int:
    """The fewest cards that give a player their best chance."""
    allowed = game.spendable(view, roller, terms.roll)
    if not rolls_by_face(game):
        rolls = (Roll(cards, terms.roll, terms.target, terms.modifier, terms.edge) for cards in allowed)
        allowed = [roll.cards for roll in rolls if not game.check(view, roller, roll)]
    return max(allowed or [0], key=lambda cards: odds_at_table(game, view, roller, terms, cards)["success"])


def no_odds(refusal: BadInput) -> Html:
    """Why a figure is missing. The explorer's own refusal is worded for whoever wrote the rule."""
    return h("p.pk-odds.pk-muted", NO_ODDS if type(refusal) is TooLarge else refusal)


def warning(game: Game, view: State, roller: str, terms: Terms, cards: int) -> Html | None:
    """What a player should know before rolling, even at a table that hides the odds."""
    notes = []
    if not game.helps(terms.roll):
        notes.append(no_help(game))
    elif bound := game.bound(view, roller):
        notes.append(f"{view.name(roller)} must use {listed(bound)}.")
    if game.wasted(cards):
        notes.append(f"With {in_cards(cards)} the bonus is {plus(game.bonus(cards))}: one card is spent for nothing.")
    return h("p.pk-note", " ".join(notes), role="status") if notes else None


def _given(game: Game, view: State, giver: str, gift: Give) -> State:
    try:
        return game.play(view, giver, gift, NoDice()).state
    except FirstDie:
        raise Withheld("Under this house rule, the dice decide what a gift buys.") from None


def _with_gifts(game: Game, view: State, roller: str, terms: Terms, gifts: Mapping[str, Give]) -> Odds[str, Fraction]:
    """The roller's best chances once these gifts are made."""
    for giver, gift in gifts.items():
        view = _given(game, view, giver, gift)
    return odds_at_table(game, view, roller, terms, thrifty(game, view, roller, terms))


def gift_effect(game: Game, view: State, giver: str, gift: Give, terms: Terms) -> Html:
    """What a legal gift would buy its receiver."""
    count = gift.cards if isinstance(gift.cards, int) else len(gift.cards)
    cards, name = f"{counted(count, 'card')} from {view.name(giver)}", view.name(gift.to)
    if not has_odds(game, terms):
        views = (view, _given(game, view, giver, gift))
        had, has = (max(map(game.bonus, game.spendable(each, gift.to, terms.roll)), default=0) for each in views)
        change = f"stays at {plus(had)}" if has == had else f"goes from {plus(had)} to {plus(has)}"
        return h("p.pk-muted", f"The best bonus for {name} {change}, with {cards}.")
    now, after = (_with_gifts(game, view, gift.to, terms, gifts) for gifts in ({}, {giver: gift}))
    if after["success"] == now["success"]:
        return figure(f"It stays at {percent(now['success'])} for {name} at best, with {cards}.", after)
    way = "rises" if after["success"] > now["success"] else "falls"
    change = f"{percent(now['success'])} {way} to {percent(after['success'])}"
    return figure(f"{change} for {name} at best, with {cards}.", now, after)


def more_cards(game: Game, view: State, roller: str, terms: Terms, cards: int) -> list[Html]:
    """Whether fewer of the roller's cards would do, and whether more, their own or a neighbour's, would matter."""
    if not game.helps(terms.roll):
        return []
    advice, best = [], thrifty(game, view, roller, terms)
    now, most = (odds_at_table(game, view, roller, terms, count) for count in (cards, best))
    if best != cards:
        gives = "the same chance" if most["success"] == now["success"] else percent(most["success"])
        advice.append(figure(f"Using {in_cards(best)} gives {gives}.", most))
    gifts = {key: Give(roller) for key in neighbours(view.ring, roller) if not game.check(view, key, Give(roller))}
    alone = {key: _with_gifts(game, view, roller, terms, {key: gift}) for key, gift in gifts.items()}
    if helpers := [key for key, after in alone.items() if after["success"] > most["success"]]:
        # A house rule may make one neighbour's card worth more than the other's.
        after = max(alone.values(), key=lambda each: each["success"])
        names = listed((view.name(key) for key in helpers if alone[key]["success"] == after["success"]), "or")
        advice.append(figure(f"{percent(after['success'])} with one more card, from {names}.", after))
    elif gifts:
        both = _with_gifts(game, view, roller, terms, gifts)
        text = "One more card does not help"
        if both["success"] > most["success"]:
            text = f"{percent(both['success'])} with a card each from {listed(map(view.name, gifts))}, but not with one"
        advice.append(figure(f"{text}.", both))
    return advice
