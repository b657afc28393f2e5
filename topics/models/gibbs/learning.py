"""From a chain to a fit with a given number of topics."""

from collections.abc import Iterator, Sequence

import numpy as np

from topics.corpus.corpus import Corpus
from topics.fit import Model, TopicFit
from topics.models.base import build_fit, iterate
from topics.models.gibbs.chain import Chain
from topics.models.gibbs.merging import merge_down
from topics.models.gibbs.priors import Evidence
from topics.models.gibbs.shares import infer_shares
from topics.progress import Progress
from topics.shares import normalised

MAX_STEPS = 20
STEPS_BEFORE_MERGING = 2

_DRAWS_IN_A_STEP = 1_000_000
_STEPS_AVERAGED = 2
_TOLERANCE = 0.02


def _has_levelled(trace: Sequence[float]) -> bool:
    """Two steps together moved log p(words, topics) by less than the tolerance, per token."""
    return len(trace) > 2 and abs(trace[-1] - trace[-3]) < _TOLERANCE


def learn(
    model: Model,
    corpus: Corpus,
    chain: Chain,
    n_topics: int,
    progress: Progress,
    earlier: Sequence[float] = (),
) -> TopicFit:
    """Sample and learn the priors, merging any spare topics, until the trace levels; then average.

    `earlier` is the trace of whatever brought the chain to where it is.
    """
    # Each round merges two thirds of the spare topics, so the hardest choices are made last.
    spare, sizes = chain.n_topics - n_topics, [chain.n_topics] * STEPS_BEFORE_MERGING
    while spare:
        spare //= 3
        sizes.append(n_topics + spare)

    def settled(trace: Sequence[float]) -> bool:
        return _has_levelled(trace[len(sizes) :])

    sweeps = chain.sweeps_for(_DRAWS_IN_A_STEP)
    _, trace = iterate(_steps(chain, sweeps, sizes), MAX_STEPS, settled, progress.part(0, 0.8))
    topic_word = normalised(chain.mean_counts(_STEPS_AVERAGED * sweeps) + chain.eta)
    progress.report(0.9, trace)
    shares = infer_shares(corpus.counts, topic_word, chain.alpha, chain.workers)
    order = np.argsort(-np.nansum(shares, axis=0), kind="stable")
    progress.report(1.0, trace)
    ordered = topic_word[order], shares.take(order, axis=1), chain.alpha[order]
    return build_fit(model, corpus, "share", *ordered, trace=(*earlier, *trace))


def _steps(chain: Chain, sweeps: int, sizes: Sequence[int]) -> Iterator[tuple[float, None]]:
    """`sizes` are the numbers of topics to leave after the first steps."""
    for step in range(MAX_STEPS):
        chain.sweep(sweeps)
        if step < len(sizes):
            merge_down(chain, sizes[step])
        evidence = Evidence(chain)
        if step:
            chain.alpha = evidence.better_alpha(chain.alpha)
            chain.eta = evidence.better_eta(chain.eta)
        yield evidence.log_likelihood(chain.alpha, chain.eta), None
