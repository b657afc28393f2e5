"""Documents' shares of fixed topics. Nothing is drawn, so equal documents get equal shares."""

from functools import partial

import numpy as np
from scipy import sparse

from topics.models.base import blank_empty
from topics.models.gibbs import kernels
from topics.models.gibbs.threads import run_all
from topics.models.gibbs.vectors import padded, padded_zeros, vectors_in_row

_PASSES = 10


def infer_shares(
    counts: sparse.csr_matrix, topic_word: np.ndarray, alpha: np.ndarray
) -> np.ndarray:
    counts = counts.sorted_indices()
    bounds = counts.indptr.astype(np.int64)
    words, repeats = counts.indices.astype(np.uint32), counts.data.astype(np.float32)
    word_topic, alphas = padded((topic_word / topic_word.max(axis=0)).T), padded(alpha)
    doc_topic = padded_zeros(counts.shape[0], len(alpha))

    def fill(start: int, end: int) -> None:
        part = bounds[start : end + 1]
        chances = padded_zeros(np.diff(part).max(initial=0) + 1, len(alpha))
        kernels.fold_in(
            part,
            words,
            repeats,
            word_topic,
            alphas,
            _PASSES,
            doc_topic[start:end],
            vectors_in_row(alphas),
            chances,
        )

    cuts = np.linspace(0, len(doc_topic), 9).astype(int)
    run_all([partial(fill, a, b) for a, b in zip(cuts[:-1], cuts[1:])])
    shares = doc_topic[:, : len(alpha)].clip(0) + alpha
    return blank_empty(shares / shares.sum(axis=1, keepdims=True), counts.sum(axis=1))
