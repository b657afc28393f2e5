"""Which topics share documents, and what one topic becomes when a document may have several."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from topics.fit import TopicFit
from topics.value import remembered

OTHER = -1
"""In a flow, the topics or sets that are too small to be drawn by themselves."""
OTHER_ALONE, OTHER_SETS = (OTHER,), (OTHER, OTHER)

_MOST_DRAWN = 12
"""Of the topics on either side of a flow, and of the sets of several."""


@remembered
def pairs(fit: TopicFit) -> pd.DataFrame:
    """Topics that meet, commonest first: `first`, `second`, `documents` and `jaccard`."""
    assigned = sparse.csr_matrix(fit.assigned, dtype=np.int64)
    together = (assigned.T @ assigned).toarray()
    first, second = np.nonzero(np.less.outer(fit.numbers, fit.numbers) & (together > 0))
    both, alone = together[first, second], together.diagonal()
    jaccard = both / (alone[first] + alone[second] - both)
    table = pd.DataFrame({"first": first, "second": second, "documents": both, "jaccard": jaccard})
    return table.sort_values(["documents", "jaccard"], ascending=False, ignore_index=True)


def with_both(fit: TopicFit, first: int, second: int) -> np.ndarray:
    """The documents that have both topics, the most evenly divided first."""
    rows = np.flatnonzero(fit.assigned[:, first] & fit.assigned[:, second])
    lesser = np.minimum(fit.doc_topic[rows, first], fit.doc_topic[rows, second])
    return rows[np.argsort(-lesser, kind="stable")]


@dataclass(frozen=True, eq=False)
class Stream:
    """The documents that have one topic under one fit, and one set of topics under another."""

    source: int
    target: tuple[int, ...]
    rows: np.ndarray


@remembered
def flow(single: TopicFit, multi: TopicFit, topic: int | None = None) -> list[Stream]:
    """Every document, or those of one of `single`'s topics, in one stream each; largest first."""
    leading = single.assigned.any(axis=1) if topic is None else single.assigned[:, topic]
    rows = np.flatnonzero(leading & multi.assigned.any(axis=1))
    sources = _commonest(single.assigned[rows].argmax(axis=1))
    sets = multi.assigned[rows]
    packed = np.ascontiguousarray(np.packbits(sets, axis=1))
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, examples, set_ids = np.unique(keys, return_index=True, return_inverse=True)
    # Leftovers are -1 where they are one topic, and -2 where they are several.
    targets, several = set_ids.copy(), sets.sum(axis=1) > 1
    targets[~several] = _commonest(set_ids[~several])
    targets[several] = _commonest(set_ids[several], 2 * OTHER)

    def topics_of(target: int) -> tuple[int, ...]:
        if target < 0:
            return OTHER_ALONE if target == OTHER else OTHER_SETS
        topics = np.flatnonzero(sets[examples[target]]).tolist()
        return tuple(sorted(topics, key=multi.numbers.__getitem__))

    groups = pd.Series(rows).groupby([sources, targets]).indices
    streams = [Stream(int(a), topics_of(b), rows[places]) for (a, b), places in groups.items()]
    return sorted(streams, key=lambda stream: -len(stream.rows))


def _commonest(ids: np.ndarray, otherwise: int = OTHER) -> np.ndarray:
    """The ids, with `otherwise` in place of all but the commonest few."""
    kept = np.argsort(-np.bincount(ids), kind="stable")[:_MOST_DRAWN]
    return np.where(np.isin(ids, kept), ids, otherwise)
