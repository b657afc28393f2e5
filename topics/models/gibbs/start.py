"""A first topic for each document. From it the sampler finds better topics in half the sweeps."""

from functools import partial

import numpy as np
from scipy import sparse

from topics.matrices import row_ranges
from topics.threads import Workers

_ROUNDS = 3


def cluster(
    counts: sparse.csr_matrix, n_clusters: int, random: np.random.Generator, workers: Workers
) -> np.ndarray:
    """Each document's cluster after a few rounds of spherical k-means on tf-idf."""
    n_documents, n_words = counts.shape
    words, sizes = counts.indices.astype(np.intp), np.diff(counts.indptr)
    rarity = np.log((n_documents + 1) / np.bincount(words).clip(1))
    weights = np.sqrt(counts.data) * rarity[words]
    rows = np.repeat(np.arange(n_documents), sizes)
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    vectors = sparse.csr_matrix((weights, counts.indices, counts.indptr), counts.shape, np.float32)
    parts = [(part, vectors[part]) for part in row_ranges(counts)]
    clusters = random.integers(n_clusters, size=n_documents)

    def move(part: slice, documents: sparse.csr_matrix, centres: np.ndarray) -> None:
        likeness = documents @ centres
        clusters[part] = np.where(likeness.any(axis=1), likeness.argmax(axis=1), clusters[part])

    def move_all(centres: np.ndarray) -> None:
        workers.run([partial(move, *part, centres) for part in parts])

    seeds = np.resize(random.permutation(np.flatnonzero(sizes)), n_clusters)
    move_all(vectors[seeds].T.toarray(order="C"))
    for _ in range(_ROUNDS):
        centres = np.zeros((n_words, n_clusters), np.float32)
        np.add.at(centres.ravel(), words * n_clusters + clusters[rows], vectors.data)
        centres /= np.sqrt(np.einsum("wk,wk->k", centres, centres)).clip(1e-9)
        move_all(centres)
    return clusters
