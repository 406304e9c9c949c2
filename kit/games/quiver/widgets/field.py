"""The two sides of a fight, and its latest blow, as HTML."""

from collections.abc import Callable

from kit.core.html import Html, h
from kit.games.quiver.chances import BLOW_TONES
from kit.games.quiver.rules import Game
from kit.games.quiver.state import Fight, State
from kit.games.quiver.widgets.drawing import meter, vitals
from kit.table import Entry
from kit.ui.pieces import die, tray

Tap = Callable[[str], str | None]


def _card(name: str, mark: str, inside: object, pick: str | None, chosen: bool, cls: str) -> Html:
    content = (
        h("span.qv-who", h("b", name), mark and h("span.pk-badge", mark, cls="qv-now" in cls and "pk-warn")),
        inside,
    )
    if pick:
        return h("button.qv-fighter", content, cls=cls, type="button", data_pick=pick, aria_pressed=chosen)
    return h("div.qv-fighter", content, cls=cls)


def _mark(view: State, fight: Fight, key: str) -> str:
    if view.characters[key].status != "up":
        return "Out"
    if key in fight.rolling:
        return "To roll"
    if key == fight.turn:
        return "Acting"
    if key in fight.ready:
        return "Ready"
    return "Done" if fight.round > 1 else "Too slow" if fight.phase == "initiative" else "Waits"


def sides(view: State, fight: Fight, game: Game, friend: Tap, foe: Tap, chosen: tuple[str | None, str | None]) -> Html:
    """`friend` and `foe` give the `data_pick` of a card that can be tapped. `chosen` is a seat and an adversary."""
    party = [
        _card(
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
        _card(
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


def latest_blow(entries: list[Entry]) -> Html | None:
    """The die of the newest attack or wound roll, unless a pool has been rolled since."""
    for entry in reversed(entries):
        if entry.dice and not entry.undone:
            if entry.outcome in ("success", "failure"):
                return None
            roll, blow = entry.dice[0], entry.outcome in BLOW_TONES
            tone = {"crit": "good", "retaliation": "bad"}.get(str(entry.outcome), "")
            face = die(roll.shown[0], roll.sides, tone=tone, key=f"move {entry.number}")
            told = " ".join(line.text for line in entry.lines)
            name = str(entry.outcome).capitalize() if blow else "Wound"
            return h("div.qv-blow", tray([face], h("b", name), h("span.pk-muted", told)))
    return None
