"""What topics are called, and the user's renames and merges."""

from collections.abc import Sequence
from dataclasses import dataclass

from topics.project.run import Groups, Run


@dataclass(frozen=True)
class Edit:
    """Makes the numbered topics one, under the first number, and names it if `name` is given."""

    numbers: tuple[int, ...]
    name: str | None = None


def shown_number(number: int, edits: Sequence[Edit]) -> int:
    for edit in edits:
        if number in edit.numbers:
            number = edit.numbers[0]
    return number


def shown_numbers(run: Run, edits: Sequence[Edit]) -> tuple[int, ...]:
    return tuple(shown_number(run.fit.numbers[group[0]], edits) for group in run.groups)


def grouping(numbers: Sequence[int], edits: Sequence[Edit]) -> Groups:
    """The rows of a fit that the edits have made one topic."""
    groups: dict[int, list[int]] = {}
    for row, number in enumerate(numbers):
        groups.setdefault(shown_number(number, edits), []).append(row)
    return tuple(map(tuple, groups.values()))


def topic_names(runs: Sequence[Run], edits: Sequence[Edit]) -> dict[int, str]:
    """Each number's name: the user's, else its code or best free label in the first run with it."""
    names: dict[int, str] = {}
    for edit in edits:
        earlier = [names.pop(number) for number in edit.numbers if number in names]
        if name := edit.name or next(iter(earlier), None):
            names[edit.numbers[0]] = name
    for run in runs:
        labels = run.label_lists
        for topic, number in enumerate(shown_numbers(run, edits)):
            if number in names:
                continue
            if run.fit.supervised:
                names[number] = " + ".join(run.fit.names[row] for row in run.groups[topic])
            else:
                free = (label for label in labels[topic] if label not in names.values())
                names[number] = next(free, labels[topic][0])
    return names
