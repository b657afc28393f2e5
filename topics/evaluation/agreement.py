"""Krippendorff's alpha: how far raters agree beyond chance."""

import numpy as np

RELIABLE, TENTATIVE = 0.8, 0.667
"""Krippendorff's own bounds for relying on ratings, and for drawing tentative conclusions."""


def alpha(counts: np.ndarray, *, ordinal: bool = False) -> float:
    """From tasks x values, each cell the number of raters who gave that value.

    NaN where it is undefined: no task has two raters, or every answer is the same.
    """
    counts = counts[counts.sum(axis=1) > 1]
    totals = counts.sum(axis=0)
    if np.count_nonzero(totals) < 2:
        return np.nan
    mid_ranks = totals.cumsum() - totals / 2
    distances = np.subtract.outer(mid_ranks, mid_ranks) ** 2 if ordinal else 1 - np.eye(len(totals))
    observed = ((counts @ distances * counts).sum(axis=1) / (counts.sum(axis=1) - 1)).sum()
    expected = totals @ distances @ totals / (totals.sum() - 1)
    return float(1 - observed / expected)
