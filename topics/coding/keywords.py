"""How strongly a document's most telling word points to each code.

Many codes hang on one word, such as "parking", which a regression dilutes in a long answer.
"""

import numpy as np
from scipy import sparse

from topics.matrices import presence

_POWER = 6
"""The norm that stands in for a maximum, so that finding it is one sparse product."""
_LEAST_STRENGTH = 0.2


def keyword_table(
    words: sparse.csr_matrix, targets: np.ndarray, without: bool | None = None
) -> sparse.csr_matrix:
    """Words x codes: how much more often than usual the word's documents have the code.

    `without` takes from each word one document that has the code (True) or lacks it (False).
    """
    holders = words.getnnz(axis=0) - (without is not None)
    together = (presence(words).T @ sparse.csr_matrix(targets)).tocoo()
    hits, held = together.data - bool(without), holders[together.row]
    strength = (hits - held * targets.mean(axis=0)[together.col]) / (held + 2)
    kept = (strength >= _LEAST_STRENGTH) & (hits >= 2)
    cells = together.row[kept], together.col[kept]
    return sparse.csr_matrix((strength[kept] ** _POWER, cells), together.shape, dtype=np.float32)


def keyword_scores(words: sparse.csr_matrix, table: sparse.csr_matrix) -> np.ndarray:
    """Documents x codes: about the strength of the document's strongest word."""
    return (presence(words) @ table).toarray() ** (1 / _POWER)


def left_out_keyword_scores(words: sparse.csr_matrix, targets: np.ndarray) -> np.ndarray:
    """The scores that each of the coded rows would get were it left out."""
    having, lacking = (
        keyword_scores(words, keyword_table(words, targets, without)) for without in (True, False)
    )
    return np.where(targets, having, lacking)
