"""What makes a player look up: a cue for their own move, and a moment for anyone's."""

from kit.core import counted
from kit.games.plotlights.rules.deck import DECK
from kit.games.plotlights.rules.game import Game
from kit.games.plotlights.rules.state import FOES, Card, State
from kit.games.plotlights.rules.turns import could_give, yet_to_answer
from kit.games.plotlights.rules.words import KINDS, plus
from kit.games.plotlights.widgets.table_top import VERDICTS, playing_card
from kit.table import Entry
from kit.ui.moments import Moment


def _askers(game: Game, view: State, key: str | None) -> list[str]:
    return [to for to in view.rolls if key in yet_to_answer(game, view, to)]


def cue(game: Game, view: State, key: str | None) -> str:
    if askers := _askers(game, view, key):
        return f"{view.name(askers[0])} asks you"
    if roll := view.rolls.get(key or ""):
        if roll.terms.roll == "confirm":
            return "Roll to confirm"
        return "Your turn" if roll.on_turn else f"Make {KINDS[roll.terms.roll]}"
    # Outside combat the table rests with the GM, who has nothing to be reminded of.
    if view.turn and key in game.waiting(view):
        return "End your turn" if key == view.turn else "The foes act" if view.turn == FOES else "Move play on"
    return next((f"Help {view.name(to)}?" for to in view.rolls if key in could_give(game, view, to)), "")


def interrupts(game: Game, view: State, key: str | None) -> bool:
    """Only what holds up someone else's turn."""
    roll = view.rolls.get(key or "")
    return bool(_askers(game, view, key) or (roll and not roll.on_turn))


def moment(entry: Entry, game: Game) -> Moment | None:
    cards = entry.fields.get("cards", 0)
    # The GM's own log names a secret target, and a moment can be read from across the table.
    told = [line.text for line in entry.lines if line.to is None]
    if not told:
        return None
    if entry.kind == "Roll":
        verb, tone = VERDICTS.get(str(entry.outcome), ("rolls", ""))
        # Cards are told of before the d20.
        detail = told[min(bool(cards), len(told) - 1)]
        return Moment("fumble" if entry.outcome == "fumble" else "roll", f"{entry.name} {verb}", tone, detail=detail)
    if entry.kind == "Spend" and cards:
        return Moment("roll", f"{entry.name} adds {plus(game.bonus(cards))}", detail=told[0])
    if entry.kind == "Give":
        count, faces = (cards, ()) if isinstance(cards, int) else (len(cards), cards)
        picture = [playing_card(Card(face, "", "")) for face in faces if face in DECK]
        return Moment("give", f"{entry.name} gives {counted(count, 'card')}", picture=picture, detail=told[0])
    return None
