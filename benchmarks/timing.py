"""Timing helpers for the benchmarks."""

from collections.abc import Callable, Iterator
from statistics import median
from time import perf_counter

Figure = tuple[str, str]
"""What was measured, and the result with its unit."""


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return 1000 * (perf_counter() - start)


def typical(work: Callable[[], object], runs: int = 101) -> str:
    return f"{median(milliseconds(work) for _ in range(runs)):.1f} ms"


def machine() -> Iterator[Figure]:
    """A fixed workload, for comparing runs on a shared machine whose speed varies."""
    times = [milliseconds(lambda: sum(range(1_000_000))) for _ in range(50)]
    yield "`sum(range(1_000_000))`", f"{min(times):.0f} to {max(times):.0f} ms"
