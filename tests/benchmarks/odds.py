"""The kit's odds beside icepool's, in one run, with cold caches. Each pair of answers must agree.

python -m tests.benchmarks.odds [--quick]      --quick leaves out icepool's duel, which is slow
"""

import sys
from collections import Counter
from fractions import Fraction
from functools import cache

import icepool
from icepool import Die

from kit.core import odds_of
from kit.games import janken, plotlights, quiver, tqb, upkeep
from tests.benchmarks.measuring import print_table
from tests.benchmarks.timing import forget, machine, seconds, timed, verdict

REPEATS = 15


def die(sides):
    """A new die each time: icepool keeps its sums and pools on the die."""
    return Die(range(1, sides + 1))


def cold():
    forget()
    for name, module in list(sys.modules.items()):
        if name.startswith("icepool"):
            for each in list(vars(module).values()):
                if hasattr(each, "cache_clear"):
                    each.cache_clear()
    icepool.math.comb_row_cache.clear()


def chances(found):
    return {outcome: Fraction(ways, found.denominator()) for outcome, ways in found.items()}


def ice_tqb(dice, ruling):
    if ruling == "cancel":
        lead = dice @ Die({1: 1, -1: 1, 0: 4})
        return chances(lead.map(lambda lead: "victory" if lead > 0 else "defeat" if lead < 0 else "guided"))
    ranks = ["guided", "defeat", "victory"] if ruling == "victory" else ["guided", "victory", "defeat"]
    return chances(Die({0: 4, 1: 1, 2: 1}).highest(dice).map(lambda rank: ranks[rank]))


def ice_pool(dice, push):
    hit = die(6) == 6
    hit = hit.reroll([False], depth=1) if push else hit
    found = hit.highest(dice) if dice else hit.lowest(2)
    return chances(found.map(lambda hit: "success" if hit else "failure"))


def ice_attack(sides, armor):
    def kind(face):
        return "crit" if face == sides else "hit" if face > armor else "graze" if face == armor else "retaliation"

    return chances(die(sides).map(kind))


def ice_d20(target, bonus):
    def result(face):
        return "fumble" if face == 1 else "success" if face == 20 or face + bonus >= target else "failure"

    return chances(die(20).map(result))


def ice_janken(mine, theirs):
    """With mine ahead on traits."""
    test = Die({"win": 2, "lose": 1})

    def after(mine, theirs):
        return test.map(
            lambda result: (
                after(mine - 1, theirs)
                if result == "lose" and mine
                else after(mine, theirs - 1)
                if result == "win" and theirs
                else result
            )
        )

    return chances(after(mine, theirs))


def single_rolls():
    for ruling in ("victory", "defeat", "cancel"):
        game = tqb.Game(one_and_six=ruling)
        for dice in (1, 11, 120):
            yield (
                f"TQB, {dice}d6, {ruling}",
                lambda dice=dice, game=game: tqb.odds(dice, game=game),
                lambda dice=dice, ruling=ruling: ice_tqb(dice, ruling),
            )
    yield "Quiver, 3 dice", lambda: quiver.odds(3), lambda: ice_pool(3, False)
    yield "Quiver, 6 dice, pushed", lambda: quiver.odds(6, push=True), lambda: ice_pool(6, True)
    yield "Quiver, zero pool, pushed", lambda: quiver.odds(0, push=True), lambda: ice_pool(0, True)
    yield "Quiver, d8 against Armor 2", lambda: quiver.attack_odds(8, 2), lambda: ice_attack(8, 2)
    yield "Plotlights, +3 and 4 cards against 15", lambda: plotlights.odds(15, 3, 4), lambda: ice_d20(15, 5)
    yield "Upkeep, d8 against d6", lambda: upkeep.odds(8, 6), lambda: chances(die(8) - die(6))
    yield "Upkeep, d30 against d24", lambda: upkeep.odds(30, 24), lambda: chances(die(30) - die(24))
    yield "Janken, no retests", lambda: janken.odds(7, 6), lambda: ice_janken(0, 0)
    yield "Janken, a retest each", lambda: janken.odds(7, 6, 1, 1), lambda: ice_janken(1, 1)


def acing(dice, sides):
    return sides + acing(dice, sides) if (face := dice.roll(sides)) == sides else face


def mechanics():
    """Each with the kit's rule, icepool's answer, and the most times icepool's time that it may take, if any."""

    def hits(sides, count, *faces):
        return lambda dice: dice.pool(count, sides).count(*faces), lambda: count @ die(sides).is_in(faces)

    yield (
        "Savage Worlds: a d8 and a wild die, both acing",
        lambda dice: max(acing(dice, 8), acing(dice, 6)),
        lambda: icepool.highest(die(8).explode(depth=20), die(6).explode(depth=20)),
        None,
    )
    yield "8s or better in 10d10", *hits(10, 10, 8, 9, 10), 5
    yield "5s or better in 8d6", *hits(6, 8, 5, 6), 5
    yield "The sum of 10d6", lambda dice: dice.pool(10).total(), lambda: 10 @ die(6), 5
    yield "The highest of 7d6", lambda dice: dice.pool(7).highest()[0], lambda: die(6).highest(7), 5
    yield (
        "The widest set in 8d10",
        lambda dice: max(Counter(dice.pool(8, 10).faces).values()),
        lambda: die(10).pool(8).largest_count(),
        None,
    )
    yield "Eight d20s against 11, as a pool", *hits(20, 8, *range(11, 21)), 5
    yield (
        "Eight d20s against 11, one at a time",
        lambda dice: sum(dice.roll(20) >= 11 for _ in range(8)),
        lambda: 8 @ (die(20) >= 11),
        None,
    )
    yield "10d10, keep 5", lambda dice: sum(dice.pool(10, 10).highest(5)), lambda: die(10).highest(10, 5), 5
    yield (
        "An ace in five cards",
        lambda dice: dice.draw(range(52), 5).count(lambda card: card < 4) > 0,
        lambda: icepool.Deck({1: 4, 0: 48}).deal(5).sum() > 0,
        5,
    )


