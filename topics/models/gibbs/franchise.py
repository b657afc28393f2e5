"""The draws that turn LDA's sweep into HDP's direct-assignment sampler (Teh et al. 2006, 5.3).

The sweep's α_k is `concentration` x β_k, where β is the corpus's shares of infinitely many topics.
"""

import numpy as np

from topics.models.gibbs.chain import Chain
from topics.models.gibbs.priors import Tally
from topics.models.gibbs.vectors import LANES

_ROUNDS = 4
"""The tables and the concentration hold each other back, so each is drawn several times."""
_LEAST_EMPTY = 4
"""Topics held ready to be born in a sweep, at least."""
_LEAST_ALPHA = 1e-12
"""Keeps the kernel's products clear of float32's slow subnormal range."""


class Franchise:
    """Both concentrations have a Gamma(1, 1) prior. Topics never outnumber the chain's first."""

    def __init__(self, chain: Chain) -> None:
        self.chain, self.max_topics = chain, chain.n_topics
        self.gamma = 1.0

    def redraw(self, documents: Tally) -> None:
        """Given the tokens' topics, draw the tables, both concentrations and β."""
        chain, random = self.chain, self.chain.random
        topics, levels, rows = documents
        used, lengths = np.flatnonzero(chain.totals), chain.lengths[chain.lengths > 0]
        concentration, beta = chain.alpha.sum(), chain.alpha[topics] / chain.alpha.sum()
        for _ in range(_ROUNDS):
            opened = random.binomial(rows, concentration * beta / (concentration * beta + levels))
            concentration = self._concentration(concentration, lengths, opened.sum())
        tables = np.bincount(topics, opened)[used]
        self.gamma = self._concentration(self.gamma, tables.sum(keepdims=True), len(used))

        # Rows are swept a whole vector at a time, so the last vector's empty topics are free.
        n_topics = min(-(-(len(used) + _LEAST_EMPTY) // LANES) * LANES, self.max_topics)
        weights = random.gamma(np.append(tables, self.gamma))
        # The unused weight is broken like a stick among the empty topics; the last takes the rest.
        breaks = random.beta(1, self.gamma, n_topics - len(used))
        breaks[-1:] = 1
        unbroken = np.cumprod(np.append(1, 1 - breaks))[:-1]
        beta = np.append(weights[:-1], weights[-1] * unbroken * breaks)
        alpha = (concentration * beta / beta.sum()).clip(_LEAST_ALPHA)
        renamed = np.cumsum(chain.totals > 0, dtype=np.uint32) - np.uint32(1)
        chain.assign(renamed[chain.tokens["topic"]], alpha)

    def _concentration(self, old: float, customers: np.ndarray, n_tables: float) -> float:
        """Of restaurants with these customers at so many tables, by Teh's auxiliary variables."""
        random = self.chain.random
        shape = 1 + n_tables - (random.random(len(customers)) < customers / (customers + old)).sum()
        return float(random.gamma(shape) / (1 - np.log(random.beta(old + 1, customers)).sum()))
