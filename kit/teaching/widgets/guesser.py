"""The controls for a guess, in a lesson or a class."""

from functools import lru_cache
from typing import Any

import traitlets

from kit.core import BadInput
from kit.core.html import Html, h
from kit.teaching.questions import Question
from kit.teaching.questions.model import Answer
from kit.ui import Board
from kit.ui.board import chip
from kit.ui.drafts import Draft, reading
from kit.ui.surface import Surface

LOCK_IN = "Lock in my guess"
CHANGED = "The question has changed since you began your guess."


class _Chips(Draft, Board):
    """Unlike a `Choice`, it starts with none on."""

    value: Any = traitlets.Any()

    def __init__(self) -> None:
        super().__init__()
        self._start_draft("Your guess")


@lru_cache(maxsize=1)
def _choices(choices: tuple[str, ...], chosen: str | None) -> Html | None:
    chips = [chip(choice, choice, choice == chosen) for choice in choices]
    return h("div.pk-chips", chips, role="group", aria_label="Your guess") if chips else None


class Guesser:
    """One drawing's `controls` for a guess: a slider for a chance, or chips for a choice.

    `number` tells one asking of a question from the next. The guess goes when that changes, or `about` does.
    """

    def __init__(self, surface: Surface, asked: Question, number: int = 1, about: object = None) -> None:
        self.asked, self._asking = asked, f"{number} {asked.key}"
        self.slider = surface.stepper("Chance in %", 0, 100, about=(self._asking, about))
        self.chips = surface.keep("Your guess", _Chips, about=(self._asking, about))
        # The owner remembers `draft`, so that it can say why a guess has gone, and never does on a shared screen.
        self.slider.forgotten_at_reload = self.chips.forgotten_at_reload = True
        self.chips.on_pick = surface.guard(self.choose)
        self.chips.draw(_choices(tuple(asked.choices), self.chips.value))
        self._field = self.chips if asked.choices else self.slider
        self.controls = surface.column(self._field, cls="ls-guesser")

    @property
    def value(self) -> Answer | None:
        """None until the user has touched a control."""
        with reading(to_play=False):
            guess: Answer | None = self._field.value
        return None if guess == 0 and (self.slider.refusal or not self.slider.entered) else guess

    def choose(self, guess: Any) -> None:
        if guess is None:
            self._field.reset()
        else:
            self._field.enter(self.asked.read(guess))

    def chosen(self) -> Answer:
        """The guess that is showing."""
        if self.slider.refusal:
            raise BadInput(self.slider.refusal)
        if self.value is None and self.asked.choices:
            raise BadInput("Choose an answer first.")
        return 0 if self.value is None else self.value

    def doubt(self) -> str | None:
        """What to ask before locking in a slider that nobody has touched."""
        guess = self.asked.show(self.chosen())
        return f"The slider is still at {guess}. Is that your guess?" if self.value is None else None

    def draft(self) -> list[Any] | None:
        """The guess being made, as `resume` takes it after a reload."""
        return None if self.value is None and not self.slider.refusal else [self._asking, self._field.as_kept()]

    def resume(self, draft: Any) -> None:
        match draft:
            case [self._asking, str(guess)]:
                (self.choose if self.asked.choices else self.slider.enter)(guess)
            case _:
                raise BadInput(CHANGED)
