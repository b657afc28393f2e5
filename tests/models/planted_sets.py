"""Corpora whose documents are drawn from known sets of topics."""

import numpy as np

from topics import Corpus


def planted_sets(n_documents=200, n_topics=4, most=2, length=40, seed=0):
    """A corpus coded with the 1 to `most` topics of each document, and the topics x words."""
    random = np.random.default_rng(seed)
    topic_word = random.dirichlet(np.full(25 * n_topics, 0.05), n_topics)
    sizes = random.integers(1, most + 1, n_documents)
    sets = [random.choice(n_topics, size, replace=False) for size in sizes]
    counts = [random.multinomial(length, topic_word[topics].mean(axis=0)) for topics in sets]
    labels = [[f"{topic:02}" for topic in topics] for topics in sets]
    return Corpus.from_counts(np.array(counts), labels), topic_word


def uncoded(corpus, keep=0):
    """The corpus with only its first `keep` documents coded."""
    return corpus.with_labels([*corpus.labels[:keep], *[None] * (len(corpus) - keep)])
