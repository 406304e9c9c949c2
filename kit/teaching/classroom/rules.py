"""The rules of a class. No move or sentence here holds a name, which is what lets the names be erased."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import new_class
from typing import ClassVar, Literal, NamedTuple

from msgspec.structs import replace

from kit import core
from kit.core import BadInput, Dice, IllegalMove, Line, Move, NotFound, Player, Step, counted, whole_number
from kit.core.words import quoted
from kit.table import rules_code
from kit.teaching.files import MOST_QUESTIONS
from kit.teaching.questions import LESSONS, OwnQuestion, Question, lesson_of, question, questions
from kit.teaching.questions.model import Answer

MOST_TIMES = 100
"""Tries in one roll."""
GUESSED = "A guess is locked in."
"""All that anyone but its owner is told of a guess."""
OWN = "The teacher's own"

Phase = Literal["choosing", "guessing", "rolling", "revealed"]


class Ask(Move, frozen=True):
    """The teacher puts a question to the class, in place of any before it. `question` is its key.

    >>> table.gm.play(classroom.Ask("quiver-three"))
    Entry(...)
    """

    question: str


class Guess(Move, frozen=True):
    """A pupil locks in a guess. `answer` is a whole percentage, or one of the question's choices.

    >>> classroom.Guess(50)
    Guess(answer=50)
    """

    answer: int | str


class ShowGuesses(Move, frozen=True):
    """The teacher ends the guessing. The guesses show, without names, and the rolling starts.

    >>> classroom.ShowGuesses()
    ShowGuesses()
    """


class Roll(Move, frozen=True):
    """Tries each of the question's cases `times` times, and adds the results to the class total.

    >>> classroom.Roll(10)
    Roll(times=10)
    """

    times: int = 1


class Reveal(Move, frozen=True):
    """The teacher shows the answer. The class can go on rolling.

    >>> classroom.Reveal()
    Reveal()
    """


class SaveQuestions(Move, frozen=True):
    """The teacher keeps `questions` with the class, where no pupil can see them until they are asked.

    >>> own = OwnQuestion(title="Three", text="How often?", game="tqb", situation="roll", event="victory")
    >>> saved = table.gm.play(classroom.SaveQuestions((own,)))

    `replacing` is the key of a saved question whose place they take.
    """

    questions: tuple[OwnQuestion, ...]
    replacing: str = ""


class RemoveQuestion(Move, frozen=True):
    """The teacher removes a saved question. `question` is its key. If it has been asked, its results stay.

    >>> classroom.RemoveQuestion("own-1")
    RemoveQuestion(question='own-1')
    """

    question: str


class Tally(NamedTuple):
    """How many times each case was tried, and how often the event happened in each."""

    tries: int = 0
    hits: tuple[int, ...] = ()

    def plus(self, other: "Tally") -> "Tally":
        if not self.tries:
            return other
        return Tally(self.tries + other.tries, tuple(map(sum, zip(self.hits, other.hits, strict=True))))

    def told(self, asked: Question) -> str:
        """The hits in words: "4", or with several cases "4 (A Bid), 6 (An Indulgence)"."""
        if len(self.hits) == 1:
            return str(self.hits[0])
        return ", ".join(f"{hits} ({case.label})" for case, hits in zip(asked.cases, self.hits, strict=False))


def _code_of(asked: Question) -> tuple[str, ...]:
    return tuple(rules_code.digest(type(case)) for case in asked.cases)


class State(core.State, frozen=True, kw_only=True):
    """Where a class has got to with the present question. Earlier questions are in the table's history.

    >>> table.state.phase, table.state.guesses
    ('choosing', {})

    `phase` is "choosing", "guessing", "rolling" or "revealed". `guesses` and `tallies` are by seat, and `total` adds up
    everyone's rolls.
    """

    number: int = 0
    """How many questions have been asked."""
    key: str = ""
    phase: Phase = "choosing"
    guesses: dict[str, int | str | None] = {}
    """By seat. In a view, everyone else's is None. Once shown, a guess stays even if its pupil leaves."""
    shown: tuple[int | str, ...] = ()
    """The guesses in order of size, once the guessing has ended."""
    tallies: dict[str, Tally] = {}
    own: tuple[OwnQuestion, ...] = ()
    """The teacher's saved questions. Only the teacher's view has them."""
    asked: OwnQuestion | None = None
    """The present question, if it is one of those. A copy, which editing the saved one leaves alone."""
    written_as: int = 0
    """The `fingerprint` of the present question, if it was written in Python."""
    played_by: tuple[str, ...] = ()
    """A digest of the code of each of that question's cases."""
    written: ClassVar[Mapping[str, Question]] = {}
    """Questions written in Python, by key. A save holds only the key of the one asked."""

    @property
    def question(self) -> Question:
        if self.asked:
            return self.asked.question
        with suppress(BadInput):
            found = self.written.get(self.key) or question(self.key)
            # Its notebook may have been edited since the class guessed and rolled.
            for guess in {*self.guesses.values(), *self.shown} - {None} if self.written else ():
                found.read(guess)
            edited = any(map(rules_code.differ, self.played_by, _code_of(found)))
            same = not edited and (not self.written_as or self.written_as == found.fingerprint)
            if same and all(len(tally.hits) == len(found.cases) for tally in self.tallies.values()):
                return found
        raise NotFound(
            f"The question {quoted(self.key)} is missing, or has changed since it was asked. "
            "Open the class from the notebook that it was written in, or ask another question."
        )

    @property
    def lesson(self) -> str:
        """Where the present question comes from."""
        return OWN if self.asked or self.key in self.written else LESSONS.get(lesson_of(self.key), OWN)

    @property
    def own_questions(self) -> list[Question]:
        """The saved ones, bar any whose game is not here, and then those from Python."""
        found = []
        for each in self.own:
            with suppress(BadInput):
                found.append(each.question)
        return [*found, *self.written.values()]

    @property
    def pupils(self) -> list[str]:
        return [seat.key for seat in self.seats if not seat.gm]

    @property
    def total(self) -> Tally:
        if not self.tallies:
            return Tally()
        tries, hits = zip(*self.tallies.values(), strict=True)
        return Tally(sum(tries), tuple(map(sum, zip(*hits, strict=True))))


