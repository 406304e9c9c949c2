"""The cards on the table, and giving them by drag, tap or button."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kit.core import BadInput, IllegalMove, listed
from kit.core.html import Html, h
from kit.games.plotlights.rules.moves import Give, KeepCards
from kit.games.plotlights.rules.state import State, Terms
from kit.games.plotlights.rules.turns import yet_to_answer
from kit.games.plotlights.widgets import advice, table_top
from kit.games.plotlights.widgets.roll_form import RollForm
from kit.ui import Panel
from kit.ui.drafts import remember


def _holder(view: State, face: str) -> str:
    return next((card.holder for card in view.cards if card.face == face), "")


class Gifts:
    """A card board's left half. It lasts from one drawing to the next, to hold the cards that have been tapped."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._chosen: tuple[str, ...] = ()
        self._chosen_for: set[int] = set()
        """The numbers of the rolls that they could go to."""
        self.receivers: list[str] = []
        """Who can be given them now."""
        remember(panel, "gift", lambda: self._chosen or None, self._restore)

    def givers(self, view: State) -> list[str]:
        """The players whose cards this screen may move."""
        held = self._panel.screen.held
        return [key for key in view.ring if key == self._panel.playing or key in held]

    def draw(self, view: State, form: RollForm | None, terms: Terms | None) -> Iterator[Any]:
        """`terms` are those on screen in the `form`: a roll is judged by them even before the table is told."""
        panel, game = self._panel, self._panel.game
        helped = [to for to in view.rolls if not form or to != form.roller or game.helps(form.kind.value)]

        def takers_of(giver: str, faces: tuple[str, ...]) -> list[str]:
            return [to for to in helped if game.check(view, giver, Give(to, faces)) is None]

        takers = {
            card.face: found
            for giver in self.givers(view)
            for card in view.hand(giver)
            if (found := takers_of(giver, (card.face,)))
        }
        self._drop_stale_choice(view, takers)
        giver = _holder(view, self._chosen[0]) if self._chosen else ""
        self.receivers = takers_of(giver, self._chosen) if giver else []

        yield panel.board("table", self._table(view, form, takers), on_drop=self._dropped)
        yield panel.row(self._give_buttons(view, giver), cls="pk-buttons")
        on_screen = {form.roller: terms} if form and terms else {}
        yield panel.board("hint", self._hint(view, giver, takers, on_screen), cls="pl-hint")
        if refusals := list(self._give_nothing(view)):
            yield panel.board("keep", h("div.pk-chips", refusals))
        yield panel.board("initiative", table_top.initiative(view), table_top.card_key(), cls="pl-aside")

    def _table(self, view: State, form: RollForm | None, takers: dict[str, list[str]]) -> Html:
        panel, tap = self._panel, self._panel.taps.tap
        own = None if panel.screen.shared else panel.screen.owner.key
        cards = {face: (found, tap(face, partial(self._choose, face))) for face, found in takers.items()}
        seats = {to: tap("Give here", partial(self._give, self._chosen, to), to) for to in self.receivers}
        rolling = form and form.is_mine and form.is_shown
        in_use = panel.game.usable(view, form.roller)[: form.cards.value] if form and rolling else []
        return table_top.table_top(panel.game, view, own, cards, self._chosen, seats, [card.face for card in in_use])

    def _give_buttons(self, view: State, giver: str) -> Iterator[Any]:
        for at, to in enumerate(self.receivers):
            label, tone = f"Give {listed(self._chosen)} to {view.name(to)}", "" if at else "primary"
            yield self._panel.move_button(label, Give(to, self._chosen), tone=tone, dim=False, key="give", seat=giver)

    def _hint(
        self, view: State, giver: str, takers: dict[str, list[str]], on_screen: dict[str, Terms]
    ) -> Iterator[Html]:
        """Who can give; or what the tapped cards would buy; or why they cannot be given."""
        game = self._panel.game
        if takers and not giver:
            names = dict.fromkeys(view.name(_holder(view, face)) for face in takers)
            who = "You" if not self._panel.screen.shared else listed(names) if len(names) < 3 else "Neighbours"
            yield h("p.pk-note.pk-good", f"{who} can give: tap or drag a card.")
        if giver and not self.receivers:
            refusal = game.check(view, giver, Give(takers[self._chosen[0]][0], self._chosen))
            yield h("p.pk-note", refusal, role="status")
        for to in self.receivers:
            terms = on_screen.get(to, view.rolls[to].terms)
            try:
                yield advice.gift_effect(game, view, giver, Give(to, self._chosen), terms)
            except BadInput as missing:
                yield advice.no_odds(missing)

    def _give_nothing(self, view: State) -> Iterator[Html | None]:
        givers = self.givers(view)
        for to in view.rolls:
            for key in yet_to_answer(self._panel.game, view, to):
                if key in givers:
                    label = f"{view.name(key)}: give nothing" if len(givers) > 1 else "Give nothing"
                    yield self._panel.taps.move(f"{label} to {view.name(to)}", KeepCards(to), seat=key)

    def _drop_stale_choice(self, view: State, takers: dict[str, list[str]]) -> None:
        """Tapped cards last while they can all go to a roll that they were tapped for."""
        rolls = {view.rolls[to].number for face in self._chosen for to in takers.get(face, ())}
        self._chosen_for = self._chosen_for & rolls if self._chosen_for else rolls
        if self._chosen and not (self._chosen_for and takers.keys() >= set(self._chosen)):
            if not any(set(self._chosen) <= set(roll.given) for roll in view.rolls.values()):
                self._panel.say(f"{listed(self._chosen)} can no longer be given for that roll.", "warn")
            self._chosen, self._chosen_for = (), set()

    def _restore(self, faces: object) -> None:
        if isinstance(faces, list):
            self._chosen = tuple(card.face for card in self._panel.seat.view.cards if card.face in faces)
            self._panel.refresh()

    def _choose(self, face: str) -> None:
        view = self._panel.seat.view
        kept = [each for each in self._chosen if _holder(view, each) == _holder(view, face)]
        self._chosen = tuple(each for each in kept if each != face) if face in kept else (*kept, face)
        self._chosen_for = set()

    def _dropped(self, face: str, to: str) -> None:
        self._give(self._chosen if face in self._chosen else (face,), to)

    def _give(self, faces: tuple[str, ...], to: str) -> None:
        """On a shared screen a neighbour gives without taking the controls from whoever is about to roll."""
        view = self._panel.seat.view
        if (giver := _holder(view, faces[0])) not in self.givers(view):
            raise IllegalMove("Those cards are not yours.")
        if self._panel.play(Give(to, faces), seat=giver):
            self._chosen = ()
