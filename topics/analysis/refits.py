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


def for_each_model(
    work: Callable[[Model, Progress], Result], models: Sequence[Model], progress: Progress
) -> list[Result]:
    """`work(model, progress)` for every model, in order."""
    done = [0.0] * len(models)

    def advance(index: int, update: Update) -> None:
        done[index] = update.fraction
        progress.report(sum(done) / len(done))

    # The kernels release the GIL, and only threads can see the event that cancels them.
    run = Parallel(min(_MOST_AT_ONCE, cpu_count()), require="sharedmem")
    return run(
        delayed(work)(model, Progress(partial(advance, index), progress.cancel))
        for index, model in enumerate(models)
    )


def variant(model: Model, seeds_on: int, **settings: object) -> Model:
    """The model with a later seed, and any other settings changed."""
    original = cast(Any, model)
    return replace(original, seed=original.seed + seeds_on, **settings)