def any_rule():
    for name, rule, theirs, most in mechanics():
        repeats = REPEATS if most else 1
        our_time, found = timed(lambda rule=rule: odds_of(rule), repeats, cold)
        their_time, expected = timed(lambda theirs=theirs: chances(theirs()), REPEATS, cold)
        for outcome in {*found, *expected}:
            # icepool stops an acing die too, twenty deep.
            allowed = found.margin and found.margin + 1e-14
            assert abs(found.get(outcome, 0) - expected.get(outcome, 0)) <= allowed, (name, outcome)
        ratio, basis = our_time / their_time, "exact" if found.exact else f"±{found.margin:.1g}"
        target = verdict(f"{most}×", ratio <= most) if most else verdict("2 s", our_time <= 2)
        yield name, basis, seconds(our_time), seconds(their_time), f"{ratio:,.1f}×", target


def ice_duel(fighter, foe):
    """Backwards, with a die of the three endings cached for each position: far quicker than mapping forwards."""
    faces = {sides: die(sides) for sides in (4, 6, 8, 10, 12)}

    def blow(face, sides, armor):
        """Damage, retaliation and the Armor left."""
        if face == sides or face > armor:
            return (face if face == sides else face - armor), 0, armor
        return 0, armor - face, armor - 1

    def hurt(then, damage, guard, *rest):
        if damage < guard:
            return then(guard - damage, *rest)
        more, carried = divmod(damage - guard, 6)
        return wound(then, 1 + more, False, 6 - carried, *rest)

    @cache
    def wound(then, due, out, guard, held, my_die, their_die, *rest):
        if not due:
            return "unconscious" if out else then(guard, held, my_die, their_die, *rest)

        def after(face):
            row = face + held
            dice = max(4, my_die - 2 * (row == 6)), min(12, their_die + 2 * (row == 7))
            return "dead" if row >= 10 else wound(then, due - 1, out or row == 9, guard, held + 1, *dice, *rest)

        return faces[6].map(after, star=False).simplify()

    @cache
    def attack(guard, held, my_die, their_die, mine, theirs, health):
        def after(face):
            damage, back, armor = blow(face, my_die, theirs)
            if damage >= health:
                return "win"
            return hurt(strike, back, guard, held, my_die, their_die, mine, armor, health - damage)

        return faces[my_die].map(after, star=False).simplify()

    @cache
    def strike(guard, held, my_die, their_die, mine, theirs, health):
        def after(face):
            damage, back, armor = blow(face, their_die, mine)
            if back >= health:
                return "win"
            return hurt(attack, damage, guard, held, my_die, their_die, armor, theirs, health - back)

        return faces[their_die].map(after, star=False).simplify()

    return chances(attack(6, fighter.wounds, fighter.die, foe.die, fighter.armor, foe.armor, foe.health))


def beside(name, ours, theirs, least, repeats=REPEATS):
    ours(), cold()  # Imports and the games' fields are loaded once in a process, and are not odds.
    our_time, found = timed(ours, REPEATS, cold)
    their_time, expected = timed(theirs, repeats, cold)
    for outcome in {*found, *expected}:
        assert abs(found.get(outcome, 0) - expected.get(outcome, 0)) < 1e-12, (name, outcome, found, expected)
    ratio = their_time / our_time
    return name, seconds(our_time), seconds(their_time), f"{ratio:,.1f}×", verdict(f"{least}×", ratio >= least)


def comparisons(quick):
    for name, ours, theirs in single_rolls():
        yield beside(name, ours, theirs, 1)
    if not quick:
        pair = quiver.Fighter(8, 2), quiver.Adversary(8, 2, 12)
        name = "Duel: d8, Armor 2 against d8, Armor 2, health 12"
        yield beside(name, lambda: quiver.duel(*pair), lambda: ice_duel(*pair), 300, repeats=1)


def alone():
    def duel(health):
        return timed(lambda: quiver.duel(quiver.Fighter(8, 3), quiver.Adversary(10, 4, health)), 5, cold)[0]

    duel(1)
    base = duel(30)
    yield "Duel: d8, Armor 3 against d10, Armor 4, health 30", seconds(base), verdict("100 ms", base <= 0.1)
    for times in (2, 4, 8):
        taken = duel(30 * times)
        # The first few levels of health are cheaper than the rest, so a straight line passes a little above.
        growth = verdict(f"about {times}×", taken / base <= 1.2 * times)
        yield f"The same, health {30 * times}", f"{seconds(taken)} ({taken / base:.1f}×)", growth
    for ruling in ("victory", "defeat", "cancel"):
        taken = timed(lambda ruling=ruling: tqb.curve(600, game=tqb.Game(one_and_six=ruling)), 5, cold)[0]
        yield f"TQB curve, 1 to 600 dice, {ruling}", seconds(taken), verdict("100 ms", taken <= 0.1)


def main():
    machine()
    print_table(["Question", "Kit", "icepool", "Ratio", "Target"], comparisons("--quick" in sys.argv))
    print_table(["Mechanic", "Answer", "odds_of", "icepool", "Times icepool's", "Target"], any_rule())
    print_table(["Question", "Kit", "Target"], alone())


if __name__ == "__main__":
    main()
