import numpy as np
import pytest

from topics import Corpus

CODES = ("bus", "park", "shop")


@pytest.fixture(scope="session")
def planted():
    """Makes a corpus in which each code has 20 words of its own, and the true codes of all rows."""

    def make(n_rows=400, n_coded=150, none=0.0, signal=4, seed=0):
        random = np.random.default_rng(seed)
        truth = random.random((n_rows, 3)) < 0.2
        truth[np.arange(n_rows), random.integers(3, size=n_rows)] = True
        truth[random.random(n_rows) < none] = False
        own = random.poisson(np.repeat(truth, 20, axis=1) * signal / 20 + 0.01)
        counts = np.hstack([own, random.poisson(0.1, (n_rows, 100)), np.ones((n_rows, 1))])
        words = [f"{kind}{i}" for kind in CODES for i in range(20)] + [f"w{i}" for i in range(101)]
        labels = [np.array(CODES)[row] for row in truth[:n_coded]] + [None] * (n_rows - n_coded)
        return Corpus.from_counts(counts, labels, words), truth

    return make
