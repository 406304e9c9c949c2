"""The GM's forms: setting a static challenge, mending sheets, and seating characters."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace

from kit.core import BadInput, counted, listed
from kit.core.html import h
from kit.core.words import quoted
from kit.files import file_name
from kit.games.janken.examples import COMPUTER
from kit.games.janken.files.spreadsheet import sheets_csv
from kit.games.janken.rules.moves import Amend, CallOff, NewSession, StaticChallenge, WriteSheet
from kit.games.janken.rules.sheets import CATEGORIES, Character
from kit.games.janken.rules.state import State
from kit.games.janken.widgets.bidding import CATEGORY_OPTIONS
from kit.games.janken.widgets.device import Device
from kit.games.janken.widgets.editor import cast_importer, replacing
from kit.table import Join, Note
from kit.ui import Panel

STATIC, TOOLS, CALL_OFF = "Set a static challenge", "GM tools", "Challenge to call off"


def static_form(panel: Panel, device: Device, view: State) -> Iterator[Any]:
    people = [(seat.name, seat.key) for seat in view.seats if not seat.is_computer]
    tested = panel.select("Who is tested", [("Choose someone", ""), *people])
    category = panel.select("On traits", CATEGORY_OPTIONS)
    difficulty = panel.number("Difficulty", 5)
    task = panel.text("To do what?", hint="Pick the lock")

    def challenge() -> StaticChallenge:
        if not tested.value:
            raise BadInput("Choose who is tested first.")
        return StaticChallenge(tested.value, category.value, difficulty.value, task.value)

    def close() -> None:
        key = tested.value
        panel.clear(tested, task)
        if panel.screen.shared:  # Others can see it, and the difficulty is secret.
            panel.clear(difficulty)
        panel.control(STATIC).is_open = False
        if panel.screen.shared and key in device.people(view):
            device.pass_to(key)
        panel.say(f"The challenge is set, and {view.name(key)} is called to bid.", "good")

    send = panel.move_button("Set the challenge", challenge, by_gm=True, dim=False, then=close)
    yield panel.form_row(tested, category, difficulty, task, send)
    about = "The difficulty counts as an opponent's traits, and is secret until a tie or an overbid."
    yield panel.board("about", h("p.pk-muted", about))


def tools(panel: Panel, view: State, holder: str | None, overseen: State) -> Iterator[Any]:
    """The holder's sheet is amended from their `view`. The challenges to call off are those in `overseen`."""
    button = partial(panel.move_button, by_gm=True, dim=False)
    amendments = _amendments(view, holder) if holder and not view.contest(holder) else []
    change = panel.select("Amend this sheet", amendments)

    def amendment() -> Amend:
        if not isinstance(change.value, Amend):
            raise BadInput("Open the sheet that you want to amend first.")
        return change.value

    if amendments:
        yield panel.form_row(change, button("Amend", amendment, change))
    else:
        yield panel.board("hint", h("p.pk-muted", "To amend a sheet, open that seat between challenges."))

    going = [(" and ".join(map(view.name, contest.sides)), contest.challenger) for contest in overseen.under_way]
    challenge = panel.select(CALL_OFF, going)

    def loss() -> str:
        return f"The challenge between {challenge.label} will end with no result. What was spent stays spent."

    if going:
        yield panel.form_row(challenge, button("Call off", CallOff, challenge, warn=loss))

    name = file_name(panel.table.title, "sheets", suffix=".csv")
    yield (
        button("New session: restore every sheet", NewSession, warn=partial(_lost_with_the_session, panel)),
        button("Add a computer opponent", partial(_new_computer, panel)),
        panel.download("Every sheet as CSV", name, partial(every_sheet, panel)),
    )
    yield panel.board("heading", h("h3", "Seat characters from a file"))
    seat, warn = partial(_seat, panel), partial(_lost_by_seating, panel)
    yield cast_importer(panel, "characters", "Seat those picked", seat, warn, many=True)


def _amendments(view: State, key: str) -> list[tuple[str, Amend]]:
    sheet = view.sheets[key]
    options = []
    for strike, verb in ((False, "Give back"), (True, "Strike out")):
        for category in CATEGORIES:
            traits = dict.fromkeys(sheet.traits(category) if strike else sheet.lost.get(category, ()))
            options += [(f"{verb} {each} ({category.title()})", Amend(key, category, each, strike)) for each in traits]
        abilities = sheet.abilities if strike else sheet.used
        options += [(f"{verb} a level of {each}", Amend(key, "ability", each, strike)) for each in abilities]
        if sheet.willpower if strike else sheet.willpower_spent:
            options.append((f"{verb} one Willpower", Amend(key, "willpower", strike=strike)))
    return options


def _lost_with_the_session(panel: Panel) -> str:
    view = panel.screen.owner.view
    ends = f", and calls off {counted(len(view.under_way), 'challenge')}" if view.under_way else ""
    if panel.screen.shared and (panel.game.private or view.uncounted):  # A player may be looking.
        ends = ", and calls off any challenge under way"
    return f"This wipes every sheet's record of lost traits and spent Abilities and Willpower{ends}."


def _new_computer(panel: Panel) -> Join:
    taken = {seat.name.casefold() for seat in panel.table.seats}
    names = (COMPUTER.name if number == 1 else f"{COMPUTER.name} {number}" for number in count(1))
    return Join(replace(COMPUTER, name=next(name for name in names if name.casefold() not in taken)))


def every_sheet(panel: Panel) -> str:
    """The note is refused to anyone but the GM, and tells the players that their sheets have been seen."""
    gm = panel.screen.owner
    gm.play(Note(f"{gm.name} downloads every sheet, and can see their secrets."))
    state = gm.table.state
    return sheets_csv((seat.name, state.sheets[seat.key]) for seat in state.seats if not seat.is_computer)


def _lost_by_seating(panel: Panel, cast: list[Character]) -> str | None:
    # Whether a seat still has the starter character is secret, so every sheet is asked about.
    names = {character.name.casefold() for character in cast}
    seated = listed(seat.name for seat in panel.table.seats if seat.name.casefold() in names)
    return replacing(seated) if seated else None


def _seat(panel: Panel, cast: list[Character]) -> None:
    table, gm = panel.table, panel.screen.owner
    if not all(character.name for character in cast):
        raise BadInput("A character needs a name to be seated: add a line such as Name: Mara.")
    ((name, times),) = Counter(character.name.casefold() for character in cast).most_common(1)
    if times > 1:
        twin = next(character.name for character in cast if character.name.casefold() == name)
        raise BadInput(f"{times} of those picked are called {quoted(twin)}: pick one.")
    seated = {seat.name.casefold(): seat.key for seat in table.seats}
    with table.together():
        for character in cast:
            key = seated.get(character.name.casefold())
            if key is None:
                gm.play(Join(character.name))
                key = table.seats[-1].key
            gm.play(WriteSheet(character, key))
    panel.say(f"Seated {counted(len(cast), 'character')}.", "good")
