import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import MultinomialNB

from tests.models.planted_sets import planted_sets, uncoded
from topics import Corpus, NaiveBayes, TopicsError

COUNTS = np.array([[2, 1, 0], [1, 0, 0], [0, 1, 3]])
TINY = Corpus.from_counts(COUNTS, [["music"], ["music"], ["sport"]])


@pytest.mark.parametrize("class_prior", ["empirical", "uniform"])
def test_equals_multinomial_nb(class_prior):
    corpus, _ = planted_sets(most=1, length=4)
    peer = MultinomialNB(alpha=1.0, fit_prior=class_prior == "empirical")
    peer.fit(corpus.counts, [code for (code,) in corpus.labels])
    fit = NaiveBayes(smoothing=1.0, class_prior=class_prior).fit(corpus)
    assert (fit.names, fit.supervised, fit.kind) == (list(peer.classes_), True, "chance")
    assert_allclose(np.log(fit.topic_word), peer.feature_log_prob_)
    assert_allclose(np.log(fit.prior), peer.class_log_prior_)
    assert_allclose(fit.doc_topic, peer.predict_proba(corpus.counts))


def test_no_smoothing_is_equation_6():
    assert_allclose(NaiveBayes(smoothing=0).fit(TINY).topic_word * 4, [[3, 1, 0], [0, 1, 3]])


def test_smoothing_is_alpha_minus_1_in_equation_11():
    alpha, totals = 3, np.array([[3, 1, 0], [0, 1, 3]])
    expected = (totals + alpha - 1) / (4 + 3 * (alpha - 1))
    assert_allclose(NaiveBayes(smoothing=alpha - 1).fit(TINY).topic_word, expected)


def test_without_smoothing_the_class_that_rules_out_the_fewest_words_wins():
    corpus = Corpus.from_counts(np.pad(COUNTS, [(0, 0), (0, 1)]), TINY.labels)
    fit = NaiveBayes(smoothing=0).fit(corpus)
    only_music, mostly_sport, never_seen = fit.infer([[1, 0, 0, 0], [1, 0, 2, 0], [0, 0, 0, 1]])
    assert only_music.tolist() == [1, 0]
    assert mostly_sport.tolist() == [0, 1]
    assert_allclose(never_seen, fit.prior)


def test_a_document_with_two_codes_counts_half_in_each():
    fit = NaiveBayes(smoothing=0).fit(TINY.with_labels([["a", "b"], ["a"], ["b"]]))
    assert_allclose(fit.topic_word, [np.array([2, 0.5, 0]) / 2.5, np.array([1, 1.5, 3]) / 5.5])
    assert_allclose(fit.prior, [0.5, 0.5])


@pytest.mark.parametrize("no_code", [None, []])
def test_a_document_without_a_code_is_predicted_but_not_learned_from(no_code):
    corpus = Corpus.from_counts([*COUNTS, [0, 0, 9]], [*TINY.labels, no_code])
    fit = NaiveBayes().fit(corpus)
    assert_allclose(fit.topic_word, NaiveBayes().fit(TINY).topic_word)
    assert fit.assigned[-1].tolist() == [False, True]


def test_codes_on_empty_documents_alone_are_explained():
    with pytest.raises(TopicsError, match="No coded document has a word"):
        NaiveBayes().fit(Corpus.from_counts([[0, 0], [1, 1]], [["a"], None]))


def test_a_column_of_ids_taken_for_codes_is_explained():
    with pytest.raises(TopicsError, match="2,001 different codes"):
        NaiveBayes().fit(Corpus.from_counts(np.ones((2001, 1)), list(map(str, range(2001)))))


def test_uncoded_documents_help_when_few_are_coded():
    corpus, _ = planted_sets(300, most=1, length=5)
    few = uncoded(corpus, keep=12)
    alone, helped = (NaiveBayes(semi_supervised=semi).fit(few) for semi in (False, True))
    mistakes = [(fit.assigned != corpus.label_matrix).any(axis=1).sum() for fit in (alone, helped)]
    assert mistakes[1] < mistakes[0] / 2


def test_semi_supervised_leaves_out_documents_to_which_no_code_applies():
    corpus = Corpus.from_counts([*COUNTS, [0, 0, 9]], [*TINY.labels, []])
    fit = NaiveBayes(semi_supervised=True).fit(corpus)
    assert_allclose(fit.topic_word, NaiveBayes().fit(TINY).topic_word)


def test_without_codes_each_document_has_exactly_one_topic():
    fit = NaiveBayes(4, use_labels=False).fit(planted_sets()[0])
    assert not fit.supervised
    assert set(np.unique(fit.doc_topic)) == {0, 1}
