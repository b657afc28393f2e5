"""How well a phrase names a topic."""

import numpy as np
from scipy import sparse

from topics.corpus.corpus import Corpus
from topics.fit import TopicFit
from topics.labels.mei import presence
from topics.labels.phrases import Phrases
from topics.value import remembered

P = dict(multi=1.4, long=0.8, statement=2.0, mass=0.5, cover=1.0, stray=0.3, whole=0.25, beta=1.0)


def phrase_scores(corpus: Corpus, fit: TopicFit, phrases: Phrases) -> np.ndarray:
    """Phrases x topics: above 0 where the phrase can be a label of the topic."""
    words = words_in(corpus, phrases)
    form = np.where(words.getnnz(axis=1) > 1, P["multi"], 1.0)
    form *= np.where(phrases.statement, P["statement"], np.where(phrases.lengths > 4, P["long"], 1))
    form *= np.where(phrases.whole < P["whole"], 0.01, 1) * np.where(
        phrases.fresh <= 0.5, 0.01, phrases.fresh
    )
    return relevance(fit, phrases.holders, words) * form[:, None].astype(np.float32)


def relevance(fit: TopicFit, holders: sparse.csr_matrix, words: sparse.csr_matrix) -> np.ndarray:
    """Labels x topics, from the documents that hold each label and the words that it is made of."""
    shares = np.nan_to_num(fit.doc_topic).astype(np.float32)
    held = presence(holders) @ shares
    documents = np.maximum(holders.getnnz(axis=1), 1).astype(np.float32)[:, None]
    cover = 2 * held / (documents + P["beta"] * shares.sum(axis=0))

    joint = fit.topic_word.T * shares.sum(axis=0)
    topic_given_word = joint / np.maximum(joint.sum(axis=1, keepdims=True), 1e-300)
    mass = words @ (fit.topic_word.T * topic_given_word).astype(np.float32)

    standing = (held / documents - shares.mean(axis=0)) / (shares.std(axis=0) + 1e-9)
    own = standing >= standing.max(axis=1, keepdims=True)
    return cover ** P["cover"] * mass ** P["mass"] * np.where(own, 1, P["stray"])


@remembered
def words_in(corpus: Corpus, phrases: Phrases) -> sparse.csr_matrix:
    """Phrases x words, 1 for each counted word of the phrase."""
    rows = np.repeat(np.arange(len(phrases)), phrases.lengths)
    offsets = np.arange(len(rows)) - (np.cumsum(phrases.lengths) - phrases.lengths)[rows]
    words = corpus.text.word_ids[phrases.first[rows] + offsets]
    places = rows[words >= 0], words[words >= 0]
    shape = len(phrases), len(corpus.vocabulary)
    return presence(sparse.csr_matrix((np.ones(len(places[0])), places), shape=shape))
