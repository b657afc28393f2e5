"""Frequency limits that suit a corpus's size."""

from bisect import bisect

import numpy as np

from topics.corpus.rules import WordRules

_SIZES = (3_000, 50_000, 500_000, 5_000_000)
_MIN_COUNTS = (1, 2, 3, 5, 10)
_MAX_SHARE = 0.6
# With few documents or few distinct words, a word in most documents is the subject, not noise.
_VARIED_DOCUMENTS, _VARIED_WORDS = 200, 1_000


def frequency_limits(rules: WordRules, totals: np.ndarray, n_documents: int) -> tuple[int, float]:
    """The minimum count and maximum share of documents, given each candidate word's count."""
    varied = n_documents >= _VARIED_DOCUMENTS and np.count_nonzero(totals) >= _VARIED_WORDS
    suited = _MIN_COUNTS[bisect(_SIZES, totals.sum())]
    if np.count_nonzero(totals) < _VARIED_WORDS / 2 or totals.max() < suited:
        suited = 1
    return rules.min_count or suited, rules.max_share or (_MAX_SHARE if varied else 1.0)
