"""The card that every component sits in, and how it answers a tap that it must refuse."""

import inspect
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import ipywidgets
import traitlets

from kit.core import BadInput
from kit.core.checks import known_keywords
from kit.core.html import Html, h
from kit.table import SaveError, Seat, Table
from kit.table.faults import located
from kit.table.followers import LOCK
from kit.table.live import keep_up
from kit.ui.assets import OPENS_ON_A_CHART, STATIC, Scripted, supporting_widgets
from kit.ui.controls import Button
from kit.ui.drafts import Drafts, keep_all, reading
from kit.ui.environment import is_a_guests, is_published, is_served
from kit.ui.lifetime import discard, within
from kit.ui.saved_state import keep_private, overwrite_saved, save_as
from kit.ui.still import display_with_still, still_of, with_still

LATE_SECONDS = 3.0
"""A move that took longer than this to arrive was made offline, and is dropped."""


class Tap(NamedTuple):
    """What the browser was showing when a button was pressed."""

    seen: int
    late: bool


class _Gate(Scripted):
    """Reports each tap just ahead of the button's own message, and shows a notice beside what was tapped."""

    source = STATIC / "gate.js"
    seen = traitlets.Int(0).tag(sync=True)
    notice = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["pk-gate"])
        self.tap: Tap | None = None
        self.on_yes: Callable[[], None] | None = None
        self.on_msg(self._received)

    def _received(self, _widget: object, message: Any, _buffers: object) -> None:
        match message:
            case {"seen": int(seen), "time": float() | int() | None as sent}:
                self.tap = Tap(seen, sent is not None and time.monotonic() - sent > LATE_SECONDS)
            case {"yes": int(number)} if self.on_yes and number == self.notice.get("number"):
                self.on_yes()
            case {"no": int(number)} if number == self.notice.get("number"):
                self.on_yes, self.notice = None, {}


