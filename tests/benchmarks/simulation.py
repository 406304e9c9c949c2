"""How fast bots play through the real `play`, on one core, and how much memory a session takes.

python -m tests.benchmarks.simulation
"""

import tracemalloc

from kit import lab
from kit.games import tqb
from kit.lab.question import Played
from tests.benchmarks.measuring import print_table
from tests.benchmarks.timing import machine, timed, verdict

TQB_MOVES = 20_000


def speeds():
    for key, question in lab.QUESTIONS.items():
        if isinstance(question, Played):
            is_tqb = question.game is tqb.Game
            for policy in list(question.policies)[: None if is_tqb else 1]:
                taken, runs = timed(lambda key=key, policy=policy: lab.ask(key, policy=policy, progress=False), 3)
                speed = runs.moves / taken
                target = verdict(f"{TQB_MOVES:,}", speed >= TQB_MOVES) if is_tqb else ""
                yield question.game.title, policy, f"{runs.moves:,}", f"{speed:,.0f}", target


def memory():
    peaks = []
    for actions in (100, 1_000, 10_000):
        tracemalloc.start()
        runs = lab.simulate(tqb.Game(), actions=actions, sessions=2, progress=False)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        ratio = peaks[-1] / peaks[0]
        yield f"{runs.moves:,}", f"{peaks[-1] / 1000:,.0f} KB", f"{ratio:.2f}×", verdict("flat", ratio < 1.5)


def main():
    machine()
    print_table(["Game", "Policy", "Moves", "Moves a second", "Target"], speeds())
    print_table(["TQB moves, in two sessions", "Peak memory", "Against the shortest", "Target"], memory())


if __name__ == "__main__":
    main()
