"""What the page benchmarks share."""

import statistics
import time

import psutil


def p95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def family(process):
    root = psutil.Process(process.pid)
    return [root, *root.children(recursive=True)]


def megabytes(processes):
    """Proportional set size, which counts shared pages once. Linux only."""
    return sum(each.memory_full_info().pss for each in processes) / 1e6


def cpu_percent(processes, seconds, wait=time.sleep):
    """The share of one core that these use while `wait` passes the time."""
    before = sum(sum(each.cpu_times()[:2]) for each in processes)
    wait(seconds)
    return 100 * (sum(sum(each.cpu_times()[:2]) for each in processes) - before) / seconds


def print_table(headings, rows):
    for row in headings, ["---"] * len(headings), *rows:
        print(f"| {' | '.join(map(str, row))} |")
    print()
