"""Small changes to each judgement, for the odds and the words to follow."""

from kit.games import janken


class Margin(janken.Game, frozen=True, kw_only=True):
    """A challenger needs two more traits to take a tie, and an overbid only as many as the opponent."""

    name = "janken-margin"

    def judge(self, my_sign, their_sign, mine, theirs):
        if my_sign == their_sign:
            return "win" if mine >= theirs + 2 else "lose"
        return super().judge(my_sign, their_sign, mine, theirs)

    def overbid_holds(self, mine, theirs):
        return mine + 1 >= theirs


class Dogged(janken.Game, frozen=True, kw_only=True):
    """Two retests each, never by Ability, and draws too."""

    name = "janken-dogged"

    def may_retest(self, outcome):
        return outcome != "win"

    def retests_left(self, used):
        return ("willpower", "overbid") if len(used) < 2 else ()


class OwnPlay(janken.Game, frozen=True, kw_only=True):
    name = "janken-own-play"

    def play(self, state, seat, move, dice):
        return super().play(state, seat, janken.Throw("rock") if move == janken.Throw("paper") else move, dice)
