"""How likely the sampler's counts are under a Dirichlet prior, and the prior that suits them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import digamma, gammaln

from topics.models.gibbs import kernels
from topics.models.gibbs.chain import Chain

_FIXED_POINT_STEPS = 5


@dataclass(frozen=True)
class Tally:
    """The distinct counts above zero in each topic's column, and how many rows have each."""

    topics: np.ndarray
    counts: np.ndarray
    times: np.ndarray

    @classmethod
    def of(cls, matrix: np.ndarray, most: np.ndarray) -> "Tally":
        """`most` bounds the counts of each column that is tallied."""
        starts = np.concatenate([[0], np.cumsum(most + 1)])
        times = np.zeros(starts[-1], np.int32)
        kernels.tally(matrix, starts[:-1], times)
        times[starts[:-1]] = 0
        places = np.flatnonzero(times > 0)
        topics = np.searchsorted(starts, places) - 1
        return cls(topics, places - starts[topics], times[places])


def _log_rising(prior, counts):
    return gammaln(counts + prior) - gammaln(prior)


def _slope(prior, counts):
    return digamma(counts + prior) - digamma(prior)


class Evidence:
    def __init__(self, chain: Chain) -> None:
        self.totals = chain.totals
        self.n_words = len(chain.frequencies)
        self.lengths, self.n_documents = np.unique(chain.lengths, return_counts=True)
        self.documents = Tally.of(chain.doc_topic, np.minimum(self.totals, self.lengths[-1]))
        self.words = Tally.of(chain.word_topic, np.minimum(self.totals, chain.frequencies.max()))

    def log_likelihood(self, alpha: np.ndarray, eta: float) -> float:
        """log p(words, topics) per token."""
        documents, words = self.documents, self.words
        total = (
            (documents.times * _log_rising(alpha[documents.topics], documents.counts)).sum()
            - (self.n_documents * _log_rising(alpha.sum(), self.lengths)).sum()
            + (words.times * _log_rising(eta, words.counts)).sum()
            - _log_rising(eta * self.n_words, self.totals).sum()
        )
        return float(total / self.totals.sum())

    def better_alpha(self, alpha: np.ndarray) -> np.ndarray:
        tally = self.documents
        for _ in range(_FIXED_POINT_STEPS):
            slopes = tally.times * _slope(alpha[tally.topics], tally.counts)
            tables = alpha * np.bincount(tally.topics, slopes, len(alpha))
            alpha = (tables + 1) / (
                (self.n_documents * _slope(alpha.sum(), self.lengths)).sum() + 1
            )
        return alpha

    def better_eta(self, eta: float) -> float:
        tally = self.words
        for _ in range(_FIXED_POINT_STEPS):
            tables = eta * (tally.times * _slope(eta, tally.counts)).sum()
            eta = (tables + 1) / (self.n_words * _slope(eta * self.n_words, self.totals).sum() + 1)
        return float(eta)
