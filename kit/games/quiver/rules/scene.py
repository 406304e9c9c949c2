"""A move being worked out: the state so far, and what has been said."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from kit.core import Dice, IllegalMove, Line, Step
from kit.core.dice import NoDice
from kit.games.quiver.rules.rulings import Rules
from kit.games.quiver.rules.sheet import Character
from kit.games.quiver.rules.state import Fight, State

DEBTS = {"break": "break an item to make room", "loss": "roll for the destroyed item", "wound": "roll for a wound"}


class Scene:
    """States are immutable, so a refusal half way through has changed nothing."""

    def __init__(self, game: Rules, state: State, seat: str, dice: Dice | None = None) -> None:
        self.game, self.state, self.seat = game, state, seat
        self.dice = dice or NoDice()
        self.lines: list[Line] = []
        self.outcome: str | int | None = None
        self.sheets_read: set[str] = set()

    def step(self, about: tuple[str, ...] = ()) -> Step[State]:
        return Step(self.state, tuple(self.lines), self.outcome, about=about)

    def say(self, text: str, rule: str = "") -> None:
        self.lines.append(Line(text, rule))

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def put(self, key: str, character: Character, **fields: Any) -> Character:
        character = replace(character, **fields) if fields else character
        self.change(characters={**self.state.characters, key: character})
        return character

    @property
    def name(self) -> str:
        return self.state.called(self.seat)

    @property
    def fight(self) -> Fight:
        if self.state.fight is None:
            raise IllegalMove("There is no fight going on.")
        return self.state.fight

    def change_fight(self, **fields: Any) -> None:
        self.change(fight=replace(self.fight, **fields))

    def fighting(self, key: str) -> bool:
        return self.state.fight is not None and key in self.state.fight.party

    def only_gm(self, action: str) -> None:
        self.state.only_gm(self.seat, action)

    def subject(self, who: str | None, action: str) -> str:
        """The seat that a move is about: the mover's own, or for the GM anyone's."""
        key = self.seat if who is None else self.state.whose(who)
        if key != self.seat:
            self.only_gm(action)
        return key

    def sheet(self, key: str) -> Character:
        if key not in self.state.characters:
            raise IllegalMove(f"{self.state.name(key)} has no character yet.")
        self.sheets_read.add(key)
        return self.state.characters[key]

    def alive(self, key: str) -> Character:
        character = self.sheet(key)
        if character.status == "dead":
            raise IllegalMove(f"{character.name} is dead.")
        return character

    def settled(self, key: str) -> Character:
        character = self.sheet(key)
        if character.owes:
            raise IllegalMove(f"{character.name} must first {DEBTS[character.owes]}.")
        return character

    def able(self, key: str) -> Character:
        """A character who is awake and owes nothing."""
        character = self.settled(key)
        if character.status != "up":
            raise IllegalMove(f"{character.name} is {character.status}.")
        return character

    def at_peace(self, key: str, action: str) -> None:
        if self.fighting(key):
            raise IllegalMove(f"{self.state.called(key)} cannot {action} in the middle of a fight.")

    def no_fight(self) -> None:
        if self.state.fight:
            raise IllegalMove("Finish the fight first.")

    def close_rolls(self, keys: Iterable[str]) -> None:
        """For these seats, the moment for a push has passed."""
        rolls = self.state.rolls
        if late := {key: replace(rolls[key], open=False) for key in keys if key in rolls and rolls[key].open}:
            self.change(rolls=rolls | late)
