"""How well a phrase names a topic."""

import numpy as np
from scipy import sparse
from scipy.special import expit

from topics.corpus.corpus import Corpus
from topics.corpus.reasons import Reason
from topics.corpus.terms import runs
from topics.fit import TopicFit
from topics.labels.grammar import Kind, grammar_of
from topics.labels.mei import presence
from topics.labels.phrases import Phrases
from topics.value import remembered

P = dict(
    multi=1.8,
    joined=1.6,
    long=0.8,
    statement=5,
    short=0.3,
    polite=0.6,
    support=2,
    r=0.04,
    c=2,
    stray=1,
    mass=1.5,
)


def phrase_scores(corpus: Corpus, fit: TopicFit, phrases: Phrases) -> np.ndarray:
    """Phrases x topics: above 0 where the phrase can be a label of the topic."""
    words = _words_in(corpus, phrases)
    merit = phrases.soundness * _form(corpus, phrases, words.getnnz(axis=1))
    return relevance(fit, phrases.holders, words) * merit.astype(np.float32)[:, None]


def relevance(fit: TopicFit, holders: sparse.csr_matrix, words: sparse.csr_matrix) -> np.ndarray:
    """Labels x topics, from the documents that hold each label and the words it is made of."""
    has_words = ~np.isnan(fit.doc_topic[:, 0])
    shares = np.nan_to_num(fit.doc_topic).astype(np.float32)
    sizes = shares.sum(axis=0) + 1e-9
    held = presence(holders) @ shares
    documents = np.maximum(presence(holders) @ has_words, 1)[:, None]

    cover = 2 * held / (documents + sizes)
    # A label that few of the topic's documents hold is too narrow, or was seen by chance.
    breadth = held / (held + P["r"] * sizes) * documents / (documents + P["support"])

    # A label that stands out more on another topic is too generic for this one.
    usual, spread = shares[has_words].mean(axis=0), shares[has_words].std(axis=0) + 1e-9
    lead = _lead((held / documents - usual) / spread) * np.sqrt(documents)
    distinctness = 0.01 + expit(lead / P["c"] - P["stray"])

    # The root makes two of the topic's words worth more than one and a stranger.
    joint = fit.topic_word.T * sizes
    topic_given_word = joint / (joint.sum(axis=1, keepdims=True) + 1e-300)
    mass = words @ np.sqrt(fit.topic_word.T * topic_given_word).astype(np.float32)
    return cover * breadth * distinctness * mass ** P["mass"]


def _lead(values: np.ndarray) -> np.ndarray:
    """How far each value is above the best other one in its row."""
    ordered = np.sort(values, axis=1)
    best, second = ordered[:, -1:], ordered[:, -2:][:, :1]
    return values - np.where(values == best, second, best)


def _form(corpus: Corpus, phrases: Phrases, n_words: np.ndarray) -> np.ndarray:
    """How much each phrase tells a reader, whatever its topic."""
    tokens = corpus.text.tokens
    grammar = grammar_of(tokens)
    first, last = phrases.first, phrases.first + phrases.lengths - 1
    polite = grammar.at(first, Kind.HONORIFIC) | grammar.at(last, Kind.HONORIFIC)
    characters = tokens.ends[last] - tokens.starts[first] - polite
    # A statement can be the whole point of a short answer, but is a detail of an article.
    words_a_document = corpus.lengths.sum() / max(np.count_nonzero(corpus.lengths), 1)
    statement = np.interp(words_a_document, [25, 50], [P["statement"], 0.4])
    return (
        np.select(
            [n_words > 1, phrases.lengths - polite > 1, characters > 1],
            [P["multi"], P["joined"], 1],
            P["short"],
        )
        * np.select([phrases.statement, phrases.lengths > 4], [statement, P["long"]], 1)
        * np.where(polite, P["polite"], 1)
    )


@remembered
def _words_in(corpus: Corpus, phrases: Phrases) -> sparse.csr_matrix:
    """Phrases x words, 1 for each counted word. A phrase with a word the user stopped has none."""
    rows = np.repeat(np.arange(len(phrases)), phrases.lengths)
    words = corpus.text.word_ids[runs(phrases.first, phrases.first + phrases.lengths)]
    counted = (words >= 0) & ~np.isin(rows, rows[words == Reason.STOP_WORD])
    entries = np.ones(counted.sum()), (rows[counted], words[counted])
    return presence(sparse.csr_matrix(entries, shape=(len(phrases), len(corpus.vocabulary))))
