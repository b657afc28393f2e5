"""Running kernels side by side. How work is cut up never depends on the number of cores."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

from joblib import cpu_count

from topics.progress import SILENT, Progress, Update

_SECONDS_BETWEEN_REPORTS = 0.1


@cache
def _pool() -> tuple[ThreadPoolExecutor, int]:
    n_cores = cpu_count()
    return ThreadPoolExecutor(n_cores, "kernels"), n_cores


class Workers:
    """Runs one job's tasks, and between them repeats the latest report made to its `progress`.

    A step of a large fit takes seconds, and Cancel should not have to wait for its end.
    """

    def __init__(self, progress: Progress = SILENT) -> None:
        self.progress = replace(progress, on_update=self._pass_on)
        self._on_update = progress.on_update
        self._latest, self._reported = Update(progress.span[0], progress.stage), time.monotonic()

    def _pass_on(self, update: Update) -> None:
        self._latest, self._reported = update, time.monotonic()
        if self._on_update:
            self._on_update(update)

    def check_in(self) -> None:
        """Repeat the latest report, if it was a while ago."""
        if time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            whole = replace(self.progress, span=(0.0, 1.0), stage=self._latest.stage)
            whole.report(self._latest.fraction, self._latest.trace)

    def run(self, tasks: Sequence[Callable[[], object]]) -> None:
        """Run independent tasks. This thread takes its share, which saves waking another."""
        pool, n_cores = _pool()
        waiting = iter(tasks)

        def assist() -> None:
            for task in waiting:
                task()

        assistants = [pool.submit(assist) for _ in range(min(n_cores, len(tasks)) - 1)]
        for task in waiting:
            task()
            self.check_in()
        for assistant in assistants:
            if not assistant.cancel():
                assistant.result()
