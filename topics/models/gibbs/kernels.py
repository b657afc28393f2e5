"""The compiled loops. Matrices come from `vectors.padded`; indices are unsigned, to skip checks."""

import numpy as np
from numba import njit

from topics.models.gibbs.vectors import LANES, count_at_most, filled, load, store, sums

DOCUMENT, WORD, TOPIC = range(3)
"""The columns of `tokens`."""


@njit(nogil=True, cache=True, error_model="numpy")
def resample(
    tokens: np.ndarray,
    batch: int,
    doc_topic: np.ndarray,
    word_topic: np.ndarray,
    totals: np.ndarray,
    alpha: np.ndarray,
    eta: float,
    seed: np.uint64,
    topic_at: np.ndarray,
    scratch: np.ndarray,
    expected: np.ndarray,
) -> None:
    """Draw each token's topic with chance ∝ (n_dk + α_k)(n_wk + η) / (n_k + Vη).

    `batch` tokens, far apart, leave the counts together and are drawn independently, so that the
    processor can overlap their work. If `expected` has rows, the chances are added to the word's.
    """
    inverse, weights, running = 0, 1, 2  # The rows of `scratch`.
    width, etas, all_etas = alpha.shape[1], filled(eta), np.float32(eta * len(word_topic))
    stride = (len(tokens) + batch - 1) // batch
    for first in range(stride):
        together = range(np.uint64(first), np.uint64(len(tokens)), np.uint64(stride))
        for i in together:
            topic = tokens[i, TOPIC]
            doc_topic[tokens[i, DOCUMENT], topic] -= 1
            word_topic[tokens[i, WORD], topic] -= 1
            totals[topic] -= 1
        for k in range(width):
            scratch[inverse, k] = np.float32(1) / (np.float32(totals[k]) + all_etas)

        for i in together:
            document, word = tokens[i, DOCUMENT], tokens[i, WORD]
            lane_sums = filled(0)
            for k in range(0, width, LANES):
                in_document = load(doc_topic, document, k) + load(alpha, 0, k)
                weight = (
                    in_document * (load(word_topic, word, k) + etas) * load(scratch, inverse, k)
                )
                lane_sums = lane_sums + weight
                store(scratch, weights, k, weight)
                store(scratch, running, k, lane_sums)
            # Topics are lined up lane by lane, so only this one sum has to cross lanes.
            before, total = sums(lane_sums)
            target = filled(total * _uniform(seed + i)) - before
            place = np.uint64(0)
            for k in range(0, width, LANES):
                place += count_at_most(load(scratch, running, k), target)
            tokens[i, TOPIC] = topic_at[place]
            if len(expected):
                scale = filled(np.float32(1) / total)
                for k in range(0, width, LANES):
                    chance = load(scratch, weights, k) * scale
                    store(expected, word, k, load(expected, word, k) + chance)

        for i in together:
            topic = tokens[i, TOPIC]
            doc_topic[tokens[i, DOCUMENT], topic] += 1
            word_topic[tokens[i, WORD], topic] += 1
            totals[topic] += 1


@njit(inline="always")
def _uniform(counter: np.uint64) -> np.float32:
    """A number in [0, 1) from the top bits of SplitMix64, which needs no state."""
    bits = counter * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.float32(np.int32(bits >> np.uint64(40))) * np.float32(2.0**-24)


@njit(nogil=True, cache=True)
def count(tokens: np.ndarray, doc_topic: np.ndarray, word_topic: np.ndarray) -> None:
    for i in range(len(tokens)):
        doc_topic[tokens[i, DOCUMENT], tokens[i, TOPIC]] += 1
        word_topic[tokens[i, WORD], tokens[i, TOPIC]] += 1


@njit(nogil=True, cache=True)
def tally(counts: np.ndarray, starts: np.ndarray, times: np.ndarray) -> None:
    """Add one to `times[starts[k] + n]` for each count n in column k."""
    for row in range(len(counts)):
        for k in range(len(starts)):
            times[np.uint64(starts[k] + counts[row, k])] += 1


@njit(nogil=True, cache=True, error_model="numpy")
def fold_in(
    bounds: np.ndarray,
    words: np.ndarray,
    repeats: np.ndarray,
    word_topic: np.ndarray,
    alpha: np.ndarray,
    passes: int,
    chances: np.ndarray,
    doc_topic: np.ndarray,
) -> None:
    """Write each document's α_k + n_dk, with the topics fixed, by CVB0.

    A word's chances are ∝ p(w|k)(α_k + n_dk), where n_dk leaves out one use of the word itself.
    The first three arguments are CSR arrays; `chances` has a row per word of the longest document.
    """
    width = alpha.shape[1]
    for document in range(len(doc_topic)):
        start, end = bounds[document], bounds[document + 1]
        for i in range(end - start):
            for k in range(0, width, LANES):
                store(chances, i, k, filled(0))
        for _ in range(passes):
            for i in range(end - start):
                word, uses = words[start + i], filled(repeats[start + i])
                own = filled(min(repeats[start + i], np.float32(1)))
                lane_sums = filled(0)
                for k in range(0, width, LANES):
                    counts, old = load(doc_topic, document, k), load(chances, i, k)
                    weight = (counts - old * own + load(alpha, 0, k)) * load(word_topic, word, k)
                    lane_sums = lane_sums + weight
                    store(doc_topic, document, k, counts - old * uses)
                    store(chances, i, k, weight)
                scale = filled(np.float32(1) / sums(lane_sums)[1])
                for k in range(0, width, LANES):
                    new = load(chances, i, k) * scale
                    store(chances, i, k, new)
                    store(doc_topic, document, k, load(doc_topic, document, k) + new * uses)
