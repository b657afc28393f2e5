"""The ranked labels of a fit's topics."""

from functools import partial
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from topics.corpus.corpus import Corpus
from topics.fit import TopicFit
from topics.labels.choice import Choice, settle_first_labels, shortlists, without_repeats
from topics.labels.mei import mei_scores, presence
from topics.labels.phrases import find_phrases
from topics.labels.scores import phrase_scores, relevance
from topics.progress import SILENT, Progress

Method = Literal["default", "paper"]
Ranking = Literal["score", "mei"]

_SHORTLIST = 100


class _Row(NamedTuple):
    topic: int
    rank: int
    choice: Choice


def label(
    corpus: Corpus,
    fit: TopicFit,
    method: Method = "default",
    *,
    top: int = 10,
    rank_by: Ranking = "score",
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """Up to `top` labels for each topic, best first."""
    length = max(_SHORTLIST, 5 * top, 2 * fit.n_topics)
    tables = []
    unnamed = np.ones(fit.n_topics, bool)
    taken: set[str] = set()

    def add(holders, lists):
        lists = [choices if unnamed[topic] else [] for topic, choices in enumerate(lists)]
        if method == "default":
            lists = [
                without_repeats(choices, top, discount=rank_by == "score")
                for choices in settle_first_labels(lists, taken)
            ]
        unnamed[:] &= [not choices for choices in lists]
        taken.update(choices[0].text for choices in lists if choices)
        tables.append(_table(corpus, fit, holders, lists))

    if method == "paper":
        from topics.labels.paper import paper_candidates

        found = paper_candidates(corpus, progress=progress.part(0, 0.7))
        scores = mei_scores(corpus, fit.topic_word, found.holders, progress.part(0.7, 1))
        add(found.holders, shortlists(scores, partial(found.texts, corpus.text), top))
    elif corpus.source:
        source = corpus.source
        phrases = find_phrases(source.tokens, source.documents, progress=progress.part(0, 0.8))
        scores = phrase_scores(corpus, fit, phrases)
        usable = scores > 0
        if rank_by == "mei":
            scores = mei_scores(corpus, fit.topic_word, phrases.holders, progress.part(0.8, 1))
        scores = np.where(usable, scores, np.nan)
        add(phrases.holders, shortlists(scores, partial(phrases.texts, source), length))
    if unnamed.any():
        holders = corpus.counts.T.tocsr()
        scores = relevance(fit, holders, sparse.identity(len(corpus.vocabulary), format="csr"))
        add(
            holders,
            shortlists(scores, lambda rows: [corpus.vocabulary[row] for row in rows], length),
        )
    return pd.concat(tables).sort_values(["topic", "rank"], ignore_index=True)


def _table(
    corpus: Corpus, fit: TopicFit, holders: sparse.csr_matrix, lists: list[list[Choice]]
) -> pd.DataFrame:
    topic = np.repeat(np.arange(len(lists)), [len(choices) for choices in lists])
    chosen = [choice for choices in lists for choice in choices]
    holders = presence(holders[[choice.row for choice in chosen]])
    own = np.arange(len(chosen)), topic
    return pd.DataFrame(
        {
            "topic": topic,
            "rank": np.arange(len(topic)) - np.searchsorted(topic, topic) + 1,
            "label": pd.array([choice.text for choice in chosen], dtype="str"),
            "score": np.array([choice.score for choice in chosen]),
            "mei": mei_scores(corpus, fit.topic_word, holders)[own],
            "documents": holders.getnnz(axis=1),
            "coverage": (holders @ fit.assigned)[own] / fit.assigned.sum(axis=0).clip(1)[topic],
        }
    )
