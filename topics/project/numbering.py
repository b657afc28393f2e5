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
    first_seen: dict[int, np.ndarray] = {}
    code_numbers: dict[str, int] = {}
    for run in runs:
        for number, column in zip(run.fit.numbers, _doc_topic(run).T, strict=True):
            first_seen.setdefault(number, column)
        if run.fit.supervised:
            code_numbers.update(zip(run.fit.names, run.fit.numbers, strict=True))

    numbers: dict[int, int] = {}
    open_numbers = list(first_seen)
    if new.fit.supervised:
        named = enumerate(new.fit.names)
        numbers = {row: code_numbers[code] for row, code in named if code in code_numbers}
        open_numbers = [number for number in first_seen if number not in code_numbers.values()]

    open_rows = [row for row in range(new.fit.n_topics) if row not in numbers]
    if open_rows and open_numbers:
        known = np.nan_to_num(np.column_stack([first_seen[number] for number in open_numbers]))
        for row, column in matches(similarity(_doc_topic(new)[:, open_rows], known)).items():
            numbers[open_rows[row]] = open_numbers[column]

    fresh = (number for number in count(1) if number not in first_seen and number not in reserved)
    return tuple(numbers.get(row) or next(fresh) for row in range(new.fit.n_topics))


def _doc_topic(run: Run) -> np.ndarray:
    return run.fair_fit(unmerged(run.fit)).doc_topic
