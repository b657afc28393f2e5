"""The zero-frequency problem: naive Bayes learns from a few documents and meets others."""

from typing import NamedTuple

import numpy as np

from topics.corpus import Corpus
from topics.errors import TopicsError
from topics.fit import TopicFit
from topics.models import NaiveBayes
from topics.value import remembered

SMOOTHINGS = (0, 0.001, 0.01, 0.1, 0.3, 1, 3, 10, 100)

_MOST_LEARNED = 100
_MOST_HELD_OUT = 50
_EXAMPLE_WORDS = 15


class Split(NamedTuple):
    """Distinct documents of one topic."""

    learned: np.ndarray
    held_out: np.ndarray
    """Never learned from. The first is the example."""


class Trial(NamedTuple):
    words: np.ndarray
    """The example's words, in the order of its text."""
    seen: np.ndarray
    """Per word: whether the documents learned from have it."""
    chances: dict[float, np.ndarray]
    """Per smoothing, the chance of each of those words."""
    typical_chances: list[float]
    """Per smoothing, the geometric mean of the chances of all held-out words."""


@remembered
def split_topic(fit: TopicFit, corpus: Corpus, topic: int) -> Split:
    rows = np.random.default_rng(0).permutation(np.flatnonzero(fit.assigned[:, topic]))
    rows = rows[: 2 * (_MOST_LEARNED + _MOST_HELD_OUT)]
    rows = rows[np.sort(np.unique(corpus.subset(rows).copy_groups, return_index=True)[1])]
    if len(rows) < 2:
        raise TopicsError("learn.too_few_documents")
    held_out, learned = np.split(rows, [min(max(len(rows) // 3, 1), _MOST_HELD_OUT)])
    handiest = np.argsort(np.abs(corpus.lengths[held_out] - _EXAMPLE_WORDS), kind="stable")
    return Split(learned[:_MOST_LEARNED], held_out[handiest])


def try_smoothings(corpus: Corpus, learned: np.ndarray, held_out: np.ndarray) -> Trial:
    """Fit the topic's box to `learned` with each of `SMOOTHINGS`, and test it on `held_out`."""
    training = corpus.subset(learned).with_labels([["topic"]] * len(learned))
    boxes = {
        smoothing: NaiveBayes(smoothing=smoothing).fit(training).topic_word[0]
        for smoothing in SMOOTHINGS
    }
    tested = corpus.counts[held_out]
    words = np.array([word for *_, word in corpus.spans(int(held_out[0]))])
    with np.errstate(divide="ignore"):
        logs = [np.average(np.log(box[tested.indices]), 0, tested.data) for box in boxes.values()]
    chances = {smoothing: box[words] for smoothing, box in boxes.items()}
    return Trial(words, chances[0] > 0, chances, np.exp(logs).tolist())
