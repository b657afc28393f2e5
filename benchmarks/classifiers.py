"""NaiveBayes against MultinomialNB, and PMM against one-vs-rest LinearSVC."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from benchmarks import common
from topics import PMM, NaiveBayes
from topics.analysis.accuracy import accuracy
from topics.analysis.folds import folds

TEXTS = ["livedoor", "economy_watchers", "gyosei"]
YAHOO = ["yahoo_arts", "yahoo_business", "yahoo_education", "yahoo_health"]


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The mean time of a call, after one that compiles kernels and starts workers."""
    work()
    return float(np.mean([common.timed(work)[0] for _ in range(repeats)]))


def naive_bayes_row(data: Path, name: str) -> list[object]:
    """Each document's first code is its class. A fit includes every document's chances."""
    corpus = common.corpus(data, name)
    corpus = corpus.subset(np.flatnonzero(corpus.label_matrix.any(axis=1)))
    corpus = corpus.with_labels([codes and codes[:1] for codes in corpus.labels])
    counts, classes = corpus.counts, corpus.label_matrix.argmax(axis=1)
    # A copy of the corpus has forgotten what earlier fits derived from it.
    ours = seconds(lambda: NaiveBayes(smoothing=1.0).fit(replace(corpus)), 20)
    peer = seconds(lambda: MultinomialNB().fit(counts, classes).predict_proba(counts), 20)
    peer_fit = seconds(lambda: MultinomialNB().fit(counts, classes), 20)
    times = (f"{1000 * time:.1f}" for time in (ours, peer, peer_fit))
    return [name, len(corpus.codes), *times, f"{ours / peer:.2f}"]


def pmm_row(data: Path, name: str) -> list[object]:
    """Times are to fit and predict the whole set; F1 is on a fifth that was left out."""
    corpus = common.corpus(data, name)
    truth = corpus.label_matrix
    # The SVM is far slower on raw counts, and making its tf-idf is not charged to it.
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(corpus.counts)

    def svm(jobs: int) -> OneVsRestClassifier:
        return OneVsRestClassifier(LinearSVC(random_state=0), n_jobs=jobs)

    ours = seconds(lambda: PMM().fit(replace(corpus)), 3)
    one_core = seconds(lambda: svm(1).fit(weighted, truth).predict(weighted), 3)
    all_cores = seconds(lambda: svm(-1).fit(weighted, truth).predict(weighted), 3)

    test = folds(corpus, np.arange(len(corpus))) == 0
    predictions = []
    for model in (PMM(), PMM(pmm2=True)):
        fit = model.fit(corpus.subset(~test))
        predicted = np.zeros_like(truth[test])
        predicted[:, np.isin(corpus.codes, fit.names)] = fit.assign(fit.infer(corpus.counts[test]))
        predictions.append(predicted)
    margins = svm(-1).fit(weighted[~test], truth[~test]).decision_function(weighted[test])
    predictions.append((margins > 0) | (margins == margins.max(axis=1, keepdims=True)))

    times = (f"{time:.2f}" for time in (ours, one_core, all_cores, ours / min(one_core, all_cores)))
    return [name, *times, *(f"{100 * accuracy(truth[test], p).f1:.1f}" for p in predictions)]


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--corpora", nargs="+", choices=TEXTS + YAHOO, default=TEXTS + YAHOO)
    arguments = parser.parse_args()
    common.print_table(
        ["Corpus", "Classes", "NaiveBayes, ms", "MultinomialNB, ms", "Its fit alone, ms", "Ratio"],
        (naive_bayes_row(arguments.data, name) for name in arguments.corpora if name in TEXTS),
    )
    times = ["PMM, s", "SVM, one core", "SVM, all cores", "Ratio to the faster"]
    common.print_table(
        ["Corpus", *times, "F1: PMM", "PMM2", "SVM"],
        (pmm_row(arguments.data, name) for name in arguments.corpora if name in YAHOO),
    )


if __name__ == "__main__":
    main()
