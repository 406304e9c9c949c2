"""A teacher's own question: plain data, from which the kit works out the answer and the working."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kit import catalogue
from kit.core import MOST_NAME, BadInput, NotFound, Ruling, one_of, percent, plain_text
from kit.core.checks import ChecksKeywords, known_keywords
from kit.core.dice import LowDice
from kit.core.words import quoted
from kit.teaching.questions.model import SAME, Case, Question, Working, ways

if TYPE_CHECKING:
    from kit.lab.settings import Setting

Numbers = dict[str, bool | int | str]
MOST_WORDING = 600


class Situation(NamedTuple):
    """Something in a game that a teacher can ask about. A game's `lesson.py` returns them from `situations()`.

    >>> from kit.games.tqb.lesson import Roll as Pool
    >>> dice = lab.Setting("dice", "Dice", 3, range(1, 21))
    >>> roll = Situation("pool", "A roll", (dice,), lambda dice: Pool(in_dice(dice), dice))

    `name` is what a save records, and `title` is what the form calls it. `make` takes each of the `settings` as a
    keyword, and returns a `Case` whose label says what was chosen.
    """

    name: str
    title: str
    settings: tuple["Setting", ...]
    make: Callable[..., Case]

    def read(self, numbers: Mapping[str, object]) -> Numbers:
        """A value for every setting: the one given, or its default."""
        known_keywords(numbers, [each.name for each in self.settings], self.title, "setting")
        return {each.name: each.read(numbers.get(each.name, each.default)) for each in self.settings}

    def _case(self, numbers: Numbers) -> Case:
        case = self.make(**numbers)
        case.play(LowDice())  # What the rules refuse is refused now, and not when a class comes to roll.
        return case

    def cases(self, numbers: Numbers, versus: Numbers | None) -> tuple[Case, ...]:
        if versus is None:
            return (self._case(numbers),)
        differing = [each for each in self.settings if numbers[each.name] != versus[each.name]]
        if not differing:
            raise BadInput("The two situations are the same: change a number in one of them.")
        one, other = self._case(numbers), self._case(versus)
        if one.label != other.label:
            return one, other

        def told_apart(case: Case, given: Numbers) -> Case:
            told = ", ".join(f"{each.label}: {Ruling.show(given[each.name])}" for each in differing)
            return replace(case, label=f"{case.label} ({told})")

        return told_apart(one, numbers), told_apart(other, versus)


@cache
def _offered(make: Callable[[], Iterable[Situation]]) -> dict[str, Situation]:
    return {each.name: each for each in make()}


def situations(game: str) -> dict[str, Situation]:
    """What a game offers, by name. Empty if it offers none, or is not here."""
    folder = catalogue.named(game)
    return _offered(getattr(folder and folder.part("lesson"), "situations", tuple))


def events(cases: tuple[Case, ...]) -> list[str]:
    """The outcomes that can be counted in every one of the cases."""
    first, *others = (case.odds() for case in cases)
    return [outcome for outcome in first if all(outcome in odds for odds in others)]


class OwnQuestion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, metaclass=ChecksKeywords):
    """A question as the teacher's form writes it. It holds no code and no answer, so it can be saved and shared.

    >>> OwnQuestion(
    ...     title="Five dice", text="How often do five dice win?",
    ...     game="tqb", situation="roll", numbers={"dice": 5}, event="victory",
    ... ).question.answer
    '59.8%'

    `game` and `situation` are names, `numbers` are the situation's settings, and `event` is the outcome to count. With
    `versus`, a second set of numbers, it asks in which of the two the event is likelier. `question` is the `Question`.
    """

    title: str
    text: str
    game: str
    situation: str
    numbers: Numbers = {}
    versus: Numbers | None = None
    event: str

    @property
    def key(self) -> str:
        """What is asked, a dot, and how it is worded. Work that is handed in still counts after a change of wording."""
        parts = (self.game, self.situation, self.numbers, self.versus, self.event), (self.title, self.text)
        return "own-" + ".".join(f"{crc32(msgspec.json.encode(part, order='sorted')):08x}" for part in parts)

    @property
    def subject(self) -> str:
        """The part of the key that no change of wording alters."""
        return self.key.partition(".")[0]

    def _situation(self) -> Situation:
        if not (offered := situations(self.game)):
            raise NotFound(f"The question {quoted(self.title)} needs the game {quoted(self.game)}, which is not here.")
        return offered[one_of(self.situation, "The situation", offered)]

    def checked(self) -> "OwnQuestion":
        """The same question with its text tidied and every number filled in, if it can be asked."""
        situation = self._situation()
        numbers, versus = situation.read(self.numbers), None if self.versus is None else situation.read(self.versus)
        one_of(self.event, "The event", events(situation.cases(numbers, versus)))
        title = plain_text(self.title, "A question's title", MOST_NAME)
        text = plain_text(self.text, "A question's wording", MOST_WORDING)
        return replace(self, title=title, text=text, numbers=numbers, versus=versus)

    @property
    def question(self) -> Question:
        try:
            return _question(msgspec.json.encode(self))
        except (TypeError, msgspec.ValidationError) as error:
            raise BadInput(f"An OwnQuestion holds only text and whole numbers ({error}).") from None


@lru_cache(maxsize=256)
def _question(packed: bytes) -> Question:
    own = msgspec.json.decode(packed, type=OwnQuestion).checked()
    cases = own._situation().cases(own.numbers, own.versus)
    return Question(
        key=own.key,
        title=own.title,
        text=own.text,
        cases=cases,
        event=own.event,
        choices=(*(case.label for case in cases), SAME) if len(cases) > 1 else (),
        working=lambda: _working(cases, own.event),
    )


def _working(cases: tuple[Case, ...], event: str) -> Working:
    working: Working = []
    for case in cases:
        odds: Any = case.odds()
        found = ways(odds, event) if odds.counted(event) else percent(odds[event])
        why = case.why(event) or filter(None, [odds.working])
        working += [*(part for part in why if part not in working), f"{case.label}: “{event}” comes up in {found}."]
    if len(cases) > 1:
        less, more = sorted(cases, key=lambda case: case.odds()[event])
        gap = more.odds()[event] - less.odds()[event]
        working.append(
            f"So it is likelier with “{more.label}”, by {percent(gap)} of all rolls."
            if gap
            else "So the chances are exactly the same."
        )
    return working
