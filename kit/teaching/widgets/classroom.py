"""The classroom's component: the teacher's page, a pupil's, or the projector's."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from kit import core
from kit.core import BadInput, counted
from kit.core.dice import FaceDice
from kit.core.html import Html, h, join
from kit.core.pieces import grid
from kit.files import file_name
from kit.table import Undo
from kit.table.erasing import ERASED
from kit.teaching.classroom import Ask, Game, Guess, Reveal, Roll, ShowGuesses, State, erase_names, sample
from kit.teaching.classroom.records import results_stream
from kit.teaching.classroom.rules import GUESSED
from kit.teaching.questions import LESSONS, Question, lesson_of, question, questions
from kit.teaching.questions.model import Trial
from kit.teaching.widgets import drawing
from kit.teaching.widgets.prediction import LOCK_IN, Guesser
from kit.teaching.widgets.waiting import STYLES
from kit.ui import Board, Column, Fold, Form, MoveButton, Panel, Roller, Row, Select, is_shown, show
from kit.ui.component import confirm
from kit.ui.controls import set_class
from kit.ui.download import Download
from kit.ui.drafts import remember

ROLLS = {"Roll 10": 10, "Roll 100": 100}
ERASE = "Erase the names"
ERASING = (
    "Every pupil becomes Pupil 1, Pupil 2 and so on, all through this table's file. Guesses, rolls and the "
    "wording of your own questions stay. This cannot be undone, and files that you have already downloaded keep "
    "their names."
)


class _Again(FaceDice):
    """Dice that land as they did before."""

    def __init__(self, rolls: Iterable[core.Roll]) -> None:
        super().__init__()
        self.left = deque(rolls)

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        return self.left.popleft().shown


def _present(view: State) -> Question | None:
    """The question being asked. None before the first, and where its notebook or its game is missing."""
    try:
        return view.question if view.key else None
    except BadInput:
        return None


def _real_dice(asked: Question) -> Html:
    order = ", then ".join(f"“{case.label}”" for case in asked.cases)
    return h("p.pk-muted", len(asked.cases) > 1 and f"Type the dice for {order}. ", asked.by_hand)


class Classroom(Panel):
    """A page on which a class guesses a chance, rolls to try it, and is then told the answer.

    >>> Classroom(Table(classroom.Game(), ["Ms Rao", "Ada", "Bo"]))

    Given a table it is the teacher's page, given a seat it is that pupil's, and given nothing it is a practice class.
    `value` is the key of the question that the teacher has picked.
    """

    game_type = Game
    title = "Classroom"
    sample = staticmethod(sample)
    styles = STYLES
    shows_log = False

    def build(self) -> Iterable[Any]:
        self._asked: object = None
        self._guessed = False
        self._tried: list[Trial] = []
        self._explained = ""
        self.question, self.own, self.totals, self.working = Board(), Board(), Board(), Board()
        self.guesser = Guesser(self.guard)
        guesser = self.guesser
        self.lock_in = MoveButton(self, LOCK_IN, lambda: Guess(guesser.chosen()), "primary", warn=guesser.doubt)
        if not self.screen.shared:
            remember(self, "guess", guesser.draft, self._resume)
        many = [MoveButton(self, label, partial(Roll, times), then=self._rolled) for label, times in ROLLS.items()]
        self.roller, self._by_hand = Roller(self, "Roll once", Roll, *many, tone="", then=self._rolled), Board()
        self.rolls = [self.roller.roll, *many]
        self.roller.real.on_click(lambda _: self.refresh())
        self._guessing, self._rolling = Column(self.guesser, self.lock_in), Column(self.roller, self._by_hand)
        # Only a teacher's page builds these.
        self.desk: Desk | None = Desk(self) if self.is_gm else None
        steps, desk = ([self.desk.steps], [self.desk]) if self.desk else ([], [])
        return [self.question, self._guessing, self._rolling, self.own, self.totals, *steps, self.working, *desk]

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
            return f"{counted(len(pupils), 'pupil')} here. The teacher picks a question"
        if view.phase == "guessing":
            return f"{len(view.guesses)} of {len(pupils)} guessed"
        rolled = f"{sum(key in view.tallies for key in pupils)} of {len(pupils)} rolled"
        return rolled if view.phase == "rolling" else f"{rolled}. The teacher picks the next question"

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
        if question := _present(view):
            self.guesser.offer(question, view.number)

    def _resume(self, draft: object) -> None:
        self.guesser.resume(draft)
        self.refresh()

    def _rolled(self) -> None:
        """Finds the last try of the roll just made, by playing its faces again."""
        entry, view = self.table.log[self._played - 1], self.seat.view
        if entry.seat == self.playing and entry.seat in view.tallies:
            dice = _Again(entry.dice)
            while dice.left:
                self._tried = view.question.try_once(dice)
        self.refresh()

    def draw(self, view: State) -> None:
        key = self.playing
        asked = _present(view)
        started, revealed = view.phase in ("rolling", "revealed"), view.phase == "revealed"
        # A shared screen may be the projector, so it never repeats a guess.
        guess = None if self.screen.shared or key is None else view.guesses.get(key)
        guessing = asked and view.phase == "guessing" and key in view.pupils and key not in view.guesses
        self.question.draw(
            asked and h("p.pk-label", f"Question {view.number} · {view.lesson}"),
            h("p.ls-question.ls-large", asked.text if asked else self._welcome(view)),
            guessing and self.screen.shared and h("p.pk-muted", f"{view.name(key or '')} guesses next."),
            asked and revealed and drawing.answer(asked, guess),
        )
        show(self._guessing, guessing)
        if show(self._rolling, asked and started and key is not None):
            self.roller.offer()
            self._by_hand.draw(asked and is_shown(self.roller.children[-1]) and _real_dice(asked))
            set_class(self.rolls[0], "pk-primary", key in view.pupils and key not in view.tallies)
        self.own.draw(asked and self._own(view, None if revealed else guess))
        self.totals.draw(asked and (self._totals(view) if started else self._progress(view)))
        if self._explained != (explained := view.key * revealed):
            self._explained = explained
            self.working.draw(asked and revealed and [h("h3", "Why"), drawing.working(asked)])
        if self.desk:
            self.desk.update(view)

    def _welcome(self, view: State) -> str:
        if view.key:
            try:
                _ = view.question
            except BadInput as missing:
                return str(missing)
        if self.practice:
            return "Try a question here, taking each pupil's turn yourself. For a real class, start your own table."
        if self.is_gm:
            return "Show the code on the Invite tab. When everyone has joined, ask a question."
        return "The first question is on its way." if self.playing is None else "You are in. Wait for the question."

    def _own(self, view: State, guess: int | str | None) -> Html:
        asked, mine = view.question, view.tallies.get(self.playing or "")
        whose = f"Rolls by {self.seat.name}" if self.screen.shared else "Your rolls"
        waiting = ". Now wait for the others." if view.phase == "guessing" else "."
        missed = view.phase != "guessing" and not self._guessed and self.guesser.draft() is not None
        return join(
            missed and h("p.pk-note", "The guessing ended before your guess was locked in.", role="status"),
            guess is not None and h("p.pk-note.pk-good", "Locked in: ", h("b", asked.show(guess)), waiting),
            bool(self._tried and mine) and drawing.trials(asked, self._tried, self._played),
            mine
            and grid(
                ["Result", *(case.label for case in asked.cases)],
                [[asked.counted, *mine.hits]],
                f"{whose}: {mine.tries:,}",
            ),
        )

    def _progress(self, view: State) -> Html:
        # Filled from the left, so that a dot is nobody in particular.
        dots = (h("i", cls=at < len(view.guesses) and "ls-in") for at in range(len(view.pupils)))
        choices = self.playing not in view.pupils and (h("li", choice) for choice in view.question.choices)
        return join(choices and h("ul.ls-choices", choices), h("div.ls-progress", dots, aria_hidden=True))

    def _totals(self, view: State) -> Html:
        asked, exact, total = view.question, view.phase == "revealed", view.total
        return h(
            "div.ls-columns",
            h("section", h("h3", f"The class total: {asked.event}"), drawing.tally(asked, *total, exact=exact)),
            h("section", h("h3", "The class guessed"), drawing.guesses(asked, view.shown, exact=exact)),
        )


class Desk(Column):
    """The teacher's controls. `steps` are the ones that move the class on."""

    def __init__(self, panel: Classroom) -> None:
        self._panel = panel
        self._lessons = [(f"{LESSONS[lesson_of(each.key)]}: {each.title}", each.key) for each in questions()]
        self._own: list[Question] = []
        self.pick, self.preview = Select("Question", self._lessons), Board()
        self.ask = MoveButton(
            panel, "Ask the class", lambda: Ask(self.pick.value), by_gm=True, then=self.pick.reset, warn=self._cut_short
        )
        self.show_guesses = MoveButton(panel, "Show the guesses", ShowGuesses, by_gm=True)
        self.reveal = MoveButton(panel, "Reveal the answer", Reveal, by_gm=True)
        self.steps = Row(self.show_guesses, self.reveal)
        panel.inputs(self.pick)

        def name() -> str:
            return file_name(panel.table.title, "results", suffix=".csv")

        self.undo = MoveButton(
            panel, "Undo the last move", Undo, "quiet", by_gm=True, then=self._undone, warn=self._undoing
        )
        self.results = Download(
            panel, "Download the results", name, lambda: results_stream(panel.screen.owner), "quiet"
        )
        self.erase = panel.button(ERASE, lambda: confirm(panel, lambda: ERASING, ERASE, self._erase), "quiet")
        tools = Row(self.results, self.erase, self.undo)
        self.writing = Fold("Your own questions", self._own_questions, panel.refresh)
        self.homework = Fold("Worksheets and homework", self._homework, panel.refresh)
        super().__init__(Form(self.pick, self.ask), self.preview, tools, self.writing, self.homework, cls="ls-desk")

    def _own_questions(self) -> Column:
        from kit.teaching.widgets.question_form import OwnQuestions

        return OwnQuestions(self._panel)

    def _homework(self) -> Column:
        from kit.teaching.widgets.homework import Homework

        return Homework(self._panel)

    def find(self, key: str) -> Question:
        return next((each for each in self._own if each.key == key), None) or question(key)

    def update(self, view: State) -> None:
        panel = self._panel
        show(self.steps, panel.is_gm)
        if not show(self, panel.is_gm):
            return
        self._own = panel.screen.owner.view.own_questions
        own = {each.key: f"Your question {number}: {each.title}" for number, each in enumerate(self._own, 1)}
        self.pick.offer(
            [*((label, key) for key, label in own.items()), *(each for each in self._lessons if each[1] not in own)]
        )
        keys = [key for _, key in self.pick.options]
        self.pick.prefill(keys[(keys.index(view.key) + 1) % len(keys) if view.key in keys else 0])
        for fold in (self.writing, self.homework):
            if fold.content:
                fold.content.update()
        self.pick.description = "Next question" if view.number else "Question"
        choosing = view.phase in ("choosing", "revealed")
        # The next question may hint at this one's answer, so its wording waits.
        self.preview.draw(choosing and h("p.pk-muted", self.find(self.pick.value).text))
        self.show_guesses.offer(when=view.phase == "guessing")
        self.reveal.offer(when=view.phase == "rolling")
        self.undo.offer()
        set_class(self.ask, "pk-primary", choosing)
        for step in (self.show_guesses, self.reveal):
            set_class(step, "pk-primary", panel.playing == view.gm or panel.playing in view.tallies)

    def _cut_short(self) -> str | None:
        # With no count of the guesses: one more arriving would have the teacher asked all over again.
        view = self._panel.table.audience.view
        if view.phase not in ("guessing", "rolling"):
            return None
        unseen = "its guesses or its answer" if view.phase == "guessing" else "its answer"
        return f"This ends question {view.number}. The class will not see {unseen}, and no guess at it will be marked."

    def _move(self, number: int) -> str:
        """A move in words, from the audience's log: this screen may be the projector."""
        entry = self._panel.table.audience.log[number - 1]
        if entry.text == GUESSED:
            return f"{entry.name}'s guess."
        return f"{entry.name}'s {entry.text}" if entry.dice else f"“{entry.text}”"

    def _undoing(self) -> str | None:
        table = self._panel.table
        return None if table.log[table.standing - 1].text == ERASED else f"This takes back {self._move(table.standing)}"

    def _undone(self) -> None:
        log = self._panel.table.audience.log
        if number := log[self._panel._played - 1].undoes:
            erased = log[number - 1].text == ERASED
            self._panel.say("Undo cannot bring the names back." if erased else f"Undone: {self._move(number)}", "good")

    def _erase(self) -> None:
        erase_names(self._panel.screen.owner)
        self._panel.say(ERASED, "good")
