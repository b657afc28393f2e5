"""Frequency limits that suit a corpus's size."""

from bisect import bisect

import numpy as np

from topics.corpus.rules import WordRules

_SIZES = (3_000, 50_000, 500_000, 5_000_000)
_MIN_COUNTS = (1, 2, 3, 5, 10)
_MAX_SHARE = 0.6
# With few distinct words none can be spared, and one in most documents is the subject, not noise.
_FEW_WORDS = 1_000
_FEW_DOCUMENTS = 200


def frequency_limits(rules: WordRules, totals: np.ndarray, n_documents: int) -> tuple[int, float]:
    """The minimum count and maximum share of documents, given each candidate word's count."""
    min_count, max_share = 1, 1.0
    if len(totals) >= _FEW_WORDS:
        min_count = min(_MIN_COUNTS[bisect(_SIZES, totals.sum())], int(totals.max()))
        max_share = _MAX_SHARE if n_documents >= _FEW_DOCUMENTS else 1.0
    return rules.min_count or min_count, rules.max_share or max_share
