"""Running several fits at once under one progress bar."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from joblib import Parallel, cpu_count, delayed

from topics.fit import Model
from topics.progress import Progress, Update

Result = TypeVar("Result")

_MOST_AT_ONCE = 4
"""Each fit holds its own matrices, so memory would otherwise grow with the number of cores."""


class _LocalProgress(Progress):
    """Silent once it is sent to another process, from where it could reach no one."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _LocalProgress, ()


def for_each_model(
    work: Callable[[Model, Progress], Result], models: Sequence[Model], progress: Progress
) -> list[Result]:
    """`work(model, progress)` for every model, in order.

    Threads are the default: the kernels release the GIL, and a fit can be cancelled midway. Under
    another joblib backend, progress and Cancel take effect as each result arrives.
    """
    done = [0.0] * len(models)

    def advance(index: int, update: Update) -> None:
        done[index] = update.fraction
        progress.report(sum(done) / len(done))

    tasks = (
        delayed(work)(model, _LocalProgress(partial(advance, index), progress.cancel))
        for index, model in enumerate(models)
    )
    run = Parallel(
        min(_MOST_AT_ONCE, cpu_count()), prefer="threads", return_as="generator", batch_size=1
    )
    results = []
    for index, result in enumerate(run(tasks)):
        advance(index, Update(1.0))
        results.append(result)
    return results


def variant(model: Model, seeds_on: int = 0, **settings: object) -> Model:
    """The model with a later seed, and any other settings changed."""
    original = cast(Any, model)
    return replace(original, seed=original.seed + seeds_on, **settings)
