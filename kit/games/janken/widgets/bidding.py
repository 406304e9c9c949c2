"""The fields that go with a bid: whom to challenge and for what, bonus traits, and naming a flaw."""

from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from kit.core import BadInput
from kit.core.html import Html, h, join
from kit.files.cells import folded
from kit.games.janken.rules.moves import Bid, Challenge, NameFlaw
from kit.games.janken.rules.sheets import CATEGORIES
from kit.games.janken.rules.state import State
from kit.games.janken.widgets.curtain import MOST_NAMES
from kit.games.janken.widgets.device import Unsent
from kit.games.janken.widgets.prompts import TRAIT_BUTTON, ask, trait_buttons
from kit.ui import Panel
from kit.ui.moves import MoveAction

FirstBid = TypeVar("FirstBid", Challenge, Bid)
OPPONENT, STAKES, CATEGORY = "Challenge", "What is at stake?", "With traits that are"
CATEGORY_OPTIONS = [(category.title(), category) for category in CATEGORIES]
MOST_CHIPS = 6
"""More opponents than this are a drop-down list."""


class Bidding:
    """The fields of one drawing. It asks for all of them, so that a draft outlasts being challenged, and the panel
    shows those that are needed now: `challenge_form`, `bonus_form` and `flaw_form`."""

    def __init__(self, panel: Panel, view: State, unsent: Unsent) -> None:
        self._panel, self._view, self._unsent, holder = panel, view, unsent, unsent.holder
        self._busy = {key for contest in view.under_way for key in contest.sides}

        self._find = panel.text("Find someone", hint="Type part of a name", about=holder)
        is_large = len(view.seats) > MOST_NAMES
        options = self._opponents(folded(self._find.value) if is_large else "") if holder else []
        chips = [key for _, key in options[1:]] if len(options[1:]) <= MOST_CHIPS else []
        # Under the chips the list still holds the choice, and keeps it over a reload.
        listed = panel.select(OPPONENT, options, about=(holder, self._find.value), cls="jk-as-chips" if chips else "")
        self._opponent = unsent.track(listed)
        self._stakes = unsent.track(panel.text(STAKES, hint="Type it, or just say it aloud", about=holder))
        self._category = panel.choice(CATEGORY, CATEGORY_OPTIONS)
        self.challenge_form = panel.column(
            panel.row(is_large and self._find, self._opponent, cls="jk-whom"),
            panel.board("opponents", bool(chips) and self._chips(chips)),
            not panel.bare and panel.row(self._stakes),
            self._category,
            cls="jk-composing",
        )

        self._bonus = panel.number("Bonus traits", about=holder)
        self._reason = panel.text("From what?", hint="A knife", about=holder)
        self.bonus_form = panel.row(self._bonus, self._reason)

        flaw = panel.text("Name a negative trait", hint="Clumsy", about=holder)
        self.flaw_form = panel.column(
            panel.form_row(flaw, panel.move_button("Name it", NameFlaw, flaw, dim=False)),
            panel.board("risk", h("p.pk-muted", "If your opponent has it, they bid one more trait. If not, you do.")),
            cls="pk-tight jk-flaw",
        )
        # On a shared screen a reload must put nothing of the last holder's in front of the next.
        for field in (self._find, self._opponent, self._stakes, self._bonus, self._reason, flaw):
            field.forgotten_at_reload = panel.screen.shared

    def _opponents(self, wanted: str) -> list[tuple[str, str]]:
        others = [
            (f"{seat.name} (in a challenge)" if seat.key in self._busy else seat.name, seat.key)
            for seat in self._view.seats
            if seat.key != self._unsent.holder and (not wanted or wanted in folded(seat.name))
        ]
        # Even the only opponent must be picked, or one stray tap would start a challenge.
        nobody = f"{len(others) or 'No'} names match" if wanted and len(others) != 1 else "Choose someone"
        return [(nobody, ""), *others]

    def _chips(self, keys: list[str]) -> Html:
        def chip(key: str) -> Html:
            name, on = self._view.name(key), key == self._opponent.value
            pick = self._panel.taps.tap(name, partial(self._opponent.enter, key), key)
            busy = key in self._busy and h("span.pk-unseen", " (in a challenge)")
            return h(
                "button.pk-chip", name, busy, type="button", cls=busy and "jk-busy", data_pick=pick, aria_pressed=on
            )

        return h("div.pk-chips", h("span.pk-label", OPPONENT), map(chip, keys), role="group", aria_label=OPPONENT)

    def challenge_prompt(self, player: str) -> Html:
        """The player's traits. A tap on one makes the challenge."""
        panel, opponent, category = self._panel, self._opponent.value, self._category.value

        def completed(move: Challenge) -> Challenge:
            if not opponent:
                raise BadInput("Choose whom to challenge first.")
            return self._with_bonus(replace(move, opponent=opponent, action=self._stakes.value))

        def sent() -> None:
            self._unsent.drop(player, (OPPONENT, STAKES))
            panel.clear(self._find, self._opponent, self._stakes, self._bonus, self._reason)

        def button(label: str, trait: str) -> Html | None:
            move = Challenge("", category, trait)
            if not (panel.game.private and opponent):
                return panel.taps.move(label, move, tag=TRAIT_BUTTON, fill=completed, then=sent)
            # Never dimmed: that would show, without a tap, whenever the one chosen is in a challenge.
            action = MoveAction(panel, partial(completed, move), then=sent)
            pick = panel.taps.tap(label, partial(action.press, label), (move, player))
            return h(f"{TRAIT_BUTTON}.pk-move", label, type="button", data_pick=pick)

        name = opponent and self._view.name(opponent)
        return join(
            ask(f"Bid a trait to challenge {name}." if name else "Choose someone, then bid a trait."),
            trait_buttons(self._view.sheets[player].traits(category), category, button),
        )

    @property
    def first_bid(self) -> dict[str, Any]:
        """Keywords for the button of a defender's bid, which add the bonus traits to it."""
        return {"fill": self._with_bonus, "then": partial(self._panel.clear, self._bonus, self._reason)}

    def _with_bonus(self, move: FirstBid) -> FirstBid:
        if not self._panel.game.bonus_traits:
            return move
        return replace(move, bonus=self._bonus.value, reason=self._reason.value)
