"""Latent Dirichlet allocation (Blei, Ng and Jordan 2003), with both priors learned."""

from collections import deque
from dataclasses import dataclass
from math import ceil
from typing import ClassVar

import numpy as np
from scipy import sparse

from topics.corpus.corpus import Corpus
from topics.fit import TopicFit
from topics.models.base import check_corpus, check_whole, checked_counts
from topics.models.gibbs.chain import Chain
from topics.models.gibbs.learning import learn
from topics.models.gibbs.shares import infer_shares
from topics.models.gibbs.vectors import LANES
from topics.progress import SILENT, Progress
from topics.threads import Workers
from topics.value import remembered


@dataclass(frozen=True)
class LDA:
    """Each document blends the topics. They come largest first; `fit.prior` is the learned α."""

    name: ClassVar[str] = "lda"

    n_topics: int = 10
    seed: int = 0

    def __post_init__(self) -> None:
        check_whole("n_topics", self.n_topics, 1)
        check_whole("seed", self.seed, 0)

    def fit(self, corpus: Corpus, *, progress: Progress = SILENT) -> TopicFit:
        check_corpus(corpus, self.n_topics)
        n_topics, workers = int(self.n_topics), Workers(progress)
        # With spare topics to merge later, two subjects are seldom left to share one topic.
        # Up to a whole vector they cost no time.
        with_spares = min(2 * n_topics, ceil(1.25 * n_topics / LANES) * LANES)
        chain = Chain(corpus.counts, with_spares, self.seed, workers)
        fit = learn(self, corpus, chain, n_topics, workers.progress)
        _latest_topics(corpus).append((self, fit.topic_word.copy()))
        return fit

    def topic_word(self, corpus: Corpus, *, progress: Progress = SILENT) -> np.ndarray:
        """The topics of `fit`, which are not sampled again if it is a recent one of the corpus."""
        for model, topic_word in list(_latest_topics(corpus)):
            if model == self:
                return topic_word
        return self.fit(corpus, progress=progress).topic_word

    def infer(self, fit: TopicFit, counts: sparse.csr_matrix) -> np.ndarray:
        return infer_shares(checked_counts(fit, counts), fit.topic_word, fit.prior, Workers())


@remembered
def _latest_topics(corpus: Corpus) -> deque[tuple[LDA, np.ndarray]]:
    """Room on a corpus for the topics of one fit and of the five reruns that test its stability."""
    return deque(maxlen=6)
