"""Every document's codes: a person's where there are any, otherwise the model's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from topics.corpus.corpus import Corpus
from topics.documents import Codes
from topics.errors import TopicsError
from topics.progress import SILENT, Progress
from topics.value import Value


@dataclass(frozen=True, eq=False)
class Coding(Value):
    names: tuple[str, ...]
    labels: tuple[Codes, ...]
    """The codes that people gave."""
    probabilities: np.ndarray
    """Documents x `names`."""
    predicted: np.ndarray
    """Documents x `names`, True where the model gives the code."""

    @cached_property
    def codes(self) -> list[list[str]]:
        """One list of codes per document."""
        return [
            [self.names[column] for column in np.flatnonzero(row)] if given is None else list(given)
            for given, row in zip(self.labels, self.predicted, strict=True)
        ]


def code(corpus: Corpus, *, seed: int = 0, progress: Progress = SILENT) -> Coding:
    """Learn from the coded documents and give codes to the others."""
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import Ridge

    if not corpus.codes:
        raise TopicsError("coding.no_codes")
    features = TfidfTransformer(sublinear_tf=True).fit_transform(corpus.counts)
    ridge = Ridge(random_state=seed).fit(features[corpus.coded], corpus.label_matrix[corpus.coded])
    scores = ridge.predict(features).reshape(len(corpus), -1)
    progress.report(1)
    predicted = scores >= np.minimum(scores.max(axis=1, keepdims=True), 0.4)
    return Coding(corpus.codes, corpus.labels, scores.clip(0, 1), predicted)
