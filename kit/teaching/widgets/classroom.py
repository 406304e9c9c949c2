"""The classroom's component: the teacher's page, a pupil's, or the projector's."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from kit import core
from kit.core import BadInput, counted
from kit.core.dice import FaceDice
from kit.core.html import Html, h, join
from kit.core.pieces import grid
from kit.table import Entry, Seat
from kit.teaching.classroom import Game, Guess, Reveal, Roll, State, sample
from kit.teaching.questions import Question
from kit.teaching.questions.model import Answer, Trial
from kit.teaching.widgets import drawing
from kit.teaching.widgets.prediction import LOCK_IN, Guesser
from kit.teaching.widgets.waiting import STYLES
from kit.ui import Board, MoveButton, Panel, Roller, Split, is_shown, show
from kit.ui.controls import set_class
from kit.ui.drafts import remember
from kit.ui.moments import Moment

if TYPE_CHECKING:
    from kit.teaching.widgets.desk import Desk

ROLLS = {"Roll 10": 10, "Roll 100": 100}
PUPILS_CUES = {"guessing": "Guess now", "rolling": "Roll now"}
TEACHERS_CUES = {"guessing": "All have guessed", "rolling": "All have rolled"}


class _Again(FaceDice):
    """Dice that land as they did before."""

    def __init__(self, rolls: Iterable[core.Roll]) -> None:
        super().__init__()
        self.left = deque(rolls)

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        return self.left.popleft().shown


class _Kept(Board):
    """A board that is not even worked out again until what it depends on changes.

    Every pupil's page redraws at every classmate's move, and few of those change much.
    """

    _drawn_from: object = None

    def keep(self, depends_on: tuple[object, ...], content: Callable[[], object]) -> None:
        if depends_on != self._drawn_from:
            self.draw(content())
            self._drawn_from = depends_on


class _Asking:
    """One asking of a question, with all that stays the same from move to move."""

    def __init__(self, view: State) -> None:
        self.of = self.identity(view)
        self.question = view.question
        self.label = f"Question {view.number} · {view.lesson}"

    @staticmethod
    def identity(view: State) -> object:
        return view.number, view.key, view.asked

    @cached_property
    def solution(self) -> tuple[list[Fraction], Html]:
        """The exact chances, and the working."""
        return self.question.chances, join(h("h3", "Why"), drawing.working(self.question))


def _real_dice(asked: Question) -> Html:
    order = ", then ".join(f"“{case.label}”" for case in asked.cases)
    return h("p.pk-muted", len(asked.cases) > 1 and f"Enter the dice for {order}. ", asked.by_hand)


def _locked_in(asked: Question, guess: Answer) -> Html:
    return h("p.pk-note.pk-good", "Locked in: ", h("b", asked.show(guess)), ". Now wait for the others.")


class Classroom(Panel):
    """A page on which a class guesses a chance, rolls to try it, and is then told the answer.

    >>> Classroom(Table(classroom.Game(), ["Ms Rao", "Ada", "Bo"]))
    <Classroom>

    Given a table it is the teacher's page, given a seat it is that pupil's, and given nothing it is a practice class.
    `value` is the key of the question that the teacher has picked.
    """

    game_type = Game
    title = "Classroom"
    sample = staticmethod(sample)
    styles = STYLES
    shows_log = False

    @staticmethod
    def cue_for(seat: Seat) -> str:
        if seat.key not in seat.table.waiting:
            return ""
        view = seat.view
        return (TEACHERS_CUES if seat.key == view.gm else PUPILS_CUES).get(view.phase, "") * bool(view.pupils)

    @staticmethod
    def moment_of(entry: Entry, game: Any) -> Moment | None:
        # A roll has none: a class makes hundreds, and a pupil's own tumbles on their page.
        if entry.kind != Reveal.__name__:
            return None
        if entry.outcome is None:  # An older save has the answer only in its sentence.
            return Moment("reveal", "The answer is out")
        return Moment("reveal", f"Answer: {entry.outcome}", detail="Now see why.")

    def build(self) -> Iterable[Any]:
        self.add_class("ls-class")
        self._asked: object = None
        self._offered: object = None
        self._asking: _Asking | None = None
        self._guessed, self._phase = False, ""
        self._tried: list[Trial] = []
        self.question, self.own, self.totals, self.guesses, self.working = (_Kept() for _ in range(5))
        self.working.add_class("ls-why")
        self._charts = Split(self.totals, self.guesses, cls="ls-charts")
        self.guesser = Guesser(self.guard)
        guesser = self.guesser
        self.lock_in = MoveButton(self, LOCK_IN, lambda: Guess(guesser.chosen()), "primary", warn=guesser.doubt)
        if not self.screen.shared:
            remember(self, "guess", guesser.draft, self._resume)
        many = [MoveButton(self, label, partial(Roll, times), then=self._rolled) for label, times in ROLLS.items()]
        self.roller, self._by_hand = Roller(self, "Roll once", Roll, *many, tone="", then=self._rolled), Board()
        self.rolls = [self.roller.roll, *many]
        self.roller.real.on_click(lambda _: self.refresh())
        self.desk: Desk | None = None
        if self.is_gm:
            from kit.teaching.widgets import desk

            self.desk = desk.Desk(self)
        steps, tools = ([self.desk.steps], [self.desk]) if self.desk else ([], [])
        moves = [guesser, self.lock_in, *steps, self.roller, self._by_hand]
        return [self.question, *moves, self.own, self._charts, self.working, *tools]

    def read_value(self) -> str | None:
        return self.desk.pick.value if self.desk else None

    def write_value(self, value: Any) -> None:
        if self.desk and value is not None:
            self.desk.pick.enter(self.desk.find(value).key)

    def next_seat(self) -> str | None:
        # On one screen, whoever has rolled keeps their dice in sight until someone else is picked.
        return self.playing if self.playing in self.seat.view.tallies else super().next_seat()

    def status(self, view: State) -> str:
        pupils = view.pupils
        if view.phase == "choosing":
            return f"{counted(len(pupils), 'pupil')} here"
        if view.phase == "guessing":
            return f"{len(view.guesses)} of {len(pupils)} guessed"
        rolled = f"{len(view.tallies.keys() & pupils)} of {len(pupils)} rolled"
        return rolled if view.phase == "rolling" else f"The answer is out. {rolled}"

    def _present(self, view: State) -> _Asking | None:
        """The question being asked. None before the first, and where its notebook or its game is missing."""
        if self._asking is None or self._asking.of != _Asking.identity(view):
            try:
                self._asking = _Asking(view) if view.key else None
            except BadInput:
                self._asking = None
        return self._asking

    def moved(self) -> None:
        view = self.seat.view
        asked, guessed = (view.number, view.key, self.playing), self.playing in view.guesses
        if (asked, guessed) == (self._asked, self._guessed):
            return
        if asked == self._asked and not guessed and not self.is_gm:
            self.say("The teacher has taken your guess back, so guess again.", "warn")
        self._asked, self._guessed, self._tried = asked, guessed, []
        # Faces typed for one question, or one pupil, are not the next one's.
        self.roller.faces.reset()
        if asking := self._present(view):
            self.guesser.offer(asking.question, view.number)

    def _resume(self, draft: object) -> None:
        self.guesser.resume(draft)
        self.refresh()

    def _rolled(self) -> None:
        """Finds the last try of the roll just made, by playing its faces again."""
        entry, view = self.table.log[self._played - 1], self.seat.view
        if entry.seat == self.playing and entry.seat in view.tallies:
            asked, dice = view.question, _Again(entry.dice)
            while dice.left:
                self._tried = asked.try_once(dice)
        self.refresh()

    def draw(self, view: State) -> None:
        key, asking = self.playing, self._present(view)
        pupil = key is not None and key != view.gm
        guessing = bool(asking and view.phase == "guessing" and pupil and key not in view.guesses)
        rolling = bool(asking and view.phase in ("rolling", "revealed") and key is not None)
        typing = rolling and is_shown(self.roller.children[-1])
        # On a screen that a pupil shares with the teacher, the main button is the pupil's until they have rolled.
        to_roll = pupil and view.phase == "rolling" and not (self.is_gm and key in view.tallies)
        show(self.guesser, guessing)
        show(self.lock_in, guessing)
        if self._offered != (offered := (asking, key, rolling, typing)):
            self.roller.offer(when=rolling)
            self._by_hand.draw(asking and typing and _real_dice(asking.question))
            self._offered = offered
        set_class(self.rolls[0], "pk-primary", to_roll)
        if view.phase != self._phase:
            self._phase, self._tried = view.phase, []  # The answer takes the place of the dice.
        if asking:
            self._draw_question(view, asking, guessing)
        else:
            self._draw_welcome(view)
        if self.desk:
            self.desk.update(view, leads=not (guessing or typing or (rolling and to_roll)))

    def _draw_welcome(self, view: State) -> None:
        words, here = self._welcome(view), len(view.pupils) * (not view.key and self._faces_class)
        self.question.keep(
            (words, here), lambda: h("div.pk-felt.ls-welcome", h("p.ls-question", words), drawing.heads(here, here))
        )
        show(self._charts, False)
        for board in (self.own, self.totals, self.guesses, self.working):
            board.keep((), lambda: None)

    def _draw_question(self, view: State, asking: _Asking, guessing: bool) -> None:
        key, asked, shared = self.playing, asking.question, self.screen.shared
        started, revealed = view.phase != "guessing", view.phase == "revealed"
        # A shared screen may be the projector, so it never repeats a guess.
        guess = None if shared or key is None else view.guesses.get(key)
        name = view.name(key) if shared and key else ""
        now = (asking, view.phase, guess, name)
        self.question.keep(
            (*now, guessing),
            lambda: (
                h("p.pk-label", asking.label, guessing and name and [" · ", h("b", f"{name} guesses next")]),
                drawing.wording(asked, brief=started),
                revealed and drawing.answer(asked, guess),
            ),
        )
        mine, tried = view.tallies.get(key or ""), self._tried
        missed = started and not mine and not self._guessed and self.guesser.draft() is not None
        self.own.keep(
            (*now, mine, tried, missed),
            lambda: (
                missed and h("p.pk-note", "The guessing ended before your guess was locked in.", role="status"),
                not started and guess is not None and _locked_in(asked, guess),
                bool(tried and mine) and drawing.trials(asked, tried, self._played),
                mine
                and grid(
                    [
                        f"{f'Rolls by {name}' if name else 'Your rolls'}: {mine.tries:,}",
                        *(c.label for c in asked.cases),
                    ],
                    [[asked.counted, *mine.hits]],
                ),
            ),
        )
        # Worked out while the class rolls, so that a reveal has only to send it.
        chances, working = asking.solution if started else ([], None)
        exact = chances if revealed else []
        if started:
            total = view.total
            self.totals.keep(
                (asking, total, revealed),
                lambda: (h("h3", f"The class total: {asked.event}"), drawing.tally(asked, *total, exact)),
            )
        else:
            count = (len(view.guesses), len(view.pupils)) if self._faces_class else (0, 0)
            listing = self._faces_class and not guessing
            self.totals.keep(
                (asking, count, listing), lambda: (listing and drawing.choices(asked), drawing.heads(*count))
            )
        self.guesses.keep(
            (*now, view.shown),
            lambda: (
                started
                and (
                    h("h3", "The class guessed"),
                    drawing.guesses(asked, view.shown, exact),
                    not revealed and guess is not None and h("p", "Your guess: ", h("b", asked.show(guess))),
                )
            ),
        )
        self.working.keep((asking, revealed), lambda: revealed and working)
        show(self._charts, started or self._faces_class)

    @property
    def _faces_class(self) -> bool:
        """Whether this is the teacher's page or the projector, and not one of the many pupils' phones."""
        return self.desk is not None or self.playing is None

    def _welcome(self, view: State) -> str:
        if view.key:
            try:
                _ = view.question
            except BadInput as missing:
                return str(missing)
        if self.practice:
            return "Try a question here, taking each pupil's turn yourself. For a real class, start your own table."
        if self.is_gm:
            return "Show the code under Menu, Invite. When everyone has joined, ask a question."
        return "The first question is on its way." if self.playing is None else "You are in. Wait for the question."
