import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from tests.models.planted_sets import planted_sets
from topics import PMM, Corpus, NaiveBayes
from topics.analysis.stability import pair_up
from topics.models.topic_sets import greedy_sets


def blend(members, topic_word, bias):
    """PMM2's word distribution, pair by pair. With a bias of 1/2 it is PMM1's."""
    pairs = [
        bias[one, other] * topic_word[one] + bias[other, one] * topic_word[other]
        for one in members
        for other in members
    ]
    return np.mean(pairs, axis=0)


def slow_greedy(counts, topic_word, bias, log_odds):
    members, best = [], -np.inf
    while others := [topic for topic in range(len(bias)) if topic not in members]:
        sets = [[*members, topic] for topic in others]
        scores = [counts @ np.log(blend(s, topic_word, bias)) + log_odds[s].sum() for s in sets]
        if max(scores) <= best:
            break
        members, best = sets[np.argmax(scores)], max(scores)
    return np.isin(np.arange(len(bias)), members)


@pytest.mark.parametrize("tilt", [0, 0.45])
@pytest.mark.parametrize("odds", [0, 3])
def test_the_compiled_search_is_the_papers(tilt, odds):
    random = np.random.default_rng(1)
    topic_word = random.dirichlet(np.full(40, 0.3), 6)
    shares = random.dirichlet(np.full(6, 0.3), 60)
    # Lengths and weights reach every path: short and long products, large and fractional counts.
    counts = np.array(
        [random.multinomial(random.choice([3, 40, 400]), s @ topic_word) for s in shares]
    )
    counts = counts * random.choice([1, 1, 0.7], (60, 1))
    upper = np.triu(random.uniform(-tilt, tilt, (6, 6)), 1)
    bias, log_odds = 0.5 + upper - upper.T, -odds * random.random(6)
    found = greedy_sets(sparse.csr_matrix(counts), topic_word.T, bias, log_odds)
    assert_array_equal(found, [slow_greedy(row, topic_word, bias, log_odds) for row in counts])
    assert len(set(found.sum(axis=1))) > 2


def test_learning_reaches_the_fixed_point_of_the_papers_update():
    corpus, _ = planted_sets(40, most=3)
    theta = np.full((4, 100), 0.01)
    for _ in range(200):
        totals = np.ones_like(theta)
        for counts, codes in zip(corpus.counts.toarray(), corpus.label_matrix, strict=True):
            totals[codes] += counts * theta[codes] / theta[codes].sum(axis=0)
        theta = totals / totals.sum(axis=1, keepdims=True)
    assert_allclose(PMM(smoothing=1.0, tolerance=0).fit(corpus).topic_word, theta, rtol=1e-5)


@pytest.mark.parametrize("pmm2", [False, True])
@pytest.mark.parametrize("smoothing", [None, 0, 1])
def test_equals_naive_bayes_on_single_codes(smoothing, pmm2):
    corpus, _ = planted_sets(most=1)
    expected = NaiveBayes(smoothing=smoothing).fit(corpus).topic_word
    assert_allclose(PMM(smoothing=smoothing, pmm2=pmm2).fit(corpus).topic_word, expected)


def test_a_row_is_equal_weights_over_the_predicted_set_however_large():
    corpus, _ = planted_sets(n_topics=6, most=6, length=300)
    fit = PMM().fit(corpus)
    assert (fit.names, fit.supervised, fit.kind) == (list(corpus.codes), True, "share")
    assert_array_equal(fit.assigned, corpus.label_matrix)
    assert_allclose(fit.doc_topic, fit.assigned / fit.assigned.sum(axis=1, keepdims=True))


def test_pmm2_learns_which_of_a_pair_supplies_more_words():
    # A bias of 0.9 makes the pair's blend 0.7 to 0.3.
    rows = [[100, 0]] * 20 + [[0, 100]] * 20 + [[70, 30]] * 20
    corpus = Corpus.from_counts(rows, [["a"]] * 20 + [["b"]] * 20 + [["a", "b"]] * 20)
    fit = PMM(pmm2=True, tolerance=1e-9).fit(corpus)
    assert_allclose(fit.parameters["bias"], [[0.5, 0.9], [0.1, 0.5]], atol=0.01)
    assert_allclose(fit.doc_topic[-1], [0.7, 0.3], atol=0.01)


def test_finds_planted_sets_without_codes():
    corpus, _ = planted_sets()
    fits = [PMM(4, use_labels=False, seed=seed).fit(corpus) for seed in range(3)]
    fit = max(fits, key=lambda fit: fit.trace[-1])
    partners, _ = pair_up(corpus.label_matrix.astype(float), fit.doc_topic)
    assert (fit.assigned[:, partners] == corpus.label_matrix).all(axis=1).mean() > 0.95


def test_a_set_takes_no_second_copy_of_a_topic():
    fit = PMM().fit(Corpus.from_counts([[3, 5, 7]] * 3, [["a"], ["b"], ["c"]]))
    assert fit.assigned.sum(axis=1).tolist() == [1, 1, 1]
