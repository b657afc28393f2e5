"""Corpora drawn from LDA's own story."""

import numpy as np

from topics import Corpus


def planted_shares(n_topics, n_documents=300, length=40, alpha=0.1):
    """A corpus, its topics x words and its documents x topics."""
    random = np.random.default_rng(0)
    topic_word = random.dirichlet(np.full(400, 0.05), n_topics)
    doc_topic = random.dirichlet(np.full(n_topics, alpha), n_documents)
    counts = random.multinomial(length, doc_topic @ topic_word)
    return Corpus.from_counts(counts), topic_word, doc_topic
