"""The models run forwards: word cards drawn from a topic's box, and whole documents."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from topics.fit import TopicFit

Random = np.random.Generator


class Generated(NamedTuple):
    weights: np.ndarray
    """Documents x topics: the chance of reaching into each box, settled before the first card."""
    boxes: np.ndarray
    words: np.ndarray
    """Documents x cards: the topic each card came from, and the word on it."""

    @property
    def shares(self) -> np.ndarray:
        """Documents x topics: the part of the cards that came from each box."""
        return (self.boxes[..., None] == np.arange(self.weights.shape[1])).mean(axis=1)

    @property
    def n_mixed(self) -> int:
        """How many documents hold cards from more than one box."""
        return int((self.boxes != self.boxes[:, :1]).any(axis=1).sum())


def draw_cards(fit: TopicFit, topic: int, n_cards: int, seed: int) -> np.ndarray:
    """Words drawn from a topic's box and put back. Drawing more keeps the earlier ones."""
    box = fit.topic_word[topic]
    return np.random.default_rng(seed).choice(len(box), n_cards, p=box)


def generate(
    fit: TopicFit, n_documents: int, n_cards: int, seed: int, given_topic: int = 0
) -> Generated:
    """Documents made as the fit's model says they are. Only naive Bayes is given its topic."""
    random = np.random.default_rng(seed)
    weights = _WEIGHTS[fit.model.name](fit, n_documents, given_topic, random)
    boxes = np.array([random.choice(fit.n_topics, n_cards, p=row) for row in weights])
    words = np.zeros_like(boxes)
    for topic in np.unique(boxes):
        box, drawn = fit.topic_word[topic], boxes == topic
        words[drawn] = random.choice(len(box), drawn.sum(), p=box)
    return Generated(weights, boxes, words)


def _given(fit: TopicFit, n_documents: int, topic: int, _: Random) -> np.ndarray:
    return np.eye(fit.n_topics)[np.full(n_documents, topic)]


def _roulette(fit: TopicFit, n_documents: int, _: int, random: Random) -> np.ndarray:
    return np.eye(fit.n_topics)[random.choice(fit.n_topics, n_documents, p=fit.prior)]


def _blend_of_a_set(fit: TopicFit, n_documents: int, _: int, random: Random) -> np.ndarray:
    # PMM says how a set's words arise, not how sets do, so they are those it gave real documents.
    worded = np.flatnonzero(~np.isnan(fit.doc_topic[:, 0]))
    return fit.doc_topic[random.choice(worded, n_documents)]


def _dirichlet(fit: TopicFit, n_documents: int, _: int, random: Random) -> np.ndarray:
    return random.dirichlet(fit.prior, n_documents)


_WEIGHTS: dict[str, Callable[[TopicFit, int, int, Random], np.ndarray]] = {
    "nb": _given,
    "mixture": _roulette,
    "pmm": _blend_of_a_set,
    "lda": _dirichlet,
}
