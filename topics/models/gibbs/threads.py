"""Running kernels side by side. How work is cut up never depends on the number of cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from joblib import cpu_count


@cache
def _pool() -> tuple[ThreadPoolExecutor, int]:
    n_cores = cpu_count()
    return ThreadPoolExecutor(n_cores, "gibbs"), n_cores


def run_all(tasks: Sequence[Callable[[], object]]) -> None:
    """Run independent tasks. This thread takes its share, which saves waking one."""
    pool, n_cores = _pool()
    waiting = iter(tasks)

    def work() -> None:
        for task in waiting:
            task()

    helpers = [pool.submit(work) for _ in range(min(n_cores, len(tasks)) - 1)]
    work()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
