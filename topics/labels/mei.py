"""The first-order relevance score of Mei, Shen and Zhai (2007)."""

from functools import partial

import numpy as np
import pandas as pd
from numba import njit
from scipy import sparse

from topics.corpus.corpus import Corpus
from topics.matrices import equal_rows, row_ranges
from topics.progress import SILENT, Progress
from topics.threads import Workers

# Added to every joint count. Taking an unseen pair's PMI as 0 instead would reward rare labels.
_SMOOTHING = 0.01


def mei_scores(
    corpus: Corpus,
    topic_word: np.ndarray,
    holders: sparse.csr_matrix,
    progress: Progress = SILENT,
) -> np.ndarray:
    """Labels x topics: the sum over words of p(word | topic) PMI(word, label), by document."""
    # The pieces of one rare phrase are in the same documents, and so need scoring only once.
    kinds = equal_rows(holders)
    distinct = holders[~pd.Index(kinds).duplicated()]
    seen = _seen_pairs(corpus.counts, topic_word, distinct, Workers(progress))[kinds]
    words = topic_word @ np.log(np.maximum(corpus.n_holders, 1))
    labels = np.log(np.maximum(holders.getnnz(axis=1), 1))
    # An unseen pair adds log(smoothing), so only the pairs that occur had to be visited.
    return seen + np.log(_SMOOTHING * len(corpus)) - words - labels[:, None]


def _seen_pairs(
    counts: sparse.csr_matrix, topic_word: np.ndarray, holders: sparse.csr_matrix, workers: Workers
) -> np.ndarray:
    """Labels x topics: the sum over words of p(word | topic) log(1 + joint count / smoothing)."""
    word_topic = np.ascontiguousarray(topic_word.T, dtype=np.float32)
    gains = np.log1p(np.arange(counts.shape[0] + 1) / _SMOOTHING).astype(np.float32)
    sums = np.zeros((holders.shape[0], len(topic_word)), np.float32)
    bounds, documents = _rows(holders)
    add_up = partial(_add_up, *_rows(counts), word_topic, gains, documents)

    def score(rows: slice) -> None:
        add_up(bounds[rows.start : rows.stop + 1], sums[rows])
        workers.progress.report(rows.stop / len(sums))

    workers.run([partial(score, rows) for rows in row_ranges(holders)])
    return sums


def _rows(matrix: sparse.csr_matrix) -> tuple[np.ndarray, np.ndarray]:
    """Row bounds and columns. Unsigned indices spare a kernel the check for negative ones."""
    columns = np.require(matrix.indices, np.int32, ["C", "W"])
    return matrix.indptr.astype(np.uint64), columns.view(np.uint32)


@njit(nogil=True, cache=True, fastmath={"contract"})
def _add_up(
    document_bounds: np.ndarray,
    words: np.ndarray,
    word_topic: np.ndarray,
    gains: np.ndarray,
    documents: np.ndarray,
    label_bounds: np.ndarray,
    sums: np.ndarray,
) -> None:
    joint, met = np.zeros(len(word_topic), np.uint32), np.zeros(len(word_topic) + 1, np.uint32)
    for label in range(len(sums)):
        n_met = np.uint64(0)
        for place in range(label_bounds[label], label_bounds[label + 1]):
            document = documents[place]
            for cell in range(document_bounds[document], document_bounds[document + 1]):
                # Written always and kept only if new, since a branch here is seldom predicted.
                word = met[n_met] = words[cell]
                n_met += np.uint64(joint[word] == 0)
                joint[word] += 1
        for index in range(n_met):
            word = met[index]
            # Only a damaged file, with a word twice in a row of counts, reaches the limit.
            gain, joint[word] = gains[min(joint[word], np.uint32(len(gains) - 1))], 0
            for topic in range(sums.shape[1]):
                sums[label, topic] += gain * word_topic[word, topic]
