"""The classroom's component: the teacher's page, a pupil's, or the projector's."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from kit import core
from kit.core import BadInput, counted
from kit.core.dice import FaceDice
from kit.core.html import Html, h, join
from kit.core.pieces import grid
from kit.table import Entry, Seat
from kit.teaching.classroom import Game, Guess, Reveal, Roll, State, sample
from kit.teaching.classroom.rules import Tally
from kit.teaching.questions import Question
from kit.teaching.questions.model import Answer, Trial
from kit.teaching.widgets import drawing
from kit.teaching.widgets.guesser import CHANGED, LOCK_IN, Guesser
from kit.teaching.widgets.waiting import STYLES
from kit.ui import Board, Panel
from kit.ui.drafts import remember
from kit.ui.moments import Moment

ROLLS = {"Roll 10": 10, "Roll 100": 100}
PUPILS_CUES = {"guessing": "Guess now", "rolling": "Roll now"}
TEACHERS_CUES = {"guessing": "All have guessed", "rolling": "All have rolled"}


class _ReplayedDice(FaceDice):
    """Dice that land as they did before."""

    def __init__(self, rolls: Iterable[core.Roll]) -> None:
        super().__init__()
        self.left = deque(rolls)

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        return self.left.popleft().shown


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


def _own_rolls(asked: Question, rolled: Tally, name: str) -> Html:
    whose = f"Rolls by {name}" if name else "Your rolls"
    return grid([f"{whose}: {rolled.tries:,}", *(case.label for case in asked.cases)], [[asked.counted, *rolled.hits]])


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
        return (TEACHERS_CUES if seat.key == view.gm else PUPILS_CUES).get(view.phase, "") if view.pupils else ""

    @staticmethod
    def moment_of(entry: Entry, game: Any) -> Moment | None:
        # A roll has none: a class makes hundreds, and a pupil's own tumbles on their page.
        if entry.kind != Reveal.__name__:
            return None
        if entry.outcome is None:  # An older save has the answer only in its sentence.
            return Moment("reveal", "The answer is out")
        return Moment("reveal", f"Answer: {entry.outcome}", detail="Now see why.")

    def build(self) -> None:
        self.add_class("ls-class")
        self._memo = drawing.Memo()
        self._asking: _Asking | None = None
        self._turn: object = None
        self._guessed, self._phase = False, ""
        self._tried: list[Trial] = []
        self.guesser: Guesser | None = None
        if not self.screen.shared:
            remember(self, "guess", lambda: self.guesser and self.guesser.draft(), self._resume)
        self.desk = None
        if self.is_gm:
            from kit.teaching.widgets.desk import Desk

            self.desk = Desk(self)

    def read_value(self) -> str | None:
        return self.control("Question").value if self.desk else None

    def write_value(self, value: Any) -> None:
        if self.desk and value is not None:
            self.control("Question").enter(self.desk.find(value).key)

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
        turn, guessed = (view.number, view.key, self.playing), self.playing in view.guesses
        if turn == self._turn and self._guessed and not guessed and not self.is_gm:
            self.say("The teacher has taken your guess back, so guess again.", "warn")
        if (turn, view.phase) != (self._turn, self._phase):
            self._tried = []  # The answer takes the place of the dice.
        self._turn, self._guessed, self._phase = turn, guessed, view.phase

    def _resume(self, draft: object) -> None:
        if self.guesser is None:
            raise BadInput(CHANGED)
        self.guesser.resume(draft)

    def _rolled(self) -> None:
        """Finds the last try of the roll just made, by playing its faces again."""
        entry, view = self.table.log[self._played - 1], self.seat.view
        if entry.seat == self.playing and entry.seat in view.tallies:
            asked, dice = view.question, _ReplayedDice(entry.dice)
            while dice.left:
                self._tried = asked.try_once(dice)

    def draw(self, view: State) -> Iterator[Any]:
        key, asking = self.playing, self._present(view)
        pupil = key is not None and key != view.gm
        guessing = bool(asking and view.phase == "guessing" and pupil and not self._guessed)
        rolling = bool(asking and view.phase in ("rolling", "revealed") and key is not None)
        # On a screen that a pupil shares with the teacher, the main button is the pupil's until they have rolled.
        to_roll = rolling and pupil and view.phase == "rolling" and not (self.is_gm and key in view.tallies)
        # Both are asked for in every phase: a guess may be left half made, and a whole class starts to roll at once.
        guesser = self.guesser = Guesser(self, asking.question, view.number, (key, self._guessed)) if asking else None
        options: Any = {"dim": False, "then": self._rolled}
        many = [self.move_button(label, Roll(times), **options) for label, times in ROLLS.items()]
        tone = "primary" if to_roll else ""
        roller = self.roller("Roll once", Roll(), beside=many, tone=tone, about=self._turn, **options)
        typing = rolling and roller.is_open

        yield self._question(view, asking, guessing) if asking else self._welcome(view)
        if guesser and guessing:
            yield guesser.controls
            yield self.move_button(
                LOCK_IN, lambda: Guess(guesser.chosen()), tone="primary", dim=False, warn=guesser.doubt
            )
        desk = self.desk if self.is_gm else None
        yield desk and desk.steps(view, leads=not (guessing or typing or to_roll))
        yield rolling and roller
        yield self.board("real dice", asking and typing and _real_dice(asking.question))
        if asking:
            yield self._own_part(view, asking)
            yield self._class_part(view, asking, guessing)
        yield desk and self.column(desk.tools(), cls="ls-desk")

    def _cached(self, name: str, depends_on: object, content: Callable[[], object], cls: str = "") -> Board:
        return self.board(name, self._memo.get(name, depends_on, content), cls=cls)

    def _own_guess(self, view: State) -> Answer | None:
        # A shared screen may be the projector, so it never repeats a guess.
        return None if self.screen.shared or self.playing is None else view.guesses.get(self.playing)

    def _name(self, view: State) -> str:
        """Whose turn it is, on a shared screen."""
        return view.name(self.playing) if self.screen.shared and self.playing else ""

    def _question(self, view: State, asking: _Asking, guessing: bool) -> Board:
        guess, name = self._own_guess(view), guessing and self._name(view)
        return self._cached(
            "question",
            (asking, view.phase, guess, name),
            lambda: (
                h("p.pk-label", asking.label, name and [" · ", h("b", f"{name} guesses next")]),
                drawing.wording(asking.question, brief=view.phase != "guessing"),
                view.phase == "revealed" and drawing.answer(asking.question, guess),
            ),
        )

    def _own_part(self, view: State, asking: _Asking) -> Board:
        """The guess and the rolls of the seat in play."""
        asked, started, guess, name = asking.question, view.phase != "guessing", self._own_guess(view), self._name(view)
        rolled, tried = view.tallies.get(self.playing or ""), self._tried
        missed = bool(started and not rolled and not self._guessed and self.guesser and self.guesser.draft())
        return self._cached(
            "own",
            (asking, started, guess, name, rolled, tried, missed),
            lambda: (
                missed and h("p.pk-note", "The guessing ended before your guess was locked in.", role="status"),
                not started and guess is not None and _locked_in(asked, guess),
                bool(tried and rolled) and drawing.trials(asked, tried, self._played),
                rolled and _own_rolls(asked, rolled, name),
            ),
        )

    def _class_part(self, view: State, asking: _Asking, guessing: bool) -> Iterator[Any]:
        """Who has guessed, and then the class's rolls and guesses, and the working."""
        asked, guess = asking.question, self._own_guess(view)
        started, revealed = view.phase != "guessing", view.phase == "revealed"
        # Worked out while the class rolls, so that a reveal has only to send it.
        chances, working = asking.solution if started else ([], None)
        exact = chances if revealed else []

        total, heads = view.total, None if started else (len(view.guesses), len(view.pupils))

        def totals() -> object:
            if heads:
                return self._faces_class and (not guessing and drawing.choices(asked), drawing.heads(*heads))
            return h("h3", f"The class total: {asked.event}"), drawing.tally(asked, *total, exact)

        def guesses() -> object:
            own = not revealed and guess is not None and h("p", "Your guess: ", h("b", asked.show(guess)))
            return started and (h("h3", "The class guessed"), drawing.guesses(asked, view.shown, exact), own)

        charts = self.split(
            self._cached("totals", (asking, view.phase, guessing, total, heads), totals),
            self._cached("guesses", (asking, view.phase, guess, view.shown), guesses),
            cls="ls-charts",
        )
        yield (started or self._faces_class) and charts
        yield self.board("working", revealed and working, cls="ls-why")

    def _welcome(self, view: State) -> Board:
        here = len(view.pupils) if self._faces_class and not view.key else 0
        words = h("p.ls-question", self._welcome_words(view))
        return self.board("question", h("div.pk-felt.ls-welcome", words, drawing.heads(here, here)))

    @property
    def _faces_class(self) -> bool:
        """Whether this is the teacher's page or the projector, and not one of the many pupils' phones."""
        return self.desk is not None or self.playing is None

    def _welcome_words(self, view: State) -> str:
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
