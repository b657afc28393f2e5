"""The simpler ways of coding that the model is shown beside."""

import numpy as np
from scipy import sparse

from topics.analysis.accuracy import document_f1
from topics.corpus.corpus import Corpus
from topics.fit import Model


def commonest(truth: np.ndarray) -> np.ndarray:
    """The best guess that ignores the text: as many of the commonest codes as score highest."""
    ranks = np.argsort(np.argsort(-truth.sum(axis=0), kind="stable"))
    guesses = [ranks < size for size in range(truth.sum(axis=1).max() + 1)]
    return max(guesses, key=lambda guess: document_f1(truth, guess[None]).mean())


def topic_model_codes(
    model: Model, training: Corpus, counts: sparse.csr_matrix, names: tuple[str, ...]
) -> np.ndarray:
    """Documents x `names`: naive Bayes's top class, or PMM's set, for each row of `counts`."""
    predicted = np.zeros((counts.shape[0], len(names)), bool)
    if training.codes:
        fit = model.fit(training)
        predicted[:, [names.index(name) for name in fit.names]] = fit.assign(fit.infer(counts))
    return predicted
