"""One number for a topic across all the fits of a project."""

from collections.abc import Collection, Sequence
from itertools import count

import numpy as np

from topics.analysis.alignment import matches, similarity
from topics.project.run import Run, unmerged


def number_topics(new: Run, runs: Sequence[Run], reserved: Collection[int]) -> tuple[int, ...]:
    """Numbers for a new run's topics: that of the same code or a matching topic, else a fresh one.

    Fresh numbers avoid `reserved`, so that no topic inherits a name typed for another.
    """
    code_numbers = {
        code: number
        for run in runs
        if run.fit.supervised
        for code, number in zip(run.fit.names, run.fit.numbers, strict=True)
    }
    # Each known topic is judged by the first run that had it.
    likeness: dict[int, np.ndarray] = {}
    for run in runs:
        if not likeness.keys() >= set(run.fit.numbers):
            likeness = dict(zip(run.fit.numbers, _likeness(run, new), strict=True)) | likeness

    numbers: dict[int, int] = {}
    open_numbers = list(likeness)
    if new.fit.supervised:
        named = enumerate(new.fit.names)
        numbers = {row: code_numbers[code] for row, code in named if code in code_numbers}
        open_numbers = [number for number in likeness if number not in code_numbers.values()]

    open_rows = [row for row in range(new.fit.n_topics) if row not in numbers]
    if open_rows and open_numbers:
        table = np.column_stack([likeness[number][open_rows] for number in open_numbers])
        numbers |= {open_rows[row]: open_numbers[column] for row, column in matches(table).items()}

    fresh = (number for number in count(1) if number not in likeness and number not in reserved)
    return tuple(numbers.get(row) or next(fresh) for row in range(new.fit.n_topics))


def _likeness(run: Run, other: Run) -> np.ndarray:
    """A code is like a topic only if both the model's answers and people's own codes say so."""
    return np.minimum.reduce([similarity(a, b) for a in _evidence(run) for b in _evidence(other)])


def _evidence(run: Run) -> list[np.ndarray]:
    answers = run.fair_fit(unmerged(run.fit)).doc_topic
    if not run.fit.supervised:
        return [answers]
    given = run.corpus.label_matrix / run.corpus.label_matrix.sum(axis=1, keepdims=True).clip(1)
    return [answers, np.where(run.corpus.coded[:, None], given, np.nan)]
