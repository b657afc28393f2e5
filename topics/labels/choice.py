"""Choosing, from scored labels, a list for each topic that does not repeat itself."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

_SHORTLIST_PER_LABEL = 10
_NEAR_DUPLICATE = 0.6


class Choice(NamedTuple):
    row: int
    text: str
    score: float


def shortlists(
    scores: np.ndarray, texts: Callable[[np.ndarray], list[str]], length: int
) -> list[list[Choice]]:
    """Each topic's best rows of a labels x topics matrix, best first. NaN rules a label out."""
    lists = []
    for column in scores.T:
        rows = np.flatnonzero(~np.isnan(column))
        if len(rows) > length:
            rows = rows[column[rows] >= np.partition(column[rows], -length)[-length]]
        rows = rows[np.argsort(-column[rows], kind="stable")[:length]]
        lists.append(list(map(Choice, rows.tolist(), texts(rows), column[rows].tolist())))
    return lists


def settle_first_labels(lists: list[list[Choice]], taken: set[str]) -> list[list[Choice]]:
    """Where topics want the same first label, the one with the best score keeps it."""
    claims = [
        (-choice.score, topic, place)
        for topic, choices in enumerate(lists)
        for place, choice in enumerate(choices)
    ]
    settled: list[list[Choice]] = [[] for _ in lists]
    taken = {text.casefold() for text in taken}
    for _, topic, place in sorted(claims):
        if not settled[topic] and (text := lists[topic][place].text.casefold()) not in taken:
            taken.add(text)
            settled[topic] = lists[topic][place:]
    return settled


def without_repeats(choices: list[Choice], top: int, *, discount: bool) -> list[Choice]:
    """Greedily, the best labels that do not say again what an earlier one says."""
    chosen: list[Choice] = []
    waiting = [(choice, _pairs(choice.text), choice.score) for choice in choices]
    while waiting and len(chosen) < top:
        best, best_pairs, score = max(waiting, key=lambda entry: entry[2])
        chosen.append(best._replace(score=score))
        remaining = []
        for choice, pairs, score in waiting:
            shared = len(pairs & best_pairs) / min(len(pairs), len(best_pairs))
            if (
                shared < _NEAR_DUPLICATE
                and best.text not in choice.text
                and choice.text not in best.text
            ):
                remaining.append(
                    (choice, pairs, min(score, choice.score * (1 - shared)) if discount else score)
                )
        waiting = remaining
    return chosen


def _pairs(text: str) -> set[tuple[str, ...]]:
    return set(pairwise(text.casefold())) or {(text,)}
