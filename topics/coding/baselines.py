"""Coding by a topic model, which the coder is shown beside."""

import numpy as np
from scipy import sparse

from topics.corpus.corpus import Corpus
from topics.fit import Model


def topic_model_codes(
    model: Model, training: Corpus, counts: sparse.csr_matrix, names: tuple[str, ...]
) -> np.ndarray:
    """Documents x `names`: naive Bayes's top class, or PMM's set, for each row of `counts`."""
    predicted = np.zeros((counts.shape[0], len(names)), bool)
    if training.codes:
        fit = model.fit(training)
        predicted[:, [names.index(name) for name in fit.names]] = fit.assign(fit.infer(counts))
    return predicted
