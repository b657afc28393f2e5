import tracemalloc
from threading import Event

import numpy as np
import pytest
from scipy import sparse

import topics
from topics import Corpus, TopicsError
from topics.analysis.accuracy import accuracy, calibration_error
from topics.coding import classifier, ridge


def test_uncoded_rows_get_several_codes_with_calibrated_probabilities(planted):
    corpus, truth = planted(n_rows=3000, n_coded=400)
    coding = topics.code(corpus)
    assert accuracy(truth[400:], coding.predicted[400:]).f1 > 0.88
    assert calibration_error(truth[400:], coding.probabilities[400:]) < 0.05
    assert {len(codes) for codes in coding.codes[400:]} == {1, 2, 3}


def test_a_persons_codes_stay_as_given_even_against_the_text(planted):
    corpus, _ = planted()
    labels = [("shop", "bus", "odd"), (), *corpus.labels[2:]]
    coding = topics.code(corpus.with_labels(labels))
    assert coding.codes[:150] == [list(codes) for codes in labels[:150]]
    assert coding.origins.tolist() == ["person"] * 150 + ["model"] * 250


def test_no_code_is_predicted_where_people_have_given_none(planted):
    corpus, truth = planted(none=0.3, signal=6)
    empty = np.array([not codes for codes in topics.code(corpus).codes])
    assert (empty == ~truth.any(axis=1))[150:].mean() > 0.9


def test_uncoded_rows_teach_words_that_no_coded_row_has(planted):
    corpus, truth = planted(n_rows=1000, signal=8)
    counts = corpus.counts.toarray()
    counts[:150, 1:60:2] = counts[900:, 0:60:2] = 0
    coding = topics.code(Corpus.from_counts(counts, corpus.labels))
    assert accuracy(truth[900:], coding.predicted[900:]).f1 > 0.8


def test_a_scheme_of_one_code_a_row_stays_one(planted):
    corpus, _ = planted()
    single = corpus.with_labels([codes and codes[:1] for codes in corpus.labels])
    assert {len(codes) for codes in topics.code(single).codes} == {1}


def test_the_evidence_for_a_code_is_its_own_words(planted):
    corpus, _ = planted(signal=8)
    found = topics.code(corpus).evidence(np.arange(150, 400))
    own = [word.startswith(code) for row in found for code in row for word in row[code]]
    assert len(own) > 500
    assert np.mean(own) > 0.95


def test_copies_get_the_same_codes_and_a_wordless_row_gets_none(planted):
    corpus, _ = planted()
    counts = sparse.vstack([corpus.counts, corpus.counts[[200] * 50], corpus.counts[:2] * 0])
    coding = topics.code(Corpus.from_counts(counts, [*corpus.labels, *[None] * 51, ["bus"]]))
    assert coding.codes[400:] == [coding.codes[200]] * 50 + [[], ["bus"]]
    assert coding.origins[-2:].tolist() == ["nobody", "person"]
    assert np.isnan(coding.probabilities[-2]).all()


@pytest.mark.parametrize(
    ("labels", "key"),
    [
        ([None, None, None, None], "coding.no_codes"),
        ([[], [], None, None], "coding.no_codes"),
        ([["a"], ["a"], None, None], "coding.all_alike"),
        ([["a"], None, None, ["b"]], "coding.all_alike"),
        ([[], None, None, ["a"]], "coding.no_coded_words"),
    ],
)
def test_codes_that_teach_nothing_are_explained(labels, key):
    with pytest.raises(TopicsError) as refusal:
        topics.code(Corpus.from_counts([[1, 0], [0, 1], [1, 1], [0, 0]], labels))
    assert refusal.value.message.key == key


@pytest.mark.parametrize("other", [["b"], []])
def test_one_example_of_each_kind_is_enough(other):
    counts = [[2, 1, 0, 0], [0, 0, 1, 2], [1, 1, 0, 0], [0, 0, 1, 1]]
    coding = topics.code(Corpus.from_counts(counts, [["a"], other, None, None]))
    assert coding.codes[2:] == [["a"], other]


def test_a_single_word_gives_probabilities_all_the_same():
    coding = topics.code(Corpus.from_counts([[1], [2], [1], [3]], [["a"], ["a"], ["b"], None]))
    assert coding.codes[3][0] == "a"
    assert np.isfinite(coding.probabilities).all()


def test_many_coded_rows_need_no_rows_by_rows_matrix(planted, monkeypatch):
    monkeypatch.setattr(classifier, "EXACT_ROWS", 500)
    monkeypatch.setattr(ridge, "_LANDMARKS", 200)
    corpus, truth = planted(n_rows=7000, n_coded=6000)
    tracemalloc.start()
    coding = topics.code(corpus)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000 * 6000 * 4 / 3
    assert accuracy(truth[6000:], coding.predicted[6000:]).f1 > 0.9


def test_a_seed_repeats_and_cancel_stops(planted):
    corpus, _ = planted()
    first, second = (topics.code(corpus, seed=3).probabilities for _ in range(2))
    np.testing.assert_array_equal(first, second)
    cancel = Event()
    with pytest.raises(topics.Cancelled):
        topics.code(corpus, progress=topics.Progress(lambda _: cancel.set(), cancel))
