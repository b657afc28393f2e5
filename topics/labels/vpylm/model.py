"""The settings of a VPYLM, and the loop that fits one."""

from dataclasses import dataclass

import numpy as np

from topics.labels.ngrams import MAX_WORDS
from topics.labels.vpylm.fitted import LanguageModel
from topics.labels.vpylm.hyperparameters import resampled
from topics.labels.vpylm.seating import Priors, resample
from topics.labels.vpylm.tree import empty_tree
from topics.progress import SILENT, Progress

_DRAWS_IN_A_MOMENT = 10_000_000
_RUN = 32
_RUNS_AT_ONCE = 8192


@dataclass(frozen=True)
class VPYLM:
    max_words: int = MAX_WORDS
    """The longest n-gram: a context, and the word that it predicts."""
    sweeps: int | None = None
    """By default ten and, where they take only a moment, up to fifty: depths settle slowly."""
    stop_prior: tuple[float, float] = (4.0, 1.0)
    """The Beta prior of stopping at a node. With (0, 1) no token stops early: a fixed order."""
    seed: int = 0

    def fit(self, text: np.ndarray, *, progress: Progress = SILENT) -> LanguageModel:
        """Learn from a text made by `with_boundaries`."""
        random = np.random.default_rng(self.seed)
        tree = empty_tree(text, self.max_words - 1, progress.part(0, 0.1))
        discounts, strengths = np.full(self.max_words, 0.75), np.ones(self.max_words)
        stops, passes = map(float, self.stop_prior)
        priors = Priors(discounts, strengths, stops, passes, 1 / (int(text.max()) + 1))
        n_tokens = len(tree.tokens)
        sweeps = self.sweeps or min(max(_DRAWS_IN_A_MOMENT // len(text), 10), 50)
        for sweep in range(sweeps):
            # Short runs of neighbours in random order mix like a shuffle and keep the cache warm.
            runs = _RUN * random.permutation(-(-n_tokens // _RUN))
            for done in range(0, len(runs), _RUNS_AT_ONCE):
                progress.report(0.1 + 0.9 * (sweep + done / len(runs)) / sweeps)
                rows = (runs[done : done + _RUNS_AT_ONCE, None] + np.arange(_RUN)).ravel()
                resample(tree, priors, rows[rows < n_tokens], random, True)
            priors = resampled(tree, priors, random)
        return LanguageModel(text, tree, priors)
