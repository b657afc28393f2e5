"""PMM's prediction: the set of topics that a greedy search finds for each document."""

from itertools import pairwise

import numpy as np
from numba import njit
from scipy import sparse

from topics.progress import SILENT, Progress
from topics.shares import flat

_FACTORS = 16
"""How many words' chances are multiplied together before one logarithm is taken of them all."""
_LEAST_FACTOR = 1e-18
"""A word's least chance relative to its likeliest topic, so that no such product underflows."""
_WORK_A_BATCH = 20_000_000
"""Counts x topics searched between two reports of progress."""


def greedy_sets(
    counts: sparse.csr_matrix,
    word_topic: np.ndarray,
    bias: np.ndarray,
    log_odds: np.ndarray,
    progress: Progress = SILENT,
) -> np.ndarray:
    """Documents x topics: add the topic that most raises the likelihood, until none does.

    `bias` is PMM2's a, or 1/2 throughout for PMM1. Having topic l adds `log_odds[l]` to the score.
    """
    n_documents, n_topics = counts.shape[0], word_topic.shape[1]
    relative = np.ascontiguousarray(word_topic) / (word_topic.max(axis=1, keepdims=True) + 1e-300)
    np.maximum(relative, _LEAST_FACTOR, out=relative)
    bounds, words, values = flat(counts)
    tilt = np.ascontiguousarray(bias - 0.5)
    sets = np.zeros((n_documents, n_topics), dtype=bool)
    n_batches = counts.nnz * n_topics // _WORK_A_BATCH + 1
    edges = np.linspace(0, n_documents, n_batches + 1).astype(int)
    for low, high in pairwise(edges):
        progress.report(low / max(n_documents, 1))
        batch = bounds[low : high + 1], words, values
        _search(*batch, relative, tilt, bool(tilt.any()), log_odds, sets[low:high])
    return sets


@njit(nogil=True, cache=True, error_model="numpy")
def _search(
    bounds: np.ndarray,
    words: np.ndarray,
    counts: np.ndarray,
    word_topic: np.ndarray,
    tilt: np.ndarray,
    tilted: bool,
    log_odds: np.ndarray,
    sets: np.ndarray,
) -> None:
    """Score every candidate for a set's next member at once, one vector operation a word.

    In a set of n, member l weighs (1 + 2/n * the sum of tilt[l, m] over members m) / n.
    """
    n_documents, n_topics = sets.shape
    members = np.empty(n_topics, np.int64)
    work = np.empty((5, n_topics))
    leanings, own, chances, products, scores = work[0], work[1], work[2], work[3], work[4]
    for document in range(n_documents):
        best_so_far = -np.inf
        for topic in range(n_topics):
            leanings[topic] = 0.0
        for size in range(n_topics):
            equal = 1 / (size + 1)
            slope = 2 * equal * equal
            for topic in range(n_topics):
                own[topic] = equal + slope * leanings[topic]
                products[topic], scores[topic] = 1.0, 0.0
            factors = 0
            for cell in range(bounds[document], bounds[document + 1]):
                word, count = words[cell], counts[cell]
                shared = 0.0
                for place in range(size):
                    shared += own[members[place]] * word_topic[word, members[place]]
                for topic in range(n_topics):
                    chances[topic] = shared + own[topic] * word_topic[word, topic]
                for place in range(size if tilted else 0):
                    member = members[place]
                    weight = slope * word_topic[word, member]
                    for topic in range(n_topics):
                        chances[topic] += weight * tilt[member, topic]
                if count > _FACTORS or count != int(count):
                    for topic in range(n_topics):
                        scores[topic] += count * np.log(chances[topic])
                    continue
                for _ in range(int(count)):
                    for topic in range(n_topics):
                        products[topic] *= chances[topic]
                    factors += 1
                    if factors % _FACTORS == 0:
                        for topic in range(n_topics):
                            scores[topic] += np.log(products[topic])
                            products[topic] = 1.0
            # The margin keeps rounding from adding a topic that changes nothing.
            best, best_score = -1, best_so_far + 1e-9
            for topic in range(n_topics):
                score = scores[topic] + np.log(products[topic]) + log_odds[topic]
                if score > best_score and not sets[document, topic]:
                    best, best_score = topic, score
            if best < 0:
                break
            sets[document, best], members[size] = True, best
            best_so_far = best_score - log_odds[best]
            for topic in range(n_topics):
                leanings[topic] += tilt[topic, best]
