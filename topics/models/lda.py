"""Latent Dirichlet allocation (Blei, Ng and Jordan 2003), with both priors learned."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from topics.corpus.corpus import Corpus
from topics.fit import TopicFit
from topics.models.base import build_fit, check_corpus, check_whole, checked_counts, iterate
from topics.models.gibbs.chain import Chain
from topics.models.gibbs.priors import Evidence
from topics.models.gibbs.shares import infer_shares
from topics.progress import SILENT, Progress


@dataclass(frozen=True)
class LDA:
    name: ClassVar[str] = "lda"

    n_topics: int = 10
    seed: int = 0

    def __post_init__(self) -> None:
        check_whole("n_topics", self.n_topics, 1)
        check_whole("seed", self.seed, 0)

    def fit(self, corpus: Corpus, *, progress: Progress = SILENT) -> TopicFit:
        check_corpus(corpus, self.n_topics)
        chain = Chain(corpus.counts, self.n_topics, self.seed)

        def steps():
            alpha, eta = np.full(self.n_topics, 0.1), 0.05
            while True:
                chain.sweep(alpha, eta, 10)
                evidence = Evidence(chain)
                alpha, eta = evidence.better_alpha(alpha), evidence.better_eta(eta)
                yield evidence.log_likelihood(alpha, eta), (alpha, eta)

        (alpha, eta), trace = iterate(steps(), 15, lambda trace: False, progress)
        topic_word = chain.sweep(alpha, eta, 20, average=True).astype(float) + eta
        topic_word /= topic_word.sum(axis=1, keepdims=True)
        order = np.argsort(-alpha, kind="stable")
        topic_word, alpha = topic_word[order], alpha[order]
        shares = infer_shares(corpus.counts, topic_word, alpha)
        return build_fit(self, corpus, "share", topic_word, shares, alpha, trace=trace)

    def infer(self, fit: TopicFit, counts: sparse.csr_matrix) -> np.ndarray:
        return infer_shares(checked_counts(fit, counts), fit.topic_word, fit.prior)
