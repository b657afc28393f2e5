"""From features to a calibrated probability per code, and from those to a set of codes."""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit

from topics.coding.features import Features
from topics.coding.keywords import keyword_scores, keyword_table, left_out_keyword_scores
from topics.coding.ridge import EXACT_ROWS, Ridge, fit_exactly, fit_iteratively
from topics.progress import SILENT, Progress
from topics.value import Value

_USUAL_WEIGHTS = np.array([3.0, 3.0, 0.5, -2.0, 1.5, 0.2, -3.5])
"""Typical weights of the `_signals`. With very few coded rows, the calibration stays near them."""
_PULL_TO_USUAL = np.array([0.3, 0.3, 100, 1, 0.5, 30, 0.1])
"""Strong for the two signals that rest on a code's own examples, which leaving one out distorts."""
_ROWS_TO_SHOW_A_LIMIT = 20


@dataclass(frozen=True, eq=False)
class Classifier(Value):
    """Its columns are the codes and, if some coded rows have no code, one more for "none"."""

    n_codes: int
    most_codes: int
    """The most that a document gets, so that a scheme of one code a row stays one."""
    ridge: Ridge
    keywords: sparse.csr_matrix
    spreads: np.ndarray
    """Per column, the standard deviation of the ridge's scores on rows that it has not seen."""
    log_rates: np.ndarray
    weights: np.ndarray
    """One logistic regression on the `_signals`, shared by all columns."""

    def predict(self, features: Features) -> tuple[np.ndarray, np.ndarray]:
        """Two matrices of documents x codes: the probabilities, and the codes to give."""
        keywords = keyword_scores(features.words, self.keywords)
        signals = _signals(self.ridge.scores(features), keywords, self.spreads, self.log_rates)
        chances = expit(np.tensordot(self.weights, signals, 1))
        probabilities, none = np.hsplit(chances, [self.n_codes])
        return probabilities, best_sets(probabilities, none.sum(axis=1), self.most_codes)


def learn(
    features: Features, truth: np.ndarray, seed: int, progress: Progress = SILENT
) -> Classifier:
    """Fit the regression, then calibrate it on scores of rows that it had not seen."""
    progress.report(0)
    none = ~truth.any(axis=1, keepdims=True)
    targets = (np.hstack([truth, none]) if none.any() else truth).astype(np.float32)
    if len(targets) <= EXACT_ROWS:
        ridge, scores = fit_exactly(features, targets, progress.part(0, 0.95))
    else:
        order = np.random.default_rng(seed).permutation(len(targets))
        features, targets = features[order], targets[order]
        ridge, scores = fit_iteratively(features, targets, progress.part(0, 0.95))
    progress.report(0.95)
    held, examples = targets[: len(scores)], targets.sum(axis=0)
    keywords = left_out_keyword_scores(features.words, targets)[: len(scores)]
    spreads = scores.std(axis=0) + 0.02
    others = examples - held
    signals = _signals(scores, keywords, spreads, _log_rates(others, len(targets)))
    # A code's only example, once left out, is of a code that the model could not know.
    weights = _calibrate(signals[:, others > 0], held[others > 0])
    most = truth.sum(axis=1).max() if len(truth) >= _ROWS_TO_SHOW_A_LIMIT else truth.shape[1]
    table = keyword_table(features.words, targets)
    return Classifier(
        truth.shape[1],
        int(most),
        ridge,
        table,
        spreads,
        _log_rates(examples, len(targets)),
        weights,
    )


def best_sets(probabilities: np.ndarray, none: np.ndarray, most: int) -> np.ndarray:
    """Each row's likeliest codes: as many, up to `most`, as make the expected F1 highest.

    `none` is the chance that no code applies, and so the expected F1 of giving none.
    """
    order = np.argsort(-probabilities, axis=1)[:, :most]
    hits, some = np.take_along_axis(probabilities, order, axis=1).cumsum(axis=1), 1 - none[:, None]
    sizes = np.arange(1, most + 1, dtype=np.float32)
    expected = 2 * some * hits / (some * sizes + probabilities.sum(axis=1, keepdims=True) + 1e-12)
    size = np.column_stack([none, expected]).argmax(axis=1, keepdims=True)
    chosen = np.zeros(probabilities.shape, bool)
    np.put_along_axis(chosen, order, sizes <= size, axis=1)
    return chosen


def _log_rates(examples: np.ndarray, n_rows: int) -> np.ndarray:
    return np.log((examples + 0.3) / n_rows)


def _signals(
    scores: np.ndarray, keywords: np.ndarray, spreads: np.ndarray, log_rates: np.ndarray
) -> np.ndarray:
    """Signals x documents x columns."""
    root, best = np.sqrt(np.maximum(scores, 0)), scores.max(axis=1, keepdims=True)
    signals = scores, root, scores / spreads, best, keywords, log_rates, np.float32(1)
    return np.stack(np.broadcast_arrays(*signals))


def _calibrate(signals: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """Logistic regression whose penalty pulls towards the usual weights rather than zero."""
    signals = signals.astype(np.float64)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits, drift = weights @ signals, weights - _USUAL_WEIGHTS
        value = np.logaddexp(0, logits).sum() - logits @ outcomes
        gradient = signals @ (expit(logits) - outcomes)
        return value + (_PULL_TO_USUAL * drift) @ drift / 2, gradient + _PULL_TO_USUAL * drift

    def curvature(weights: np.ndarray) -> np.ndarray:
        chances = expit(weights @ signals)
        return (signals * (chances * (1 - chances))) @ signals.T + np.diag(_PULL_TO_USUAL)

    best = optimize.minimize(
        loss, _USUAL_WEIGHTS, method="trust-exact", jac=True, hess=curvature, tol=0.01
    )
    return best.x.astype(np.float32)