def _anonymous(guesses: Mapping[str, Answer | None]) -> tuple[Answer, ...]:
    # Sorted, because the order in which they came would give away whose they are.
    return tuple(sorted(guess for guess in guesses.values() if guess is not None))


def _place(state: State, key: str) -> int:
    for at, each in enumerate(state.own):
        if each.key == key:
            return at
    raise IllegalMove("That question is no longer among the saved ones.")


class Game(core.Game[State], frozen=True, kw_only=True):
    """The rules of a class: the teacher asks, the pupils guess, everyone rolls, and the teacher reveals the answer.

    >>> table = Table(classroom.Game(), ["Ms Rao", "Ada", "Bo"])

    The GM is the teacher, and has the first seat unless another is named. It has no rulings but `show_odds`, which
    every game has.
    """

    name: ClassVar[str] = "classroom"
    title: ClassVar[str] = "Classroom"
    state_type = State
    most_seats = 200
    needs_gm = True
    anyone_may_join = True
    has_secrets = open_dice = True

    def how_to_play(self) -> tuple[str, ...]:
        return (
            "The teacher starts a table and shows the code under Menu, Invite. Pupils scan it, and choose a nickname.",
            "The teacher asks a lesson's question, or their own. Each pupil locks in a guess, which nobody else sees.",
            "Show the guesses puts them all up at once, without names. Then everyone rolls, and the class total grows.",
            "Reveal the answer shows the exact chance and the working. Until then, it is on nobody's page.",
            "The teacher's page is safe to project. Afterwards, download the results, and erase the names if you wish.",
        )

    def start(self, seats: tuple[Player, ...]) -> State:
        return self.state_type(seats=seats)

    def reseat(self, state: State, seats: tuple[Player, ...]) -> Step[State]:
        state = replace(state, seats=seats)
        if state.phase != "guessing":
            # What the class has seen stays. A guess that left with its pupil would also show whose it was.
            return Step(state)
        pupils = set(state.pupils)
        return Step(replace(state, guesses={key: guess for key, guess in state.guesses.items() if key in pupils}))

    def view(self, state: State, seat: str | None) -> State:
        # The teacher's too: that screen is often the projector.
        guesses = {key: guess if key == seat else None for key, guess in state.guesses.items()}
        return replace(state, guesses=guesses, own=state.own if seat == state.gm else ())

    def waiting(self, state: State) -> tuple[str, ...]:
        if state.phase in ("guessing", "rolling"):
            done = state.guesses if state.phase == "guessing" else state.tallies
            if late := tuple(key for key in state.pupils if key not in done):
                return late
        return (state.gm,)

    def lessons_open(self, state: State) -> bool:
        """Whether pupils may open the lessons, which hold the answers: not while a question is unrevealed."""
        return state.phase in ("choosing", "revealed")

    def prompt(self, state: State, seat: str) -> object:
        # Nothing that a classmate does changes this, and a pupil's roll outlasts the reveal.
        return state.number, state.phase if seat == state.gm else state.phase == "guessing"

    def moves(self, state: State, seat: str) -> Iterable[Move]:
        if state.phase == "guessing" and seat != state.gm:
            with suppress(NotFound):
                yield from map(Guess, state.question.choices or range(0, 101, 25))
        yield from (Roll(), Roll(10))
        if seat == state.gm:
            yield from (ShowGuesses(), Reveal())
            if state.phase in ("choosing", "revealed"):
                yield from (Ask(each.key) for each in (*state.own_questions, *questions()))
                yield from (RemoveQuestion(each.key) for each in state.own)

    def play(self, state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        if not isinstance(move, Guess | Roll) and seat != state.gm:
            raise IllegalMove("Only the teacher can do that.")
        if state.phase == "choosing" and isinstance(move, Guess | ShowGuesses | Roll | Reveal):
            raise IllegalMove("The teacher has not asked a question yet.")
        return self.handler_for(move)(self, state, seat, move, dice)

    def _ask(self, state: State, seat: str, move: Ask, dice: Dice) -> Step[State]:
        own = next((each for each in state.own if each.key == move.question), None)
        asked = own.question if own else state.written.get(move.question) or question(move.question)
        written_as = asked.fingerprint if move.question in state.written else 0
        fresh = replace(self.start(state.seats), own=state.own, asked=own, written_as=written_as)
        fresh = replace(fresh, played_by=_code_of(asked) if written_as else ())
        after = replace(fresh, number=state.number + 1, key=move.question, phase="guessing")
        return Step(after, (Line(f"Question {after.number}: {asked.text}", "Everyone guesses before any roll."),))

    def _show_guesses(self, state: State, seat: str, move: ShowGuesses, dice: Dice) -> Step[State]:
        if state.phase != "guessing":
            raise IllegalMove("The guesses are showing already.")
        said = f"The guessing ends, with {counted(len(state.guesses), 'guess', 'guesses')} in."
        after = replace(state, phase="rolling", shown=_anonymous(state.guesses))
        return Step(after, (Line(said, "Guesses show all at once, and without names."),), revealed=True)

    def _reveal(self, state: State, seat: str, move: Reveal, dice: Dice) -> Step[State]:
        if state.phase != "rolling":
            raise IllegalMove("Show the guesses first." if state.phase == "guessing" else "The answer is showing.")
        answer = state.question.answer
        told = Line(f"The answer: {answer}.", "Only the teacher reveals.")
        return Step(replace(state, phase="revealed"), (told,), outcome=answer, revealed=True)

    def _remove(self, state: State, seat: str, move: RemoveQuestion, dice: Dice) -> Step[State]:
        at = _place(state, move.question)
        return Step(replace(state, own=state.own[:at] + state.own[at + 1 :]), (Line("A question is removed."),))

    def _save(self, state: State, seat: str, move: SaveQuestions, dice: Dice) -> Step[State]:
        too_many = IllegalMove(f"A class can keep {MOST_QUESTIONS} questions of its own: remove some first.")
        if len(move.questions) > MOST_QUESTIONS:
            raise too_many
        at = _place(state, move.replacing) if move.replacing else len(state.own)
        before, after = state.own[:at], state.own[at + 1 :]
        had = {each.key for each in before + after}
        new = {each.key: each for each in map(OwnQuestion.checked, move.questions) if each.key not in had}
        if not new:
            raise IllegalMove("There is nothing new to save: the class has that already.")
        if len(had) + len(new) > MOST_QUESTIONS:
            raise too_many
        said = "A question is changed." if move.replacing else f"The teacher saves {counted(len(new), 'question')}."
        return Step(replace(state, own=(*before, *new.values(), *after)), (Line(said),))

    def _guess(self, state: State, seat: str, move: Guess, dice: Dice) -> Step[State]:
        if seat == state.gm:
            raise IllegalMove("The teacher does not guess.")
        if seat in state.guesses:
            raise IllegalMove("Your guess is locked in already.")
        if state.phase != "guessing":
            raise IllegalMove("The guessing has ended, but you can still roll.")
        answer = state.question.read(move.answer)
        lines = (
            Line(GUESSED, "A guess cannot be changed."),
            Line(f"It is “{state.question.show(answer)}”.", to=(seat,)),
        )
        # Marked as revealed, so that its owner cannot undo it and guess again.
        return Step(replace(state, guesses={**state.guesses, seat: answer}), lines, revealed=True)

    def _roll(self, state: State, seat: str, move: Roll, dice: Dice) -> Step[State]:
        if state.phase == "guessing":
            raise IllegalMove("The rolling starts when the teacher shows the guesses.")
        times = whole_number(move.times, "The number of rolls", 1, MOST_TIMES)
        asked = state.question
        tries = [[case.play(dice) == asked.event for case in asked.cases] for _ in range(times)]
        rolled = Tally(times, tuple(map(sum, zip(*tries, strict=True))))
        said = Line(
            f"{counted(times, 'roll')}. {asked.counted}: {rolled.told(asked)}.", "Every roll adds to the class total."
        )
        tallies = {**state.tallies, seat: state.tallies.get(seat, Tally()).plus(rolled)}
        return Step(replace(state, tallies=tallies), (said,))

    handlers = {
        Ask: _ask,
        Guess: _guess,
        ShowGuesses: _show_guesses,
        Roll: _roll,
        Reveal: _reveal,
        SaveQuestions: _save,
        RemoveQuestion: _remove,
    }
    move_types = tuple(handlers)


def asking(*own: Question) -> Game:
    """The rules of a class whose teacher can also ask these `Question`s.

    >>> mine = msgspec.structs.replace(question("tqb-both"), key="mine")
    >>> Dashboard(Classroom, game=classroom.asking(mine))
    <Dashboard>

    A save holds only their keys, so give the same rules to open it again.
    """
    if not all(isinstance(each, Question) and isinstance(each.key, str) and each.key for each in own):
        raise BadInput("asking takes Questions, each with a key.")
    written = {each.key: each for each in own}
    if len(written) < len(own):
        raise BadInput("Two of these questions have the same key: give each its own.")
    members = {"__module__": __name__}
    state = new_class("State", (State,), {"frozen": True}, lambda body: body.update(members, written=written))
    game: Game = new_class("Game", (Game,), {"frozen": True}, lambda body: body.update(members, state_type=state))()
    return game
