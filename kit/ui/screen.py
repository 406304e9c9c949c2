"""Which seats this screen may play, and with what rights."""

import weakref

from kit.core import HOST, IllegalMove
from kit.table import Note, Seat, Table
from kit.table.seat import SharedSeat

_showing_gms_log: "weakref.WeakSet[Table]" = weakref.WeakSet()


class Screen:
    """Given a table, a shared screen: every seat that no phone has taken, and the GM. Given a seat, that one."""

    def __init__(self, source: Table | Seat) -> None:
        self.table = source if isinstance(source, Table) else source.table
        self._own = None if isinstance(source, Table | SharedSeat) else source

    @property
    def shared(self) -> bool:
        return self._own is None

    @property
    def owner(self) -> Seat:
        """The seat whose rights the screen has."""
        return self._own or self.table.gm

    @property
    def gm(self) -> Seat | None:
        return self.owner if self.owner.is_gm else None

    @property
    def reader(self) -> Seat:
        """Whose log is shown. A shared screen is in everyone's sight, unless the GM has said that it is not."""
        return self._own or (self.table.gm if self.shows_gms_log else self.table.audience)

    @property
    def keeps_gms_log(self) -> bool:
        """Whether this is a shared screen, at a table where the audience's log leaves out whole stretches of play."""
        return self.shared and bool(self.table.game.hides_who_is_playing())

    @property
    def shows_gms_log(self) -> bool:
        return self.table in _showing_gms_log and self.keeps_gms_log

    def show_gms_log(self, shown: bool) -> None:
        """For every component of this page that has the table, until the page is closed."""
        (_showing_gms_log.add if shown and self.shared else _showing_gms_log.discard)(self.table)
        self.table.followers.tell()

    @property
    def held(self) -> list[str]:
        """The seats that are this screen's own."""
        state = self.table.state
        if own := self._own:
            others = (
                self.table.links.others(own.link_secret) if own.link_secret and self.table.game.several_seats else ()
            )
            return [] if own.key is None else [own.key, *(key for key in state.keys if key in others)]
        taken, bots = self.table.links.taken - {state.gm}, self.table.bots
        return [key for key in state.keys if key not in taken and key not in bots] + (
            [HOST] if state.gm == HOST else []
        )

    @property
    def home(self) -> str | None:
        """The seat to rest on: the owner's, unless a bot has that."""
        key = self.owner.key
        return next(iter(self.held), key) if self.shared and key in self.table.bots else key

    @property
    def own_place(self) -> int | None:
        """The `own` of a ring. A shared screen has none, or its table would spin at every turn."""
        keys = self.table.state.keys
        return keys.index(self._own.key) if self._own and self._own.key in keys else None

    @property
    def playable(self) -> list[str]:
        """Those, and the seats that the GM may act for."""
        state = self.table.state
        return [*state.keys, *([HOST] if state.gm == HOST else [])] if self.gm else self.held

    def seat(self, key: str | None) -> Seat:
        if key is None or key == self.owner.key:
            return self.owner
        if key in self.held:
            return Seat(self.table, key, link=self.owner.link_secret)
        return self.owner.acting_for(self.table.state.name(key))

    def take(self, key: str | None) -> None:
        """Checks that the screen may turn to a seat. Seeing another's secrets is written in the log."""
        if key is None or key in self.held:
            return
        if key not in self.playable:
            raise IllegalMove("This screen cannot play that seat.")
        if self.table.game.has_secrets:
            name, to = self.table.state.name, (key,) if self.table.game.hides_who_is_playing() else None
            self.owner.play(
                Note(f"{self.owner.name} opens the seat of {name(key)}, and can see its secrets.", to),
                seen=len(self.table.log),
            )
