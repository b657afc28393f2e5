"""Kernel ridge regression of each code on a document's words and its place.

The kernel is the dot product of the words plus a Gaussian of the distance between the places.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, cg

from topics.coding.features import Features
from topics.progress import SILENT, Progress
from topics.value import Value

EXACT_ROWS = 3000
"""Up to this many coded rows are solved exactly, through their rows-by-rows kernel matrix."""
_LANDMARKS = 1500
_MOST_CELLS = 100_000_000
"""Of rows x landmarks, which is 400 MB."""
_PENALTY = 0.5
_SHARPNESS = 2.0
_INTERCEPT = 0.1
_MOST_STEPS = 200


@dataclass(frozen=True, eq=False)
class Ridge(Value):
    word_weights: np.ndarray
    """Words x codes."""
    landmarks: np.ndarray
    """The places of coded documents."""
    landmark_weights: np.ndarray
    """Landmarks x codes."""

    def scores(self, features: Features) -> np.ndarray:
        """Documents x codes: about 1 where the code applies and 0 where it does not."""
        nearness = _nearness(features.places, self.landmarks)
        return features.words @ self.word_weights + nearness @ self.landmark_weights

    def slopes(self, places: np.ndarray, codes: np.ndarray) -> np.ndarray:
        """The gradient of the score of `codes[i]` at `places[i]`."""
        pulls = (_nearness(places, self.landmarks) - _INTERCEPT) * self.landmark_weights.T[codes]
        return _SHARPNESS * pulls @ self.landmarks


def fit_exactly(
    features: Features, targets: np.ndarray, progress: Progress = SILENT
) -> tuple[Ridge, np.ndarray]:
    """The regression, and the scores that each row would get were it left out."""
    kernel = _dot_products(features.words) + _nearness(features.places, features.places)
    kernel[np.diag_indices_from(kernel)] += _PENALTY
    progress.report(0.4)
    factor = linalg.cholesky(kernel.T, lower=True)
    progress.report(0.7)
    inverse_factor, _ = linalg.lapack.strtri(factor, lower=True)
    duals = inverse_factor.T @ (inverse_factor @ targets)
    left_out = targets - duals / np.square(inverse_factor).sum(axis=0)[:, None]
    return Ridge(features.words.T @ duals, features.places, duals), left_out


def fit_iteratively(features: Features, targets: np.ndarray, progress: Progress = SILENT) -> Ridge:
    """The regression in linear memory: conjugate gradients, with Nyström's approximation.

    The rows are in random order, so that the first can serve as landmarks.
    """
    n_landmarks = min(_LANDMARKS, _MOST_CELLS // len(features))
    words, landmarks = features.words, features.places[:n_landmarks]
    among_landmarks = _nearness(landmarks, landmarks) + 0.01 * np.eye(len(landmarks), dtype="f4")
    whitening, _ = linalg.lapack.strtri(linalg.cholesky(among_landmarks))
    near = np.empty((len(features), len(landmarks)), np.float32)
    for start in range(0, len(features), EXACT_ROWS):
        progress.report(0.2 * start / len(features))
        rows = slice(start, start + EXACT_ROWS)
        near[rows] = _nearness(features.places[rows], landmarks) @ whitening
    fractions = iter(1 - 0.8 * 0.96 ** np.arange(_MOST_STEPS))

    def times_kernel(flat: np.ndarray) -> np.ndarray:
        progress.report(next(fractions))
        duals = flat.reshape(targets.shape)
        return (words @ (words.T @ duals) + near @ (near.T @ duals) + _PENALTY * duals).ravel()

    kernel = LinearOperator((targets.size, targets.size), times_kernel, dtype=np.float32)
    flat, _ = cg(kernel, targets.ravel(), rtol=3e-3, maxiter=_MOST_STEPS)
    duals = flat.reshape(targets.shape)
    return Ridge(words.T @ duals, landmarks, whitening @ (near.T @ duals))


def _nearness(places: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    # For vectors of length 1, exp(s (a.b - 1)) is the Gaussian kernel.
    nearness = places @ (_SHARPNESS * landmarks.T)
    nearness -= _SHARPNESS
    np.exp(nearness, out=nearness)
    nearness += _INTERCEPT
    return nearness


def _dot_products(words: sparse.csr_matrix) -> np.ndarray:
    # The few frequent words are most of the work, and are far quicker as a dense product.
    frequent = words.getnnz(axis=0) > 0.04 * words.shape[0]
    dense, rare = words[:, frequent].toarray(), words[:, ~frequent]
    return dense @ dense.T + (rare @ rare.T).toarray()
