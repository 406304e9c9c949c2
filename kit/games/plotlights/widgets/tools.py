"""The card board's folded forms: initiative, a secret call, the GM's rights over the cards, and picking a suit."""

from collections.abc import Callable, Sequence

from kit.core import BadInput, counted, listed
from kit.core.html import h
from kit.games.plotlights import Amend, Call, ChangeOrder, Collect, EndCombat, Redeal, Resume, StartCombat, Suspend
from kit.games.plotlights.rules.dealing import STATUSES
from kit.games.plotlights.rules.deck import PICKS
from kit.games.plotlights.rules.state import FOES, State
from kit.games.plotlights.rules.turns import likeliest
from kit.games.plotlights.widgets.roll_form import ROLLS, as_target, secret_field
from kit.ui import Board, Column, Form, MoveButton, Panel, Row, Select, reset
from kit.ui.board import chip
from kit.ui.drafts import remember

PICK_OPTIONS = tuple((name.capitalize(), pick) for pick, name in PICKS.items())


class Initiative(Column):
    """Tap the names from first to last. Those left untapped follow as they were."""

    def __init__(self, panel: Panel, on_done: Callable[[], object]) -> None:
        self._panel, self._on_done = panel, on_done
        self._tapped: list[str] = []
        self._usual: Sequence[str] = ()
        self.names = Board(on_pick=panel.guard(self._tap))
        self.start = MoveButton(
            panel,
            "Start combat",
            lambda: StartCombat(self._order()),
            "primary",
            by_gm=True,
            then=self._clear,
            warn=self._rolls_dropped,
        )
        self.change = MoveButton(
            panel, "Change the order", lambda: ChangeOrder(self._order()), by_gm=True, then=self._clear
        )
        self.end = MoveButton(panel, "End combat", EndCombat, by_gm=True, then=self._clear, warn=self._combat_lost)
        remember(panel, "initiative", lambda: self._tapped or None, self._tap_again)
        super().__init__(self.names, Row(self.start, self.change, self.end))

    def _order(self) -> tuple[str, ...]:
        tapped = [key for key in self._tapped if key in (*self._usual, FOES)]
        return (*tapped, *(key for key in self._usual if key not in tapped))

    def _tap(self, key: str) -> None:
        self._tapped = [each for each in self._tapped if each != key] + ([key] if key not in self._tapped else [])
        self._panel.refresh()

    def _tap_again(self, keys: object) -> None:
        if isinstance(keys, list):
            self._tapped = sorted((key for key in (*self._panel.seat.view.ring, FOES) if key in keys), key=keys.index)
            self._panel.refresh()

    def _rolls_dropped(self) -> str | None:
        view = self._panel.seat.view
        waiting = listed(map(view.name, view.rolls))
        return f"This calls off what {waiting} had yet to roll." if waiting else None

    def _combat_lost(self) -> str:
        lost = f"This ends the combat in round {self._panel.seat.view.round}, and forgets its initiative order."
        return f"{lost} {self._rolls_dropped() or ''}".strip()

    def _clear(self) -> None:
        self._tapped = []
        self._on_done()

    def draw(self, view: State) -> None:
        self._usual, label = view.order or view.ring, "Tap the names in initiative order"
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


class SecretCall(Column):
    """Calls a roll and sets its secret target in one move, so that no other target is announced first."""

    def __init__(self, panel: Panel, on_done: Callable[[], object]) -> None:
        self._panel, self._on_done = panel, on_done
        self._tapped: list[str] = []
        self.names = Board(on_pick=panel.guard(self._tap))
        self.roll_kind, self.target = Select("Kind of roll", ROLLS[:-1]), secret_field("Secret AC or DC")
        self.call = MoveButton(panel, "Call it secretly", self._call, "primary", by_gm=True, then=self._clear)
        remember(panel, "secret call", lambda: None if panel.screen.shared else self._tapped or None, self._tap_again)
        super().__init__(self.names, Form(self.roll_kind, self.target, self.call))

    def _call(self) -> Call:
        if not self._tapped:
            raise BadInput("Tap who rolls first.")
        if not (typed := self.target.value.strip()):
            raise BadInput("Type the secret target.")
        return Call(self._tapped[0], self.roll_kind.value, as_target(typed), others=(*self._tapped[1:],), secret=True)

    def _tap(self, key: str) -> None:
        self._tapped = [each for each in self._tapped if each != key] + ([key] if key not in self._tapped else [])
        self._panel.refresh()

    def _tap_again(self, keys: object) -> None:
        if isinstance(keys, list):
            self._tapped = [key for key in keys if isinstance(key, str)]
            self._panel.refresh()

    def _clear(self) -> None:
        self._tapped = []
        reset(self.roll_kind, self.target)
        self._on_done()

    def draw(self, view: State) -> None:
        self._tapped, label = [key for key in self._tapped if key in view.ring], "Tap all who roll"
        chips = (chip(view.name(key), key, key in self._tapped) for key in view.ring)
        self.names.draw(h("p.pk-label", label), h("div.pk-chips", chips, role="group", aria_label=label))
        self.roll_kind.prefill(likeliest(view, next(iter(self._tapped), "")))


class Economy(Column):
    """Collect, redeal, suspend and amend."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.collect = MoveButton(panel, "Collect the cards", Collect, by_gm=True, warn=self._hands_lost)
        self.redeal = MoveButton(panel, "Redeal", Redeal, by_gm=True, warn=self._hands_lost)
        self.suspend = MoveButton(panel, "Suspend the cards", Suspend, by_gm=True)
        self.resume = MoveButton(panel, "Resume the cards", Resume, by_gm=True)
        self.card, self.holder, self.status = Select("Card"), Select("In front of"), Select("Lying", STATUSES)
        self.amend = MoveButton(
            panel,
            "Amend",
            lambda: Amend(self.card.value, self.holder.value, self.status.value),
            by_gm=True,
            then=lambda: reset(self),
        )
        amending = Form(self.card, self.holder, self.status, self.amend)
        super().__init__(Row(self.collect, self.redeal, self.suspend, self.resume), amending)

    def _hands_lost(self) -> str | None:
        cards = self._panel.seat.view.cards
        moved = sum(card.holder not in ("", card.owner) or card.status != "ready" for card in cards)
        return f"This forgets who has passed or used what: {counted(moved, 'card')} in all." if moved else None

    def draw(self, view: State) -> None:
        self.collect.offer(when=not view.collected)
        self.suspend.offer(when=not view.suspended)
        self.resume.offer(when=view.suspended)
        self.card.offer(sorted(card.face for card in view.cards))
        self.holder.offer((view.name(key), key) for key in view.ring)
