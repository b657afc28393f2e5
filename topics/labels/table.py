"""The ranked labels of a fit's topics."""

import numpy as np
import pandas as pd

from topics.corpus.corpus import Corpus
from topics.fit import TopicFit
from topics.labels.mei import mei_scores, presence
from topics.progress import SILENT, Progress


def label(
    corpus: Corpus,
    fit: TopicFit,
    method: str = "default",
    *,
    top: int = 10,
    rank_by: str = "score",
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """Up to `top` labels for each topic, best first."""
    scores = fit.topic_word**2 / np.maximum(fit.topic_word.sum(axis=0), 1e-300)
    words = np.argsort(-scores, axis=1)[:, :top]
    topic, rank = np.indices(words.shape).reshape(2, -1)
    words = words.ravel()
    holders = presence(corpus.counts[:, words].T.tocsr())
    rows = np.arange(len(words))
    covered = (holders @ fit.assigned)[rows, topic]
    return pd.DataFrame(
        {
            "topic": topic,
            "rank": rank + 1,
            "label": [corpus.vocabulary[word] for word in words],
            "score": scores[topic, words],
            "mei": mei_scores(corpus, fit.topic_word, holders, progress)[rows, topic],
            "documents": holders.getnnz(axis=1),
            "coverage": covered / np.maximum(fit.assigned.sum(axis=0), 1)[topic],
        }
    )
