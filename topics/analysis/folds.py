"""Splitting documents for cross-validation."""

import numpy as np
import pandas as pd

from topics.corpus.corpus import Corpus


def folds(corpus: Corpus, rows: np.ndarray, n_folds: int = 5, seed: int = 0) -> np.ndarray:
    """A fold number for each of the `rows` (indices). Copies of a document share a fold.

    There are fewer than `n_folds` folds when there are fewer distinct documents.
    """
    groups, distinct = pd.factorize(corpus.copy_groups[rows])
    return np.random.default_rng(seed).permutation(len(distinct))[groups] % n_folds
