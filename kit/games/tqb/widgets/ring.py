"""Draws the seats round the table, with their pools and the dice that have just moved."""

from kit.core import in_dice
from kit.core.game import overrides
from kit.core.html import Html, h, join
from kit.core.pieces import die, ring, tray
from kit.games.tqb.rules import words
from kit.games.tqb.rules.game import Game, must_be_played
from kit.games.tqb.rules.state import LOSES, WINS, State
from kit.table import Entry
from kit.ui import Moment

_VERDICTS = {words.REWARDING: ("gives", "good"), words.PUNISHING: ("takes", "bad")}
MOST_DRAWN = 30
"""Dice drawn in a pool. The number beside them is always whole."""
MOST_ON_FELT = 120
"""Letters of an action in the middle of the table. A longer one goes below it."""


def _doing(view: State, key: str) -> str:
    if key == view.actor:
        return "to act" if view.phase == "announce" else "acting"
    if key in view.deciding[:2]:
        return "deciding" if key == view.deciding[0] else "next"
    if key in view.verdicts and view.phase != "announce":
        given = view.verdicts[key]
        return f"gave {given}" if given > 0 else f"took {-given}" if given else "passed"
    return ""


def _seat(view: State, key: str, before: dict[str, int], source: str, move: int) -> Html:
    held = view.pools[key]
    drawn = min(held, MOST_DRAWN)
    arrived = min(drawn, max(0, held - before.get(key, held)))
    cubes = [h("i")] * (drawn - arrived)
    cubes += [h("i.pk-new", data_key=f"die {move} {at} {key}", data_from=source) for at in range(arrived)]
    deciding, doing = key in view.deciding[:1], _doing(view, key)
    return h(
        "div.pk-seat",
        h("b", view.name(key), " · GM" if key == view.gm else ""),
        " ",  # Keeps the name from the number where there is no stylesheet.
        h("span.pk-cubes", cubes, aria_hidden=True),
        h("span.pk-muted.pk-holding", h("span.pk-pool", in_dice(held)), " ", h("span", doing)),
        key == (view.deciding[0] if view.deciding else view.actor) and h("span.pk-prompt", data_key="prompt"),
        cls="pk-warn" if deciding else key == view.actor and "pk-good",
        data_key=f"seat {key}",
    )


def _tones(game: Game) -> dict[int, str]:
    """The faces that matter, unless a house rule may read them otherwise."""
    return {} if overrides(game, Game, "outcome") or must_be_played(game) else {WINS: "good", LOSES: "bad"}


def table_top(game: Game, view: State, before: dict[str, int], move: int, own: int | None = None) -> Html:
    """`before` holds the pools as they were a move ago: dice fly from the pool that shrank."""
    givers = [key for key, held in view.pools.items() if held < before.get(key, held)]
    source = f"seat {givers[0]}" if givers else "pot"
    quoted = view.action and view.phase != "announce" and h("q", view.action)
    long = len(view.action) > MOST_ON_FELT
    seats = ring(
        [_seat(view, key, before, source, move) for key in view.keys],
        not long and quoted,
        h("div.tq-faces", (h("p", die(face, tone=tone), words.FACES[face]) for face, tone in _tones(game).items())),
        h("span.pk-muted", "↻ ", h("span.tq-wide", "clockwise, "), in_dice(view.total), data_key="pot"),
        own=own,
    )
    below = h("p.tq-action.tq-long", quoted, tabindex=0) if long else h("p.tq-action", quoted)
    return join(seats, quoted and below)


def last_roll(game: Game, view: State) -> Html | None:
    if view.result is None:
        return None
    tones, actor = _tones(game), view.actor if view.phase == "share" else view.acted
    dice = [die(face, tone=tones.get(face, ""), key=f"{at} {face}") for at, face in enumerate(view.faces)]
    told = actor in view.keys and h("p", words.invitation(view.result, view.name(actor), view.name(view.gm)))
    return h("div", tray(dice, h("h3", words.RESULTS[view.result]), told), cls=f"tq-{view.result}")


def moment(entry: Entry) -> Moment | None:
    if isinstance(entry.outcome, str) and entry.outcome in words.RESULTS:
        tone = {"victory": "good", "guided": ""}.get(entry.outcome, "bad")
        return Moment("roll" if entry.dice else "fumble", words.RESULTS[entry.outcome], tone)
    # From the line, which tells what happened. The move's fields hold only what was asked for.
    for line in entry.lines:
        if line.rule in _VERDICTS:
            verb, tone = _VERDICTS[line.rule]
            return Moment("give", f"{entry.name} {verb} {words.dice_moved(line)}", tone)
    return Moment("give", "The dice are shared") if entry.kind == "Share" else None


def motifs(view: State) -> Html | None:
    """The actor's motifs and the game's: what a reward is judged by."""
    rows = [(view.name(view.actor), view.motifs[view.actor]), ("The game", view.game_motifs)]
    shown = [h("p", h("b", f"{whose}’s motifs: "), text) for whose, text in rows if text]
    return h("div.pk-motifs", shown) if shown else None
