"""The guess that any way of predicting codes has to beat."""

import numpy as np


def commonest(truth: np.ndarray) -> np.ndarray:
    """The best guess that ignores the text: as many of the commonest codes as score highest."""
    sizes = truth.sum(axis=1, keepdims=True)
    order = np.argsort(-truth.sum(axis=0), kind="stable")[: sizes.max()]
    f1 = 2 * truth[:, order].cumsum(axis=1) / (sizes + np.arange(1, len(order) + 1))
    best = np.argmax([np.mean(sizes == 0), *f1.mean(axis=0)])
    return np.isin(np.arange(truth.shape[1]), order[:best])
