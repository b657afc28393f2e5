"""The first-order relevance score of Mei, Shen and Zhai (2007)."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from topics.corpus.corpus import Corpus
from topics.progress import SILENT, Progress

# Added to every joint count. Taking an unseen pair's PMI as 0 instead would reward rare labels.
_SMOOTHING = 0.01
_PAIRS_AT_ONCE = 50_000


def mei_scores(
    corpus: Corpus,
    topic_word: np.ndarray,
    holders: sparse.csr_matrix,
    progress: Progress = SILENT,
) -> np.ndarray:
    """Labels x topics: the sum over words of p(word | topic) PMI(word, label), by document."""
    has_word, has_label = presence(corpus.counts), presence(holders)
    word_topic = np.ascontiguousarray(topic_word.T, dtype=np.float32)
    # An unseen pair adds log(smoothing), so only the pairs that occur need to be visited.
    seen = np.zeros((holders.shape[0], len(topic_word)), np.float32)
    cuts = np.searchsorted(holders.indptr, np.arange(0, holders.nnz, _PAIRS_AT_ONCE))
    for low, high in pairwise(np.unique(np.append(cuts, len(seen)))):
        progress.report(low / len(seen))
        joint = has_label[low:high] @ has_word
        joint.data = np.log1p(joint.data / _SMOOTHING)
        seen[low:high] = joint @ word_topic
    words = topic_word @ np.log(np.maximum(has_word.getnnz(axis=0), 1))
    labels = np.log(np.maximum(holders.getnnz(axis=1), 1))
    return seen + np.log(_SMOOTHING * len(corpus)) - words - labels[:, None]


def presence(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    """1 wherever something is counted."""
    ones = np.ones(counts.nnz, np.float32)
    return sparse.csr_matrix((ones, counts.indices, counts.indptr), shape=counts.shape)