class Component(ipywidgets.VBox):
    """A styled card. A subclass calls `fill`, and passes every callback through `guard`.

    >>> card = Component()
    >>> card.fill(card.button("Hello", lambda: card.say("Hello to you.", "good")))

    Its keywords are those of any ipywidgets box, such as `layout`.
    """

    last_move: Any = traitlets.Any(None, help="The newest log entry that this component may see, or None.")
    chances: Any = traitlets.Any(None, help="The Odds now on show, or None.")

    styles: ClassVar[tuple[Path, ...]] = ()
    """Stylesheets of the component's own."""
    frame: ClassVar[str] = "pk-card"
    """The CSS class of its frame. Blank for none."""
    _is_handling = False

    def __init__(self, **traits: Any) -> None:
        unknown = (name for name in traits if name.startswith("_") or not self.has_trait(name))
        known_keywords(unknown, self._keywords() if traits else (), type(self).__name__)
        self._gate = _Gate()
        self._tap: Tap | None = None
        self._notices = 0
        self._followed: list[tuple[Table, Callable[[], object]]] = []
        self._own_layout = "layout" not in traits
        self._kept_drafts = Drafts(self)
        super().__init__(_dom_classes=f"pk {self.frame} mathjax_ignore tex2jax_ignore".split(), **traits)

    def _keep_private(self, source: Table | Seat, secrets: bool) -> None:
        """Keeps it out of a notebook's saved widget state, if it may show more than everyone at the table can see."""
        if not (is_served() or is_published()) and (secrets if isinstance(source, Table) else source.key is not None):
            keep_private(self)

    def fill(self, *children: Any) -> None:
        """Sets what the card holds."""
        self._kept_drafts.name(self._draft_place())
        self.children = (*children, self._gate, self._kept_drafts.bookmark, *supporting_widgets(*self.styles))

    def _draft_place(self) -> str:
        """What tells this component from the others on its page, and is the same after a reload."""
        return type(self).__name__

    def _never_shown(self) -> list[Any]:
        """Controls that are not yet in the page, and whose drafts a reload keeps all the same."""
        return []

    def _drafter(self) -> str | None:
        """The seat whose drafts these are."""
        return None

    def _resume_drafts(self, drafter: object) -> bool:
        """Turns to the seat whose drafts a reload has brought back, if that is right."""
        return True

    @property
    def message(self) -> str:
        """The notice now showing, if any."""
        return str(self._gate.notice.get("text", ""))

    def say(self, text: str, tone: str = "bad") -> None:
        """Shows one sentence beside whatever was last tapped, until the next tap. `tone` may be "good"."""
        self._notices += 1
        self._gate.on_yes = None
        self._gate.notice = {"text": text, "tone": tone, "number": self._notices} if text else {}

    def guard(self, handler: Callable[..., object]) -> Callable[..., None]:
        """Wraps a callback, so that a refusal becomes a notice and a fault is never silent."""

        def guarded(*args: Any) -> None:
            with LOCK:
                outer, was_handling, self._is_handling = self._tap, self._is_handling, True
                self._tap, self._gate.tap = self._gate.tap or outer, None
                try:
                    self.say("")
                    with reading(to_play=True):
                        handler(*args)
                except BadInput as refusal:
                    self.say(str(refusal))
                except Exception as error:
                    self._tell_fault(located(error))
                    raise
                finally:
                    self._tap, self._is_handling = outer, was_handling
                    keep_all()

        return guarded

    def _tell_fault(self, mistake: str) -> None:
        """`mistake` says where the user's own code failed. It is for the host, since an error may quote a secret."""
        if not mistake:
            self.say("Something went wrong in the kit. Moves in the log are safe: reload the page.")
        elif is_a_guests():
            self.say("This game's own code has a mistake, which the host has been shown. Moves in the log are safe.")
            if isinstance(table := getattr(self, "table", None), Table):
                with suppress(SaveError):
                    table.remember("mistake", f"{len(table.log)} {mistake}")
        else:
            self.say(f"There is a mistake in {mistake}. Moves in the log are safe.")

    def _question_was_put(self) -> None:
        """Runs when a question that needs a yes has been put."""

    def button(self, label: str, on_click: Callable[[], object], tone: str = "") -> Button:
        """A button whose callback is guarded."""
        return Button(label, self.guard(on_click), tone)

    def _follow(self, table: Table, method: Callable[[], object]) -> None:
        """Calls one of its methods at every change to the table, until it is closed."""
        self._followed.append((table, method))
        table.followers.add(method)
        keep_up(table)

    def _unfollow(self) -> None:
        while self._followed:
            table, method = self._followed.pop()
            table.followers.remove(method)

    def close(self) -> None:
        if self.comm is not None:
            self._unfollow()
            self._kept_drafts.close()
            discard(self._kept_drafts.bookmark)
            for child in self.children:
                discard(child)
            if self._own_layout:
                self.layout.close()
            overwrite_saved(self)
        super().close()

    def _still(self) -> Html:
        """It as plain HTML, holding only what anyone may see."""
        inside = still_of(self.children, odds="pk-no-odds" not in self._dom_classes)
        return h("div", inside, cls=" ".join(self._dom_classes))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        styles = dict.fromkeys(path for each in within(self) if isinstance(each, Component) for path in each.styles)
        bundle = with_still(super()._repr_mimebundle_(**options), self._still, *styles)
        if bundle and "pk-private" in self._dom_classes:
            save_as(self, bundle["text/html"])
        if is_served() and any(getattr(each, "plot_layout", None) for each in within(self, shown_only=True)):
            bundle[OPENS_ON_A_CHART] = {}
        return bundle

    def _ipython_display_(self) -> None:
        display_with_still(self._repr_mimebundle_())

    @classmethod
    def _keywords(cls) -> list[str]:
        """What its constructor takes, to suggest in place of a misspelt keyword."""
        own = [each for each in cls.__mro__ if issubclass(each, Component)]
        made = (inspect.signature(vars(each)["__init__"]).parameters for each in own if "__init__" in vars(each))
        named = [name for each in made for name, given in each.items() if not given.kind.name.startswith("VAR")]
        traits = [name for each in own for name in each.class_own_traits() if not name.startswith("_")]
        return [name for name in dict.fromkeys([*named, *traits, "layout"]) if name not in ("self", "start")]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def confirm(owner: Component, warn: Callable[[], str | None], label: str, action: Callable[[], object]) -> None:
    """From a guarded handler: runs `action` once the user agrees to the loss that `warn` names, or at once if none."""

    def ask(agreed: str | None) -> None:
        # The table may have moved on while the question stood, and more may now be lost.
        if not (loss := warn()) or loss == agreed:
            action()
            return
        with owner._gate.hold_sync():
            owner.say(loss, "warn")
            owner._gate.notice = owner._gate.notice | {"yes": f"Yes, {label[:1].lower()}{label[1:]}"}
        owner._gate.on_yes = owner.guard(lambda: ask(loss))
        owner._question_was_put()

    ask(None)


def agree(owner: Component) -> None:
    """As if the user had answered yes to the question now showing."""
    assert owner._gate.on_yes, "Nothing is being asked."
    owner._gate.on_yes()
