"""What a move costs on disk at each game's largest table, and how jobs over the whole log grow with it."""

import random
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

from kit import Table, catalogue
from kit.files import save_log
from kit.lab import report
from kit.table import Note
from kit.teaching import classroom
from tests.benchmarks.measuring import print_table

SHORT, LONG = 500, 5000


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
    """Seconds, and in a second run the peak of memory."""
    start = time.process_time()
    job()
    seconds = time.process_time() - start
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def measure(kind, folder):
    names, rng = [f"Player {n}" for n in range(kind.most_seats)], random.Random(1)
    table = Table(kind(), names, gm=names[0], path=folder / f"{kind.name}.table", seed=1)
    empty, sizes, jobs = table.path.stat().st_size, [], []
    for moves in SHORT, LONG:
        with table.together():
            while len(table.log) < moves:
                seat, move = some_move(table, rng)
                seat.play(move)
        sizes.append(f"{(table.path.stat().st_size - empty) / moves:,.0f} B")
        whole = classroom.results_csv if kind is classroom.Game else report
        jobs.append([cost(lambda: save_log(table, folder / "log.json")), cost(lambda whole=whole: whole(table))])
    acts = lambda: Table.open(table.path).close(), lambda: table.gm.play(Note("A move.")), table.undo
    grown = [
        f"{b[0]:.1f} s, {b[0] / a[0]:.0f}×; {b[1] / 1e6:.1f} MB, {b[1] / a[1]:.1f}×" for a, b in zip(*jobs, strict=True)
    ]
    return [f"{kind.title}, {len(names)}", *sizes, *(f"{median(act):.1f} ms" for act in acts), *grown]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        kinds = [*(folder.game for folder in catalogue.games()), classroom.Game]
        headings = [
            "Game and seats",
            f"A move, of {SHORT}",
            f"Of {LONG:,}",
            "Open",
            "Play",
            "Undo",
            "JSON log",
            "Report",
        ]
        print_table(headings, [measure(kind, Path(name)) for kind in kinds])
