"""The state of the sampler: a topic for every token, and the counts that follow from them."""

from functools import partial

import numpy as np
from scipy import sparse

from topics.errors import TopicsError
from topics.models.gibbs import kernels
from topics.models.gibbs.kernels import DOCUMENT, TOPIC, WORD
from topics.models.gibbs.threads import run_all
from topics.models.gibbs.vectors import LANES, padded, padded_zeros

MAX_TOKENS = 200_000_000
"""2.4 GB of tokens."""

_LEAST_BLOCK = 25_000
"""Tokens. Less work than this is not worth handing to a thread."""
_MOST_PARTS = 8
_MOST_BATCH = 16
_TOKENS_PER_BATCHED = 200
"""A batch is at most one token in this many, so a small corpus is sampled one token at a time."""


class Chain:
    """Documents and words are each cut into parts, and the tokens into blocks by those.

    Blocks that share neither documents nor words are sampled at once. They see each other's
    changes to the topics' totals only afterwards.
    """

    def __init__(self, counts: sparse.csr_matrix, n_topics: int, seed: int) -> None:
        if (counts.data % 1).any():
            raise TopicsError("lda.whole_counts")
        if (n_tokens := int(counts.data.sum(dtype=np.float64))) > MAX_TOKENS:
            raise TopicsError("lda.too_many_words", words=n_tokens, limit=MAX_TOKENS)
        self.random = np.random.default_rng(seed)
        self.shape = counts.shape
        self.lengths = np.asarray(counts.sum(axis=1), np.int64).ravel()
        self.frequencies = np.asarray(counts.sum(axis=0), np.int64).ravel()
        self.n_parts = 1
        while self.n_parts < _MOST_PARTS and n_tokens >= _LEAST_BLOCK * 4 * self.n_parts**3:
            self.n_parts *= 2
        self.batch = min(max(n_tokens // _TOKENS_PER_BATCHED, 1), _MOST_BATCH)
        self._lay_out(counts)
        self.assign(self.random.integers(n_topics, size=n_tokens, dtype=np.uint32), n_topics)

    def _lay_out(self, counts: sparse.csr_matrix) -> None:
        parts, n_words = self.n_parts, self.shape[1]
        # Words are dealt out by frequency, and a part's rows kept together, commonest first.
        ranked = np.argsort(-self.frequencies, kind="stable")
        dealt = np.concatenate([ranked[part::parts] for part in range(parts)])
        self.word_rows = np.argsort(dealt).astype(np.uint32)
        word_parts = (np.argsort(ranked) % parts).astype(np.uint8)
        before = np.cumsum(self.lengths) - self.lengths
        document_parts = (before * parts // (self.lengths.sum() + 1)).astype(np.uint8)

        cells = counts.tocoo()
        blocks = document_parts[cells.row] * np.uint8(parts) + word_parts[cells.col]
        order = np.argsort(blocks, kind="stable")
        rows = np.zeros((cells.nnz, 3), np.uint32)
        rows[:, DOCUMENT], rows[:, WORD] = cells.row[order], self.word_rows[cells.col[order]]
        self.tokens = np.repeat(rows, cells.data[order].astype(np.intp), axis=0)
        ends = np.cumsum(np.bincount(blocks, cells.data, parts**2)).astype(np.intp)
        self._blocks = np.split(self.tokens, ends[:-1])

    @property
    def topics(self) -> np.ndarray:
        return self.tokens[:, TOPIC]

    def assign(self, topics: np.ndarray, n_topics: int) -> None:
        """Give the tokens these topics, out of `n_topics`."""
        self.n_topics = n_topics
        self.tokens[:, TOPIC] = topics
        self.doc_topic, self.word_topic = (padded_zeros(n, n_topics, np.int32) for n in self.shape)
        kernels.count(self.tokens, self.doc_topic, self.word_topic)
        self.totals = self.word_topic.sum(axis=0, dtype=np.int32)
        # Only rounding can reach a padding place or the end; they stand for the last topic.
        lane_by_lane = np.arange(len(self.totals)).reshape(-1, LANES).T.ravel()
        self._topic_at = np.append(lane_by_lane, n_topics).clip(max=n_topics - 1).astype(np.uint32)
        self._scratch = [padded_zeros(3, n_topics) for _ in range(self.n_parts)]

    def sweep(self, alpha: np.ndarray, eta: float, times: int, *, average: bool = False):
        """Resample every token `times` times."""
        parts, alphas = self.n_parts, padded(alpha)
        expected = padded_zeros(self.shape[1] if average else 0, self.n_topics)
        for seeds in self.random.integers(2**64, size=(times, parts, parts), dtype=np.uint64):
            for shift in range(parts):
                totals = [self.totals.copy() for _ in range(parts)]
                run_all([
                    partial(
                        kernels.resample,
                        self._blocks[(part + shift) % parts * parts + part],
                        self.batch,
                        self.doc_topic,
                        self.word_topic,
                        totals[part],
                        alphas,
                        eta,
                        seeds[shift, part],
                        self._topic_at,
                        self._scratch[part],
                        expected,
                    )
                    for part in range(parts)
                ])  # fmt: skip
                self.totals = sum(totals[1:], totals[0]) - (parts - 1) * self.totals
        return expected[self.word_rows, : self.n_topics].T / times if average else None
