"""The game, and the rule that plays each move."""

from collections.abc import Iterable
from typing import ClassVar

from kit.core import Dice, Move, Player, Step
from kit.core.game import overrides
from kit.games.quiver.rules import (
    amend,
    camp,
    carrying,
    combat,
    creation,
    entries,
    gear,
    harm,
    parts,
    pools,
    turns,
    words,
)
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.candidates import candidates
from kit.games.quiver.rules.rulings import Rules
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.state import State


def _known(state: State, seat: str | None) -> State:
    return state.without_health() if state.health_hidden and seat != state.gm else state


class Game(Rules, frozen=True, kw_only=True):
    """The rules of Quiver, with your table's rulings.

    >>> game = quiver.Game(pushes=2)
    >>> quiver.odds(3, push=True, game=game)
    Odds(success: 80.6%, failure: 19.4%)

    `pushes` is how many times one roll can be pushed, from 1 to 12. `adversaries_take_retaliation` says whether an
    adversary who rolls under a character's Armor is hurt by it. `wound_roll_counts_new` says whether a wound counts
    itself in its own roll. `show_odds=False` hides the odds during play.

    For a house rule, subclass it and override any of `winning_faces`, `succeeds`, `pool`, `attack`, `adversary_attack`,
    `retaliation`, `absorb`, `wound_row`, `stepped`, `attack_die` and `adversary_die`, or `play` itself.
    """

    name: ClassVar[str] = "quiver"
    title: ClassVar[str] = "Quiver"
    state_type = State

    def how_to_play(self) -> tuple[str, ...]:
        changed = (
            ("A house rule may change any of this: the log shows what happens.",)
            if overrides(self, Game, "play")
            else ()
        )
        return (*words.how_to_play(self), *changed)

    def terms(self) -> dict[str, str]:
        return words.terms(self)

    def start(self, seats: tuple[Player, ...]) -> State:
        return State(seats=seats)

    def reseat(self, state: State, seats: tuple[Player, ...]) -> Step[State]:
        scene = Scene(self, state, state.gm)
        for key in state.keys:
            if all(seat.key != key for seat in seats):
                creation.forget(scene, key)
                if key in state.characters:
                    scene.say(f"{state.called(key)} leaves the party.", "A leaver's character takes their gear along.")
        scene.change(seats=seats)
        turns.advance(scene)
        return scene.step()

    def waiting(self, state: State) -> tuple[str, ...]:
        return tuple(dict(turns.waits(state)))

    def prompt(self, state: State, seat: str) -> object:
        """Players work on their own sheets, roll initiative and camp all at once. Only their own lot matters."""
        character, fight = state.characters.get(seat), state.fight
        due = [what for key, what in turns.waits(state) if key == seat]
        moment = (fight.round, fight.turn, fight.drawn) if fight else None
        return due, moment, character and (character.name, character.status), state.burden(seat), state.rolls.get(seat)

    def moves(self, state: State, seat: str) -> Iterable[Move]:
        """In a fight, the first legal one for the first waiting seat is a plain way to play, and ends the fight."""
        return candidates(_known(state, seat), seat)

    def view(self, state: State, seat: str | None) -> State:
        return _known(state, seat)

    def secret_moves(self, state: State) -> tuple[type[Move], ...]:
        return (m.StartFight, m.Reinforce, m.Amend, m.AddLists, m.EditEntry) if state.health_hidden else ()

    def play(self, state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        scene = Scene(self, state, seat, dice)
        self.handler_for(move)(scene, move)
        harm.spare_the_empty_handed(scene)
        turns.advance(scene)
        # What a house rule adds to a move may touch any part.
        return scene.step(() if overrides(self, Game, "play") else parts.about(state, scene, move))

    def take_back(self, state: State, before: State, about: tuple[str, ...]) -> State:
        return parts.take_back(state, before, about)

    handlers = {
        m.Create: creation.create,
        m.ReadyMade: creation.take_ready_made,
        m.ReadyParty: creation.ready_party,
        m.Describe: creation.describe,
        m.Retire: creation.retire,
        m.Bond: creation.bond,
        m.NameGroup: creation.name_group,
        m.AddLists: entries.add_lists,
        m.Shift: gear.shift,
        m.Gain: gear.gain,
        m.Drop: gear.drop,
        m.Give: gear.give,
        m.Use: gear.use,
        m.Learn: gear.learn,
        m.Harvest: gear.harvest,
        m.SideEffect: gear.side_effect,
        m.Action: pools.action,
        m.Reaction: pools.reaction,
        m.Cast: pools.cast,
        m.Initiative: pools.initiative,
        m.Maneuver: pools.maneuver,
        m.Push: pools.push,
        m.Accept: pools.accept,
        m.Suffer: harm.suffer,
        m.RollWound: harm.roll_wound,
        m.RollLoss: harm.roll_loss,
        m.Break: harm.break_item,
        m.Perish: harm.perish,
        m.StartFight: combat.start,
        m.Reinforce: combat.reinforce,
        m.Attack: combat.attack,
        m.Strike: combat.strike,
        m.Harm: combat.harm,
        m.HideHealth: combat.hide_health,
        m.EndTurn: combat.end_turn,
        m.EndRound: combat.end_round,
        m.EndFight: combat.end_fight,
        m.MakeCamp: camp.make_camp,
        m.Mend: camp.mend,
        m.Cook: camp.cook,
        m.Brew: camp.brew,
        m.PlayMusic: camp.play_music,
        m.Scout: camp.scout,
        m.KeepWatch: camp.keep_watch,
        m.Rest: camp.rest,
        m.BreakCamp: camp.break_camp,
        m.Town: camp.town,
        m.Amend: amend.amend,
        m.Carry: carrying.carry,
        m.EditBond: creation.edit_bond,
        m.RemoveBond: creation.remove_bond,
        m.EditEntry: entries.edit_entry,
        m.RemoveEntry: entries.remove_entry,
    }
    move_types = tuple(handlers)
