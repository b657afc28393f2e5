"""Whether a fit's topics come back when only the seed changes."""

from dataclasses import dataclass

import numpy as np

from topics.analysis.matching import match
from topics.analysis.refits import for_each_model, variant
from topics.corpus.corpus import Corpus
from topics.fit import Model, TopicFit
from topics.progress import SILENT, Progress
from topics.value import Value

SAME_TOPIC = 0.7
"""The correlation over documents from which two topics count as one: half the variance shared."""


@dataclass(frozen=True, eq=False)
class Stability(Value):
    similarity: np.ndarray
    """Runs x topics: each topic's correlation with its match in that run, or 0 if it has none."""
    kept: np.ndarray
    """Per document, the runs whose leading topic matched its own; NaN for one with no word."""

    @property
    def runs(self) -> int:
        return len(self.similarity)

    @property
    def found(self) -> np.ndarray:
        """Per topic, in how many of the runs it was found again."""
        return (self.similarity >= SAME_TOPIC).sum(axis=0)


def stability(
    corpus: Corpus, fit: TopicFit, runs: int = 5, *, progress: Progress = SILENT
) -> Stability:
    """Fit the same model under the next `runs` seeds, and match each result with `fit`."""
    leading = fit.doc_topic.argmax(axis=1)

    def compare(model: Model, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        other = model.fit(corpus, progress=progress).doc_topic
        partners, similarity = match(fit.doc_topic, other)
        return similarity, partners[leading] == other.argmax(axis=1)

    models = [variant(fit.model, run + 1) for run in range(runs)]
    similarity, kept = zip(*for_each_model(compare, models, progress), strict=True)
    return Stability(np.array(similarity), np.where(corpus.lengths, np.sum(kept, axis=0), np.nan))
