"""The component: whose secrets are on show, and what a tap does."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from kit.core import HOST, BadInput, Move, Odds, listed, one_of
from kit.core.html import Html, h, join
from kit.files.cells import folded
from kit.games.janken.examples import sample
from kit.games.janken.rules import Game
from kit.games.janken.rules.moves import Bid, Challenge, NameFlaw, Throw
from kit.games.janken.rules.parts import sheet_part
from kit.games.janken.rules.referee import awaited, why_no_flaw
from kit.games.janken.rules.sheets import CATEGORIES, Sheet
from kit.games.janken.rules.state import SIGNS, Contest, Sign, State
from kit.games.janken.widgets import cues, stage
from kit.games.janken.widgets.big_screen import BigScreen
from kit.games.janken.widgets.curtain import MOST_NAMES, curtain, hands_form
from kit.games.janken.widgets.forms import GMTools, SheetEditor, StaticForm
from kit.games.janken.widgets.overview import Overview
from kit.games.janken.widgets.prompts import TRAIT_BUTTON, Prompt, ask, public_odds, trait_buttons
from kit.table import Note, Seat, Table, Undo
from kit.table.undoing import newest_move
from kit.ui import (
    Actions,
    Board,
    Choice,
    Column,
    Form,
    MoveButton,
    Number,
    Panel,
    Row,
    Select,
    Text,
    Toggle,
    reset,
    show,
)
from kit.ui.controls import set_class
from kit.ui.drafts import remember
from kit.ui.moves import MoveAction
from kit.ui.odds_bar import bar

Opening = TypeVar("Opening", Challenge, Bid)
MOST_CHIPS = 6
"""More opponents than this are a drop-down list."""


class JankenChallenge(Panel):
    """Plays trait challenges, on a phone each or by passing one device.

    >>> JankenChallenge(mine=7, theirs=6, bare=True)
    <JankenChallenge>

    `table` is a table to play on one screen, or one of its seats. Without it you get a practice table, under the rules
    in `game`. `mine` and `theirs` are counts of traits: they start a challenge against the computer, ready to throw.
    `bare=True` shows only the challenge, its buttons and its odds.

    `value` is the category of the next challenge. `chances` is the first of the odds on show, and None while the
    curtain is down.
    """

    game_type = Game
    title = "Janken"
    sample = staticmethod(sample)
    styles = (Path(__file__).with_name("janken.css"),)
    stage_type = BigScreen
    cue_for = staticmethod(cues.cue_for)
    interrupts = staticmethod(cues.interrupts)
    moment_of = staticmethod(cues.moment_of)
    _from_numbers = False

    def __init__(
        self,
        table: Table | Seat | None = None,
        *,
        mine: int | None = None,
        theirs: int | None = None,
        bare: bool = False,
        game: Game | None = None,
        **traits: Any,
    ) -> None:
        self._from_numbers = mine is not None or theirs is not None
        super().__init__(table, bare=bare, game=game, start={"mine": mine, "theirs": theirs}, **traits)

    def build(self) -> Iterable[Any]:
        # A table made from plain numbers has one player, who has nobody to hide from.
        self._lifted: str | None = self.table.seats[0].key if self._from_numbers else None
        self._given = (
            {key: each.character for key, each in self.table.state.sheets.items()} if self._from_numbers else {}
        )
        self._odds_shown: Odds[str, Fraction] | None = None
        self._holder: str | None = None
        self._public: object = None
        self._watched = 0
        """The private challenge that its two sides have asked to see together, on a shared screen."""
        self._number = 0
        """That of the latest challenge of the seat in play, as the screen's owner knows it."""
        self._pointed: tuple[object, str | None] = None, None
        self._stood_in: str | None = None
        """The seat whose move the GM is making."""
        self._hands: dict[str, Sign] = {}
        self._unsent: dict[str, list[str]] = {}
        self.stage, self.prompt, self.sheet = Board(), Actions(self), Actions(self)
        self.prompt.add_class("jk-prompt")
        self.odds, self.opponents = Board(), Actions(self)
        self.find, self.opponent = Text("Find someone", hint="Type part of a name"), Select("Challenge")
        self.find.observe(lambda _: None if self._drawing else self._forget_opponent(), "value")
        self.bonus, self.reason = Number("Bonus traits"), Text("From what?", hint="A knife")
        self.flaw = Text("Name a negative trait", hint="Clumsy")
        self.name_flaw = MoveButton(self, "Name it", lambda: NameFlaw(self.flaw.value), then=self.flaw.reset)
        self._declaring = Row(self.bonus, self.reason)
        risk = Board(h("p.pk-muted", "If your opponent has it, they bid one more trait. If not, you do."))
        self._naming = Column(Form(self.flaw, self.name_flaw), risk, cls="pk-tight")
        self.category = Choice("With traits that are", [(category.title(), category) for category in CATEGORIES])
        self.action = Text("What is at stake?", hint="Type it, or just say it aloud")
        self.by_hand = Toggle("Throw with real hands")
        self.hide = self.button("Hide my sheet", self._drop_curtain, "quiet")
        self.editor, self.gm_tools, self.overview = SheetEditor(self), GMTools(self), Overview(self, self._lift_curtain)
        self.static = StaticForm(self)
        self.inputs(self.find, self.opponent, self.category, self.by_hand, self.bonus, self.reason)
        remember(self, "challenges", self._challenges_to_keep, self._restore_challenges)
        remember(self, "hands", lambda: self._hands or None, self._restore_hands)
        whom = Row(self.find, self.opponent, cls="jk-whom")
        stakes = Row(self.action)
        # On a shared screen a reload must put nothing of the last holder's in front of the next.
        for part in (whom, stakes, self._declaring, self._naming, self.static, self.gm_tools):
            part.forgotten_at_reload = self.screen.shared
        show(self.action, not self.bare)
        self._composing = Column(whom, self.opponents, stakes, self.category, cls="jk-composing")
        asking = self._composing, self._declaring, self.prompt, self.odds, self._naming
        self._acting = Column(*asking, Row(self.by_hand, self.hide), cls="jk-acting")
        rest = Column(self.sheet, self.editor, self.gm_tools, cls="jk-rest")
        self._layout = Column(self.stage, self._acting, self.static, self.overview, rest, cls="jk-layout")
        return [self._layout]

    @property
    def holder(self) -> str | None:
        """The seat whose secrets are on show, if any."""
        return None if self.playing == HOST or (self.screen.shared and self._lifted != self.playing) else self.playing

    def read_value(self) -> Any:
        return self.category.value

    def read_chances(self) -> Odds[str, Fraction] | None:
        return self._odds_shown

    def write_value(self, value: Any) -> None:
        self.category.value = one_of(value, "The category", CATEGORIES)

    def _on_show(self, view: State) -> State:
        """What the screen may draw, of the view of the seat in play. With the curtain down, anyone may be looking."""
        if self.holder or not self.screen.shared:
            return view
        public: State = self.game.view(view, None)
        contest = view.latest(self.playing)
        if contest and contest.private and self._is_watched:
            hidden = dict.fromkeys(contest.sealed, "hidden")
            return replace(public, contests=(*public.contests, replace(contest, number=0, sealed=hidden)))
        return public

    @property
    def _is_watched(self) -> bool:
        return 0 < self._watched == self._number

    def _overseen(self, view: State, owners: State) -> State:
        """What the GM's tools may draw. On a shared screen, they tell a player who has the device nothing new."""
        if not self.screen.shared:
            return owners
        if self.holder:
            return view
        return replace(owners, contests=tuple(replace(each, difficulty=0) for each in owners.contests))

    def check(self, move: Move, *, by_gm: bool = False, seat: str | None = None) -> str | None:
        # After a private challenge, an Undo that dimmed by itself would show that the opponent is in another.
        if isinstance(move, Undo) and move.number and self.game.private and not self.is_gm:
            own = self.seat.log[move.number - 1]
            if not (own.final or self.seat.view.under_way):
                return None
        return super().check(move, by_gm=by_gm, seat=seat)

    def undo_about(self) -> str | None:
        """The GM's Undo is for the challenge on screen, unless the GM has since done something else."""
        if self._pointed[0] != (now := (self._seen, self.playing, self.is_gm)):
            self._pointed = now, self._part_to_undo()
        return self._pointed[1]

    def _part_to_undo(self) -> str | None:
        table = self.table
        if not (self.is_gm and self.playing and table.standing and self.seat.view.latest(self.playing)):
            return None
        newest, part = table.log[table.standing - 1], sheet_part(self.playing)
        if newest.seat == table.state.gm and newest.kind != Note.__name__:
            return None
        return None if self.check(Undo(newest_move(table, about=part)), by_gm=True) else part

    def status(self, view: State) -> str:
        view = self._on_show(view)
        if contest := view.contest(self.playing):
            return awaited(view, contest)
        if self._overseeing(view):
            asked = [view.name(key) for each in view.under_way for key in each.asked if not view.is_computer(key)]
            if len(asked) <= 3:
                return f"Waiting for {listed(asked)}"
        elif self.holder and not view.is_computer(self.holder):
            return f"{view.name(self.holder)} may challenge"
        return stage.headline(view, self.game.private)

    def _overseeing(self, view: State) -> bool:
        """Whether this is the GM's own page, while others are in challenges and the GM is not."""
        own = self.is_gm and not self.screen.shared and self.playing == self.screen.owner.key
        return own and not self.bare and bool(view.under_way) and not view.contest(self.playing)

    def next_seat(self) -> str | None:
        held, view = self.screen.held, self.screen.owner.view
        if self.playing and self.playing == self._stood_in:
            return next((key for key in (self.playing, *held) if cues.asked_of(view, key)), self.screen.home)
        if not self.screen.shared or self.playing not in held:
            return super().next_seat()
        contest = view.contest(self.playing)
        if contest is None and not self.holder:
            people = set(self._people(view))
            contest = next((each for each in reversed(view.under_way) if not people.isdisjoint(each.asked)), None)
        if contest is None:
            return self.playing
        # The challenger has first say on Willpower. After that, whoever holds the device throws first.
        order = (*contest.may_spend, self.playing, *contest.asked)
        return next((key for key in order if key in contest.asked and key in self._people(view)), self.playing)

    def _follow_news(self, view: State) -> None:
        contest = view.latest(self.playing)
        public = contest and (self.playing, self._number, contest.tests, contest.phase == "over")
        if public != self._public:
            self._hands = {}
            # Both players will want to look at a reveal or a result, so no sheet may be in sight.
            news = contest and (contest.tests or contest.phase == "over") and self._both_here(view, contest)
            if news and self._public and contest and (not contest.private or self._is_watched):
                self._lifted = None
        self._public = public
        if self._lifted != self.playing:
            self._lifted = None

    def draw(self, view: State) -> None:
        owner = self.screen.owner
        owners: State = view if self.playing in (None, owner.key) else owner.view
        self._number = latest.number if (latest := owners.latest(self.playing)) else 0
        self._follow_news(view)
        contest = view.contest(self.playing)
        if contest and self._entering_both(view, contest):
            self._lifted = None
        holder = self.holder
        absent = self.playing not in self.screen.held and cues.asked_of(view, self.playing)
        self._stood_in = self.playing if absent else None
        own, view = view.latest(self.playing), self._on_show(view)
        self._draw_stakes(view, holder)
        shown = self.playing if holder or view.latest(self.playing) else None
        self.stage.draw(stage.stage(view, shown, self.screen.shared, self.game.private))
        set_class(self._layout, "jk-overseeing", self._overseeing(view))
        self._draw_prompt(view, holder, own)
        overseen = self._overseen(view, owners)
        self.overview.update(overseen, show(self.overview, self.is_gm and not self.bare))
        self._draw_sheet(view, holder)
        if show(self.gm_tools, self.is_gm and not self.bare):
            self.gm_tools.update(view, holder, overseen)
        if show(self.static, self.is_gm and not self.bare):
            self.static.update(view)
        set_class(self._layout, "jk-setting", self.is_gm and self.static.is_open and not contest)

    def _draw_prompt(self, view: State, holder: str | None, own: Contest | None) -> None:
        """`own` is the latest challenge of the seat in play, which `view` may hide."""
        contest = own if own and own.phase != "over" else None
        person = holder if holder and not view.is_computer(holder) else None
        show(self._composing, person and not contest)
        phase = contest.phase if person and contest and person in contest.asked else None
        show(self._declaring, self.game.bonus_traits and person and (not contest or phase == "bid"))
        show(self._naming, phase == "throw" and contest and person and not why_no_flaw(self.game, contest, person))
        self.prompt.begin()
        if person and contest:
            by_hand = partial(self._by_hand, view, contest)
            known, first_bid = self._known(contest.other(person)), {"fill": self._declared, "then": self._bid_made}
            asking = Prompt(
                self.game, view, contest, person, self.check, by_hand, self.prompt, known, self.screen.shared, first_bid
            )
            self.prompt.draw(asking.draw())
            drawn, self._odds_shown = asking.odds(brief=self.bare)
        else:
            self.prompt.draw(self._challenge_prompt(view, person) if person else self._other_prompt(view, contest, own))
            drawn, self._odds_shown = public_odds(self.game, view) if self.playing is None else (None, None)
        self.odds.draw(drawn)
        throwing = contest and contest.phase == "throw" and self.playing in contest.asked
        throwing = throwing and (view.contest(self.playing) or self.by_hand.value)
        show(self.by_hand, contest and throwing and not view.is_computer(contest.defender) and not self.bare)
        show(self.hide, holder and self.screen.shared and not (self.bare and self._from_numbers))
        show(self._acting, holder or self.prompt.html or drawn)
        set_class(self._layout, "jk-watching", not (holder or self.prompt.html))

    def _known(self, key: str) -> Sheet | None:
        """A sheet that was made from the user's own numbers is no secret, until somebody rewrites it."""
        sheet: Sheet | None = self.table.state.sheets.get(key) if key in self._given else None
        return sheet if sheet and sheet.character == self._given[key] else None

    def _still(self) -> Html:
        contest = self.table.audience.view.contest(self.playing)
        # Once the counts are shown, the audience's own picture has the odds.
        is_open = contest and not contest.counts and all(map(self._known, contest.sides))
        return join(
            super()._still(), is_open and self.chances and h("div.pk", bar(self.chances, caption=self.chances.title))
        )

    def _draw_sheet(self, view: State, holder: str | None) -> None:
        self.sheet.begin()
        drawing = stage.brief_sheet if self.bare else stage.sheet
        self.sheet.draw(holder and drawing(view.name(holder), view.sheets[holder], self.sheet))
        self.editor.update(view, holder)
        show(self.editor, holder and not view.contest(holder) and not self.bare)

    def _draw_stakes(self, view: State, holder: str | None) -> None:
        """A challenge that is being written waits for its player, while someone else has the device."""
        opponent = action = ""
        if holder != self._holder:
            self._unsent = self._unsent_challenges()
            self._holder = holder
            self._forget_opponent()
            reset(self.find, self.action, self.bonus, self.reason, self.flaw)
            if self.screen.shared:
                self.overview.is_open = False
            self.gm_tools.forget()
            self.static.forget()
            opponent, action = self._unsent.pop(holder or "", ("", ""))
        busy = {key for each in view.under_way for key in each.sides}
        wanted = folded(self.find.value) if show(self.find, len(view.seats) > MOST_NAMES) else ""
        others = [
            (seat.name + (" (in a challenge)" if seat.key in busy else ""), seat.key)
            for seat in view.seats
            if holder and seat.key != holder and (not wanted or wanted in folded(seat.name))
        ]
        lead = f"{len(others) or 'No'} names match" if wanted and len(others) != 1 else "Choose someone"
        # Even the only opponent must be picked, or one stray tap would start a challenge.
        self.opponent.offer(([(lead, "")] if holder else []) + others)
        if any(key == opponent for _, key in others):
            self.opponent.enter(opponent)
        if action:
            self.action.enter(action)
        self._draw_opponents(view, [key for _, key in others] if len(others) <= MOST_CHIPS else [], busy)

    def _draw_opponents(self, view: State, keys: list[str], busy: set[str]) -> None:
        """A chip is one tap, and the list is two. The list still holds the choice, and keeps it over a reload."""

        def chip(key: str) -> Html:
            name = view.name(key)
            pick = self.opponents.tap(name, partial(self.opponent.enter, key), key)
            said, on = key in busy and h("span.pk-unseen", " (in a challenge)"), key == self.opponent.value
            return h(
                "button.pk-chip", name, said, type="button", cls=said and "jk-busy", data_pick=pick, aria_pressed=on
            )

        self.opponents.begin()
        chips = h(
            "div.pk-chips", h("span.pk-label", "Challenge"), map(chip, keys), role="group", aria_label="Challenge"
        )
        self.opponents.draw(bool(keys) and chips)
        set_class(self.opponent, "jk-as-chips", keys)

    def _forget_opponent(self) -> None:
        self.opponent.entered = False
        self.opponent.offer(())

    def _unsent_challenges(self) -> dict[str, list[str]]:
        draft = [field.value if field.entered else "" for field in (self.opponent, self.action)]
        return self._unsent | ({self._holder: draft} if self._holder and any(draft) else {})

    def _challenges_to_keep(self) -> object:
        return (self.screen.shared and self._unsent_challenges()) or None

    def _restore_challenges(self, kept: object) -> None:
        for key, draft in kept.items() if isinstance(kept, dict) else ():
            match draft:
                case [str(opponent), str(action)]:
                    self._unsent[key] = [opponent, action]

    def _restore_hands(self, kept: object) -> None:
        if isinstance(kept, dict):
            self._hands = {key: sign for key, sign in kept.items() if sign in SIGNS}
            self.refresh()

    def _resume_drafts(self, drafter: object) -> bool:
        # What a shared screen keeps is either public, or waits behind the curtain for its own player.
        return self.screen.shared or super()._resume_drafts(drafter)

    def _challenge_prompt(self, view: State, person: str) -> Html:
        def completed(trait: str) -> Challenge:
            if not self.opponent.value:
                raise BadInput("Choose whom to challenge first.")
            return self._declared(Challenge(self.opponent.value, category, trait, self.action.value))

        def sent() -> None:
            self._unsent.pop(person, None)
            reset(self.find, self.action)
            self._forget_opponent()
            self._bid_made()

        def button(label: str, trait: str) -> Html | None:
            move = Challenge("", category, trait)
            if not (self.game.private and self.opponent.value):
                return self.prompt.move(label, move, tag=TRAIT_BUTTON, fill=lambda _: completed(trait), then=sent)
            # Never dimmed: that would show, without a tap, whenever the one chosen is in a challenge.
            press = partial(MoveAction(self, partial(completed, trait), then=sent).press, label)
            pick = self.prompt.tap(label, press, (move, person))
            return h(f"{TRAIT_BUTTON}.pk-move", label, type="button", data_pick=pick)

        chosen, category = self.opponent.value, self.category.value
        return join(
            ask(f"Bid a trait to challenge {view.name(chosen)}." if chosen else "Choose someone, then bid a trait."),
            trait_buttons(view.sheets[person].traits(category), category, button),
        )

    def _declared(self, move: Opening) -> Opening:
        return replace(move, bonus=self.bonus.value, reason=self.reason.value) if self.game.bonus_traits else move

    def _bid_made(self) -> None:
        reset(self.bonus, self.reason)

    def _other_prompt(self, view: State, contest: Contest | None, own: Contest | None) -> Html | None:
        if contest and self._entering_both(view, contest):
            enter = partial(self._enter_hands, contest)
            return hands_form(self.prompt, view, contest, self._hands, self._choose_hand, enter)
        if self.holder:
            return h("p.pk-note", "The computer plays this character, and answers any challenge at once.")
        if not self.screen.shared:
            return None
        people = self._people(view)
        if self.playing and self.playing not in (HOST, *self.screen.held):
            people = [*people, self.playing]
        if not people:
            return None
        drawn = curtain(
            self.prompt, view, self.playing, people, self._lift_curtain, contest=contest, has_list=not self.bare
        )
        if not (own and own.private and self._both_here(view, own)):
            return drawn
        label = "Hide the challenge" if self._is_watched else "Show the challenge to both sides"
        return join(drawn, self.prompt.plain(label, partial(self._watch, self._number), "quiet"))

    def _watch(self, number: int) -> None:
        self._watched = 0 if number == self._watched else number
        self.refresh()

    def _people(self, view: State) -> list[str]:
        """The players who use this screen."""
        held = set(self.screen.held)
        return [seat.key for seat in view.seats if seat.key in held and not view.is_computer(seat.key)]

    def _both_here(self, view: State, contest: Contest) -> bool:
        return self.screen.shared and set(contest.sides) <= set(self._people(view))

    def _by_hand(self, view: State, contest: Contest) -> bool:
        return bool(self.by_hand.value) and not view.is_computer(contest.defender)

    def _entering_both(self, view: State, contest: Contest) -> bool:
        return self._by_hand(view, contest) and contest.phase == "throw" and self._both_here(view, contest)

    def _drop_curtain(self) -> None:
        self._lifted = None
        self.refresh()

    def _lift_curtain(self, key: str) -> None:
        self.playing = key
        self._lifted = self.playing
        self.refresh()

    def _choose_hand(self, key: str, sign: Sign) -> None:
        self._hands[key] = sign
        self.refresh()

    def _enter_hands(self, contest: Contest) -> None:
        if any(key not in self._hands for key in contest.asked):
            raise BadInput("Choose what each player threw.")
        self._watched = self._number  # Both are at the device, and will want the verdict.
        for key, sign in [(key, self._hands[key]) for key in contest.asked]:
            if not self.play(Throw(sign, by_hand=True), seat=key):
                return
