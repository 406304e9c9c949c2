"""The two sides of a fight, its latest roll, and the camp, as HTML."""

from collections.abc import Callable
from typing import Any

from kit.core import Odds, counted
from kit.core.html import Html, h
from kit.core.pieces import die, tray
from kit.games.quiver.chances.seated import swing
from kit.games.quiver.rules import Game, turns
from kit.games.quiver.rules.camp import rations
from kit.games.quiver.rules.moves import Attack, Strike
from kit.games.quiver.rules.state import Fight, Foe, State
from kit.games.quiver.widgets.drawing import conditions, meter, vitals
from kit.table import Entry
from kit.table.log import Log

Tap = Callable[[str], str | None]
MOVES = frozenset(kind.__name__ for kind in Game.move_types)
ENDINGS = {"won": "The party won the fight.", "lost": "The party lost the fight.", "ended": "The fight is over."}
_DONE = {
    "mend": "Mended Armor",
    "cook": "Cooked",
    "brew": "Brewed",
    "music": "Played music",
    "scout": "Scouted",
    "watch": "Keeps watch",
}


def _no_tap(_name: str) -> None:
    return None


def card(name: str, mark: str, inside: object, pick: str | None, chosen: bool, cls: str = "") -> Html:
    content = (
        h("span.qv-who", h("b", name), " ", mark and h("span.pk-badge", mark, cls="qv-now" in cls and "pk-warn")),
        " ",
        inside,
    )
    if pick:
        return h("button.qv-fighter", content, cls=cls, type="button", data_pick=pick, aria_pressed=chosen)
    return h("div.qv-fighter", content, cls=cls)


def _mark(view: State, fight: Fight, key: str) -> str:
    if view.characters[key].status != "up":
        return "Out"
    if key in fight.rolling:
        return "May push" if key in view.rolls and view.rolls[key].holds_up_fight else "To roll"
    if key == fight.turn:
        return "Acting"
    if key in fight.ready:
        return "Ready"
    return "Done" if fight.round > 1 else "Too slow" if fight.phase == "initiative" else "Waits"


def _ailing(count: int) -> Html | None:
    """Stands in for the conditions on a card that has no room to name them."""
    return h("span.qv-ailing", f"⚠{count}", role="img", aria_label=counted(count, "condition")) if count else None


def sides(
    view: State,
    fight: Fight,
    game: Game,
    friend: Tap = _no_tap,
    foe: Tap = _no_tap,
    chosen: tuple[str | None, str | None] = (None, None),
    for_gm: bool = False,
) -> Html:
    """`friend` and `foe` give the `data_pick` of a card that can be tapped. `chosen` is a seat and an adversary."""

    def health(each: Foe) -> Html | None:
        if for_gm or not view.health_hidden:
            return meter("Health", each.health, each.full_health)
        return h("span.qv-meter", "Health hidden ") if each.health else None

    opener = chosen[0] if chosen[0] and turns.has_turn(view, chosen[0]) else None
    party = [
        card(
            view.called(key),
            _mark(view, fight, key),
            [vitals(view.characters[key], game), _ailing(len(view.characters[key].conditions))],
            friend(key),
            key == chosen[0],
            "qv-out" if key not in view.able else ("qv-now" if key == (fight.turn or opener) else ""),
        )
        for key in fight.party
    ]
    foes = [
        card(
            each.name,
            "Out" if not each.health else ("Done" if each.acted else ""),
            [health(each), h("span.pk-muted", f"d{each.die} · Armor {each.armor}")],
            foe(each.name) if each.health else None,
            each.name == chosen[1],
            "qv-foe" + (" qv-out" if not each.health else ""),
        )
        for each in fight.adversaries
    ]
    phase = {"initiative": "Initiative", "players": "The party acts", "adversaries": "The adversaries act"}[fight.phase]
    return h(
        "div.pk-felt.qv-field.qv-sides",
        h("p.qv-round", phase if fight.phase == "initiative" else f"Round {fight.round} · {phase}"),
        h("div.qv-side", foes, role="group", aria_label="The adversaries"),
        h("div.qv-side", party, role="group", aria_label="The party"),
        # A large fight scrolls on a phone, and a keyboard must be able to do that.
        role="group",
        aria_label="The fight",
        tabindex=0,
    )


def next_attack(view: State, fight: Fight, game: Game) -> tuple[Odds[str, Any], str] | None:
    """For those who only watch, the odds of the attack that the first to move could make, and their caption."""
    move: Attack | Strike
    if attackers := turns.attackers(view):
        seat, move = view.gm, Strike(attackers[0].name, turns.targets(view)[0])
        who = f"{move.adversary} attacks {view.called(move.who)}"
    elif ready := [key for key in fight.ready if not game.check(view, key, Attack())]:
        seat, move = ready[0], Attack(fight.standing[0].name)
        who = f"{view.called(seat)} attacks {move.adversary}"
    else:
        return None
    coming = swing(game, view, seat, move)
    return coming.odds, f"If {who} with a d{coming.die}:"


def camp_or_road(view: State, tap: Tap = _no_tap, chosen: str | None = None) -> Html:
    """The party in camp or on the road. `tap` gives the `data_pick` of a seat's card."""
    camp, cards = view.camp, []
    for key in view.living:
        character = view.characters[key]
        marks = [_DONE.get(camp.activities.get(key, "")), key in camp.rested and "Rested"] if camp else []
        marks.append(character.status != "up" and "Unconscious: town within a day")
        badges = (*conditions(character), *(h("span.pk-badge.pk-good", mark) for mark in marks if mark))
        food = h("span.pk-muted", f"{counted(rations(character), 'Ration')} · Armor {character.armor}")
        cards.append(card(character.name, "", [food, h("span.qv-badges", badges)], tap(key), key == chosen))
    if not cards:
        return h("p.pk-note", "A camp needs characters. Make them on the character sheet.")
    where = "On the road" if not camp else f"In camp at {camp.place}" if camp.place else "In camp"
    return h("div.pk-felt.qv-field", h("p.qv-round", where), h("div.qv-side", cards), cls=camp and "qv-night")


def recent(log: Log, count: int) -> list[Entry]:
    """The last few of Quiver's own moves and undos, so that a note or a newcomer clears nobody's result."""
    number = log.newest("Quiver's own", _is_play)
    return list(filter(_is_play, log[max(0, number - 3 * count + 2) : number]))[-count:]


def _is_play(entry: Entry) -> bool:
    return entry.kind in MOVES or entry.undoes is not None


def latest_roll(entries: list[Entry], game: Game) -> Html | None:
    """The dice of the newest move that rolled any, with what came of them."""
    entry = next((each for each in reversed(entries) if each.dice and not each.undone), None)
    if entry is None:
        return None
    roll, outcome = entry.dice[0], entry.outcome
    pool = outcome in ("success", "failure")

    def tone(face: int) -> str:
        return (
            ("good" if face in game.winning_faces() else "")
            if pool
            else {"crit": "good", "retaliation": "bad"}.get(str(outcome), "")
        )

    dice = [die(face, roll.sides, tone=tone(face), key=f"{entry.number}.{at}") for at, face in enumerate(roll.shown)]
    name = outcome.capitalize() if isinstance(outcome, str) else "Wound"
    return h("div", tray(dice, h("b", name), h("span.pk-muted", entry.text)), cls="qv-blow")
