"""The two sides of a fight, and its latest roll, as HTML."""

from collections.abc import Callable

from kit.core.html import Html, h
from kit.core.pieces import die, tray
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.state import Fight, State
from kit.games.quiver.widgets.drawing import meter, vitals
from kit.table import Entry

Tap = Callable[[str], str | None]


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


def sides(view: State, fight: Fight, game: Game, friend: Tap, foe: Tap, chosen: tuple[str | None, str | None]) -> Html:
    """`friend` and `foe` give the `data_pick` of a card that can be tapped. `chosen` is a seat and an adversary."""
    party = [
        card(
            view.called(key),
            _mark(view, fight, key),
            vitals(view.characters[key], game),
            friend(key),
            key == chosen[0],
            "qv-out" if key not in view.able else "qv-now" * (key == fight.turn),
        )
        for key in fight.party
    ]
    foes = [
        card(
            each.name,
            "Out" if not each.health else "Done" * each.acted,
            [meter("Health", each.health, each.full_health), h("span.pk-muted", f"d{each.die} · Armor {each.armor}")],
            foe(each.name) if each.health else None,
            each.name == chosen[1],
            "qv-foe" + " qv-out" * (not each.health),
        )
        for each in fight.adversaries
    ]
    phase = {"initiative": "Initiative", "players": "The party acts", "adversaries": "The adversaries act"}[fight.phase]
    return h(
        "div.pk-felt.qv-field",
        h("p.qv-round", phase if fight.phase == "initiative" else f"Round {fight.round} · {phase}"),
        h("div.qv-side", party, role="group", aria_label="The party"),
        h("div.qv-side", foes, role="group", aria_label="The adversaries"),
    )


def latest_roll(entries: list[Entry], game: Game) -> Html | None:
    """The dice of the newest move that rolled any, with what came of them."""
    entry = next((each for each in reversed(entries) if each.dice and not each.undone), None)
    if entry is None:
        return None
    roll, outcome = entry.dice[0], entry.outcome
    pool = outcome in ("success", "failure")

    def tone(face: int) -> str:
        return (
            "good" * (face in game.winning_faces())
            if pool
            else {"crit": "good", "retaliation": "bad"}.get(str(outcome), "")
        )

    dice = [die(face, roll.sides, tone=tone(face), key=f"{entry.number}.{at}") for at, face in enumerate(roll.shown)]
    name = outcome.capitalize() if isinstance(outcome, str) else "Wound"
    return h("div", tray(dice, h("b", name), h("span.pk-muted", entry.text)), cls=not pool and "qv-blow")
