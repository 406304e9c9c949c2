"""The card board's folded forms: initiative, the GM's rights over the cards, and picking a suit."""

from collections.abc import Callable

from kit.core import listed
from kit.core.html import h
from kit.games.plotlights.dealing import STATUSES
from kit.games.plotlights.deck import PICKS
from kit.games.plotlights.moves import Amend, ChangeOrder, Collect, EndCombat, Redeal, Resume, StartCombat, Suspend
from kit.games.plotlights.state import FOES, State
from kit.ui import Board, Column, Form, MoveButton, Panel, Row, Select
from kit.ui.board import chip

PICK_OPTIONS = tuple((name.capitalize(), pick) for pick, name in PICKS.items())


class Initiative(Column):
    """Tap the names from first to last. Those left untapped follow as they were."""

    def __init__(self, panel: Panel, on_done: Callable[[], object]) -> None:
        self._panel, self._on_done = panel, on_done
        self._tapped: list[str] = []
        self.names = Board(on_pick=panel.guard(self._tap))
        self.start = MoveButton(
            panel, "Start combat", lambda: StartCombat(self._order()), "primary", by_gm=True, then=self._clear
        )
        self.change = MoveButton(
            panel, "Change the order", lambda: ChangeOrder(self._order()), by_gm=True, then=self._clear
        )
        self.end = MoveButton(panel, "End combat", EndCombat, by_gm=True)
        super().__init__(self.names, Row(self.start, self.change, self.end))

    def _order(self) -> tuple[str, ...]:
        view = self._panel.seat.view
        tapped = [key for key in self._tapped if key in (*view.ring, FOES)]
        return (*tapped, *(key for key in view.order or view.ring if key not in tapped))

    def _tap(self, key: str) -> None:
        self._tapped = [each for each in self._tapped if each != key] + [key] * (key not in self._tapped)
        self._panel.refresh()

    def _clear(self) -> None:
        self._tapped = []
        self._on_done()
        self._panel.refresh()

    def draw(self, view: State) -> None:
        label = "Tap the names in initiative order"
        chips = (
            chip("The foes" if key == FOES else view.name(key), key, key in self._tapped) for key in (*view.ring, FOES)
        )
        self.names.draw(
            h("p.pk-label", label),
            h("div.pk-chips", chips, role="group", aria_label=label),
            h("p", f"Order: {listed(map(view.turn_name, self._order()))}.", role="status"),
        )
        self.start.offer(when=not view.order)
        self.change.offer(when=view.order)
        self.end.offer(when=view.order)


class Economy(Column):
    """Collect, redeal, suspend and amend."""

    def __init__(self, panel: Panel) -> None:
        self.collect = MoveButton(panel, "Collect the cards", Collect, by_gm=True)
        self.redeal = MoveButton(panel, "Redeal", Redeal, by_gm=True)
        self.suspend = MoveButton(panel, "Suspend the cards", Suspend, by_gm=True)
        self.resume = MoveButton(panel, "Resume the cards", Resume, by_gm=True)
        self.card, self.holder, self.status = Select("Card"), Select("In front of"), Select("Lying", STATUSES)
        self.amend = MoveButton(
            panel, "Amend", lambda: Amend(self.card.value, self.holder.value, self.status.value), by_gm=True
        )
        amending = Form(self.card, self.holder, self.status, self.amend)
        super().__init__(Row(self.collect, self.redeal, self.suspend, self.resume), amending)

    def draw(self, view: State) -> None:
        self.collect.offer(when=not view.collected)
        self.suspend.offer(when=not view.suspended)
        self.resume.offer(when=view.suspended)
        self.card.offer(sorted(card.face for card in view.cards))
        self.holder.offer((view.name(key), key) for key in view.ring)
