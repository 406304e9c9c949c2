"""What a move costs on disk at each game's largest table, and how jobs over the whole log grow with it."""

import random
import shutil
import statistics
import tempfile
import time
import timeit
from contextlib import closing
from functools import partial
from pathlib import Path

from kit import Table, catalogue
from kit.files import save_log
from kit.lab import report
from kit.table import Note
from kit.teaching import classroom
from kit.widgets import Classroom
from tests.benchmarks.measuring import print_table

SHORT, LONG, MOVES = 500, 5000, 60


def some_move(table, rng):
    """Mostly by a seat that is waited for, as in real play. Asking all 200 for their moves would take too long."""
    while True:
        waiting = table.waiting if rng.random() < 0.9 else ()
        key = rng.choice(waiting or [*table.state.keys, table.state.gm])
        seat = table.gm if key == table.state.gm else table[key]
        kinds = {}
        for move in table.game.moves(table.state, key):
            kinds.setdefault(type(move), []).append(move)
        if kinds and not seat.check(move := rng.choice(rng.choice(list(kinds.values())))):
            return seat, move


def median(act):
    samples = []
    for _ in range(20):
        start = time.perf_counter()
        act()
        samples.append(time.perf_counter() - start)
    return statistics.median(samples) * 1000


def cost(job):
    """Seconds of processor time, at the best of three."""
    return min(timeit.repeat(job, number=1, repeat=3, timer=time.process_time))


def idle_page(table, rng):
    """The processor time that a bystander's page spends on each of another's moves."""
    folder, other = catalogue.named(table.game.name), Table.open(table.path)
    kind = Classroom if table.game.anyone_may_join else next(iter(folder.components.values()))
    with closing(kind(other[other.seats[-1].name])):
        spent = []
        for _ in range(MOVES):
            seat, move = some_move(table, rng)
            seat.play(move)
            start = time.process_time()
            other.poll()
            spent.append(time.process_time() - start)
    return statistics.median(spent)


def erasing(table, folder):
    with Table.open(shutil.copy(table.path, folder / "erased.table")) as copy:
        classroom.erase_names(copy)


def measure(game, folder):
    names, rng = [f"Player {n}" for n in range(game.most_seats)], random.Random(1)
    table = Table(game, names, gm=names[0], path=folder / f"{game.name}.table", seed=1)
    empty, sizes, costs = table.path.stat().st_size, [], []
    for moves in SHORT, LONG:
        with table.together():
            while len(table.log) < moves:
                seat, move = some_move(table, rng)
                seat.play(move)
        sizes.append(f"{(table.path.stat().st_size - empty) / moves:,.0f} B")
        jobs = [
            partial(save_log, table, folder / "log.json"),
            partial(classroom.results_csv if game.anyone_may_join else report, table),
        ]
        jobs += [partial(erasing, table, folder)] if game.anyone_may_join else []
        costs.append([*(cost(job) / moves for job in jobs), idle_page(table, rng)])
    acts = lambda: Table.open(table.path).close(), lambda: table.gm.play(Note("A move.")), table.undo
    json_log, whole, *erased, idle = (f"{b * 1000:.2f} ms, {b / a:.1f}×" for a, b in zip(*costs, strict=True))
    title = f"{game.title}, {len(names)}"
    return [title, *sizes, *(f"{median(act):.1f} ms" for act in acts)], [title, idle, json_log, whole, "".join(erased)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        games = [*(folder.game(**folder.about.proposed) for folder in catalogue.games()), classroom.Game()]
        disk, growth = zip(*(measure(game, Path(name)) for game in games), strict=True)
        print_table(["Game and seats", f"A move, of {SHORT}", f"Of {LONG:,}", "Open", "Play", "Undo"], disk)
        print_table(["A move's share of", "An idle page", "JSON log", "Report or results", "Erasing"], growth)
