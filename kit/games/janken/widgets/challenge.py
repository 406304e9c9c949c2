"""The janken component: which of its parts are on screen now, and where."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from kit.core import Move, Odds, listed, one_of
from kit.core.html import Html, h, join
from kit.games.janken.examples import sample
from kit.games.janken.rules import Game
from kit.games.janken.rules.parts import sheet_part
from kit.games.janken.rules.referee import awaited, why_no_flaw
from kit.games.janken.rules.sheets import CATEGORIES, Sheet
from kit.games.janken.rules.state import SIGNS, Contest, State
from kit.games.janken.widgets import cues, stage
from kit.games.janken.widgets.bidding import CATEGORY, OPPONENT, STAKES, Bidding
from kit.games.janken.widgets.big_screen import BigScreen
from kit.games.janken.widgets.curtain import both_hands, curtain, passing_on
from kit.games.janken.widgets.device import Device, Unsent
from kit.games.janken.widgets.editor import EDITOR, editor
from kit.games.janken.widgets.gm_tools import CALL_OFF, STATIC, TOOLS, static_form, tools
from kit.games.janken.widgets.overview import OVERVIEW, overview
from kit.games.janken.widgets.prompts import Prompt, public_odds
from kit.table import Note, Seat, Table, Undo
from kit.table.undoing import newest_move
from kit.ui import Panel, Toggle
from kit.ui.controls import set_class
from kit.ui.drafts import remember
from kit.ui.odds_bar import bar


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

    def build(self) -> None:
        self.device = Device(self)
        # A table made from plain numbers has one player, who knows both sheets.
        self._sheets_given = self.table.state.sheets if self._from_numbers else {}
        self._unsent = Unsent()
        self._odds_shown: Odds[str, Fraction] | None = None
        self._undo_found: tuple[object, str | None] = None, None
        if self.screen.shared:
            labels = OPPONENT, STAKES
            remember(self, "challenges", partial(self._unsent.saved, labels), partial(self._unsent.restore, labels))
        remember(self, "hands", lambda: self.device.hands or None, self._restore_hands)

    @property
    def holder(self) -> str | None:
        """The seat whose secrets are on show, if any."""
        return self.device.holder

    # What is on screen.

    def draw(self, view: State) -> Iterator[Any]:
        owners_view = view if self.playing in (None, self.screen.owner.key) else self.screen.owner.view
        latest, by_hand = view.latest(self.playing), self.toggle("Throw with real hands")
        self.device.follow(view, owners_view)
        if self._enters_both_hands(view, latest, by_hand):
            self.device.drop_curtain()
        if self.holder != self._unsent.holder:
            self._pass_device()
        view, holder = self.device.visible(view), self.holder

        whose = self.playing if holder or view.latest(self.playing) else None
        challenge = self.board("stage", stage.stage(view, whose, self.screen.shared, self.game.private))
        question = self._question(view, latest, by_hand)
        sheet = list(self._sheet(view))
        static, everyone, gm_tools = self._gm_folds(view, owners_view) if self.is_gm and not self.bare else [None] * 3
        rest = self.column(sheet, gm_tools, cls="jk-rest")

        layout = self.column(challenge, question, static, everyone, rest, cls="jk-layout")
        set_class(layout, "jk-watching", not (holder or self.control("prompt").html))
        set_class(layout, "jk-overseeing", self._is_overseeing(view))
        set_class(layout, "jk-setting", static and static.is_open and not (latest and latest.phase != "over"))
        yield layout

    def _pass_device(self) -> None:
        """Leaves nothing of the last holder's in the page. Fields outside these folds are `about` the holder."""
        self._unsent.pass_to(self.holder)
        self.forget_folds(EDITOR, STATIC, TOOLS)
        if self.screen.shared:
            self.forget_folds(OVERVIEW)

    def _question(self, view: State, latest: Contest | None, by_hand: Toggle) -> Any:
        """What is being asked, with its fields and odds. `view` may hide the `latest` challenge of the seat in play."""
        holder, bidding = self.holder, Bidding(self, view, self._unsent)
        player = holder if holder and not view.is_computer(holder) else None
        contest = latest if latest and latest.phase != "over" else None
        asked = contest.phase if contest and self.playing in contest.asked else None
        may_use_hands = contest is not None and not view.is_computer(contest.defender)

        words: Html | None
        if player and contest:
            known, uses_hands = self._known_sheet(contest.other(player)), by_hand.value and may_use_hands
            prompt = Prompt(self, view, contest, player, uses_hands, known, bidding.first_bid)
            words, (odds, self._odds_shown) = prompt.draw(), prompt.odds(brief=self.bare)
        else:
            words = bidding.challenge_prompt(player) if player else self._without_a_player(view, latest, by_hand)
            odds, self._odds_shown = public_odds(self.game, view) if self.playing is None else (None, None)

        has_news = latest and self.device.has_private_news(view, latest)
        if latest and has_news:
            words = join(words, passing_on(self, self.device, view, latest))
        must_pass = has_news and contest and not asked
        hide = self.button("Hide my sheet", self.device.drop_curtain, "quiet")
        may_hide = holder and self.screen.shared and not (must_pass or self.device.is_alone(view))
        # The switch would give away a throw in a private challenge, unless it is on already.
        is_throwing = asked == "throw" and (view.contest(self.playing) or by_hand.value)
        may_name_flaw = player and contest and asked == "throw" and not why_no_flaw(self.game, contest, player)
        column = self.column(
            player and not contest and bidding.challenge_form,
            player and self.game.bonus_traits and (not contest or asked == "bid") and bidding.bonus_form,
            self.board("prompt", words, cls="jk-prompt"),
            self.board("odds", odds),
            may_name_flaw and bidding.flaw_form,
            is_throwing and may_use_hands and not self.bare and by_hand,
            may_hide and hide,
            cls="jk-acting",
        )
        return column if holder or words or odds else None

    def _without_a_player(self, view: State, latest: Contest | None, by_hand: Toggle) -> Html | None:
        if latest and self._enters_both_hands(view, latest, by_hand):
            return both_hands(self, self.device, view, latest)
        if self.holder:
            return h("p.pk-note", "The computer plays this character, and answers any challenge at once.")
        return curtain(self, self.device, view, latest) if self.screen.shared else None

    def _enters_both_hands(self, view: State, contest: Contest | None, by_hand: Toggle) -> bool:
        return bool(
            by_hand.value and contest and contest.phase == "throw" and self.device.has_both_sides(view, contest)
        )

    def _sheet(self, view: State) -> Iterator[Any]:
        holder, drawing = self.holder, stage.brief_sheet if self.bare else stage.sheet
        yield self.board("sheet", holder and drawing(view.name(holder), view.sheets[holder], self.taps))
        fold = editor(self, view, self._unsent)  # Asked for even in a challenge, which its draft outlasts.
        if holder and not view.contest(holder) and not self.bare:
            yield fold

    def _gm_folds(self, view: State, owners_view: State) -> list[Any]:
        overseen = self.device.visible_to_gm(view, owners_view)
        static = self.fold(STATIC, partial(static_form, self, self.device, view))
        everyone = overview(self, self.device, overseen)
        gm_tools = self.fold(TOOLS, partial(tools, self, view, self.holder, overseen))
        if self.screen.shared:
            static.forgotten_at_reload = everyone.forgotten_at_reload = gm_tools.forgotten_at_reload = True
            if not self.holder and not gm_tools.is_open:
                self.forget(CALL_OFF)  # It names the sides of private challenges.
        return [static, everyone, gm_tools]

    def status(self, view: State) -> str:
        view = self.device.visible(view)
        if contest := view.contest(self.playing):
            return awaited(view, contest)
        if self._is_overseeing(view):
            asked = [view.name(key) for each in view.under_way for key in each.asked if not view.is_computer(key)]
            if len(asked) <= 3:
                return f"Waiting for {listed(asked)}"
        elif self.holder and not view.is_computer(self.holder):
            return f"{view.name(self.holder)} may challenge"
        return stage.headline(view, self.game.private)

    def _is_overseeing(self, view: State) -> bool:
        """Whether this is the GM's own page, while others are in challenges and the GM is not."""
        own = self.is_gm and not self.screen.shared and self.playing == self.screen.owner.key
        return own and not self.bare and bool(view.under_way) and not view.contest(self.playing)

    def next_seat(self) -> str | None:
        return self.device.next_seat(super().next_seat())

    # In a notebook.

    def read_value(self) -> Any:
        return self.control(CATEGORY).value

    def write_value(self, value: Any) -> None:
        self.control(CATEGORY).value = one_of(value, "The category", CATEGORIES)

    def read_chances(self) -> Odds[str, Fraction] | None:
        return self._odds_shown

    def _known_sheet(self, key: str) -> Sheet | None:
        """A sheet that was made from the user's own numbers is no secret, until somebody rewrites it."""
        given = self._sheets_given.get(key)
        sheet: Sheet | None = given and self.table.state.sheets.get(key)
        return sheet if given and sheet and sheet.character == given.character else None

    def _still(self) -> Html:
        contest = self.table.audience.view.contest(self.playing)
        # Once the counts are shown, the audience's own picture has the odds.
        is_open = contest and not contest.counts and all(map(self._known_sheet, contest.sides))
        odds = is_open and self.chances and h("div.pk", bar(self.chances, caption=self.chances.title))
        return join(super()._still(), odds)

    # Undo.

    def check(self, move: Move, *, by_gm: bool = False, seat: str | None = None) -> str | None:
        # After a private challenge, an Undo that dimmed by itself would show that the opponent is in another.
        if isinstance(move, Undo) and move.number and self.game.private and not self.is_gm:
            own = self.seat.log[move.number - 1]
            if not (own.final or self.seat.view.under_way):
                return None
        return super().check(move, by_gm=by_gm, seat=seat)

    def undo_about(self) -> str | None:
        """The GM's Undo is for the challenge on screen, unless the GM has since done something else."""
        if self._undo_found[0] != (now := (self._seen, self.playing, self.is_gm)):
            self._undo_found = now, self._part_to_undo()
        return self._undo_found[1]

    def _part_to_undo(self) -> str | None:
        table = self.table
        if not (self.is_gm and self.playing and table.standing and self.seat.view.latest(self.playing)):
            return None
        newest, part = table.log[table.standing - 1], sheet_part(self.playing)
        if newest.seat == table.state.gm and newest.kind != Note.__name__:
            return None
        return None if self.check(Undo(newest_move(table, about=part)), by_gm=True) else part

    # After a reload.

    def _restore_hands(self, kept: object) -> None:
        if isinstance(kept, dict):
            self.device.hands = {key: sign for key, sign in kept.items() if sign in SIGNS}
            self.refresh()

    def _resume_drafts(self, drafter: object) -> bool:
        # What a shared screen keeps is either public, or waits behind the curtain for its own player.
        return self.screen.shared or super()._resume_drafts(drafter)
