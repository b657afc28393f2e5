"""A first topic for each document. From it the sampler finds better topics in half the sweeps."""

from functools import partial

import numpy as np
from scipy import sparse

from topics.matrices import row_ranges, with_values
from topics.threads import Workers

_ROUNDS = 3
_MOST_CELLS = 2_000_000
"""The centres of a corpus with more counts than this are found in an even sample of it."""


def cluster(
    counts: sparse.csr_matrix, n_clusters: int, random: np.random.Generator, workers: Workers
) -> np.ndarray:
    """Each document's cluster after a few rounds of spherical k-means on tf-idf."""
    rarity = np.log((counts.shape[0] + 1) / counts.getnnz(axis=0).clip(1))
    clusters = random.integers(n_clusters, size=counts.shape[0])
    worded = np.flatnonzero(np.diff(counts.indptr))
    sampled = worded[:: counts.nnz // _MOST_CELLS + 1]
    vectors = _unit_vectors(counts[sampled], rarity)
    parts = [(sampled[rows], vectors[rows]) for rows in row_ranges(vectors)]
    owners = np.repeat(sampled, np.diff(vectors.indptr))

    def move(rows: np.ndarray | slice, documents: sparse.csr_matrix) -> None:
        likeness = documents @ centres
        clusters[rows] = np.where(likeness.any(axis=1), likeness.argmax(axis=1), clusters[rows])

    def weigh_and_move(rows: slice) -> None:
        move(rows, _unit_vectors(counts[rows], rarity))

    seeds = np.resize(random.permutation(len(sampled)), n_clusters)
    centres = vectors[seeds].T.toarray(order="C")
    cells = vectors.indices.astype(np.intp) * n_clusters
    for _ in range(_ROUNDS):
        workers.run([partial(move, *part) for part in parts])
        centres = np.zeros_like(centres)
        np.add.at(centres.ravel(), cells + clusters[owners], vectors.data)
        centres /= np.sqrt(np.einsum("wk,wk->k", centres, centres)).clip(1e-9)
    if len(sampled) == len(worded):
        workers.run([partial(move, *part) for part in parts])
    else:
        workers.run([partial(weigh_and_move, rows) for rows in row_ranges(counts)])
    return clusters


def _unit_vectors(counts: sparse.csr_matrix, rarity: np.ndarray) -> sparse.csr_matrix:
    weights = np.sqrt(counts.data) * rarity.take(counts.indices)
    lengths = np.sqrt(with_values(counts, weights**2) @ np.ones(len(rarity)))
    weights /= np.repeat(lengths, np.diff(counts.indptr))
    return with_values(counts, weights.astype(np.float32))
