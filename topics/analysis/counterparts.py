"""The topic of each other fit that is most like each topic of one fit."""

import pandas as pd

from topics.analysis.alignment import GOOD_MATCH, similarity
from topics.analysis.comparison import Comparison
from topics.analysis.stability import SAME_TOPIC
from topics.value import remembered


@remembered
def counterparts(comparison: Comparison, reference: int) -> pd.DataFrame:
    """A row for each `topic` of the reference and each other `fit`, in order of number.

    Further columns: `counterpart`, `correlation` and `quality` (close, partial or poor). Topics may
    share a counterpart, which is how a fit that has run two of them together shows.
    """
    fit, rows = comparison.fits[reference], []
    for index, other in enumerate(comparison.fits):
        if index != reference:
            alike = similarity(fit.doc_topic, other.doc_topic)
            for topic in fit.in_order:
                best = alike[topic].max()
                rows.append((topic, index, alike[topic].argmax(), best, _quality(best)))
    return pd.DataFrame(rows, columns=["topic", "fit", "counterpart", "correlation", "quality"])


def _quality(correlation: float) -> str:
    if correlation >= SAME_TOPIC:
        return "close"
    return "partial" if correlation >= GOOD_MATCH else "poor"
