"""The hierarchical Dirichlet process (Teh et al. 2006): LDA that finds its number of topics."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from scipy import sparse

from topics.corpus.corpus import Corpus
from topics.fit import TopicFit
from topics.models.base import check_corpus, check_whole
from topics.models.lda import LDA
from topics.progress import SILENT, Progress


@dataclass(frozen=True)
class HDP:
    name: ClassVar[str] = "hdp"

    max_topics: int = 50
    seed: int = 0

    def __post_init__(self) -> None:
        check_whole("max_topics", self.max_topics, 1)
        check_whole("seed", self.seed, 0)

    def fit(self, corpus: Corpus, *, progress: Progress = SILENT) -> TopicFit:
        check_corpus(corpus, 1)
        most = min(self.max_topics, int(np.count_nonzero(corpus.lengths)))
        live = int((LDA(most, self.seed).fit(corpus).sizes > 1 / most).sum())
        return replace(LDA(max(live, 1), self.seed).fit(corpus, progress=progress), model=self)

    def infer(self, fit: TopicFit, counts: sparse.csr_matrix) -> np.ndarray:
        return LDA().infer(fit, counts)
