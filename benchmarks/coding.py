"""Coding uncoded rows: accuracy, calibration and time, beside a tuned SVM, NB and PMM."""

import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

import topics
from benchmarks import common
from topics.analysis.accuracy import accuracy, calibration_error, code_accuracy
from topics.coding.baselines import topic_model_codes
from topics.coding.state import CodingState
from topics.coding.training import assess, retrain

SETS = ("yahoo_arts", "yahoo_business", "yahoo_education", "yahoo_health", "reuters", "gyosei")
COSTS = (0.1, 0.3, 1, 3, 10)
THRESHOLDS = np.arange(-0.8, 0.21, 0.1)
SMOOTHINGS = (0.01, 0.03, 0.1, 0.3, 1.0)
N_FOLDS = 3


def tuned_svm(training: topics.Corpus, counts: sparse.csr_matrix, names: tuple[str, ...]) -> Any:
    """One LinearSVC a code on tf-idf, with C and the threshold tuned, and the top code kept."""
    seen = training.counts.getnnz(axis=0) > 0
    tfidf = TfidfTransformer(sublinear_tf=True)
    features, truth = tfidf.fit_transform(training.counts[:, seen]), matrix(training.labels, names)

    def margins(rows: Any, cost: float, test: sparse.csr_matrix) -> np.ndarray:
        known, columns = features[rows], []
        for has in truth[rows].T:
            if has.any() and not has.all():
                columns.append(
                    LinearSVC(C=cost, random_state=0).fit(known, has).decision_function(test)
                )
            else:
                columns.append(np.full(test.shape[0], np.inf if has.all() else -np.inf))
        return np.column_stack(columns)

    def chosen(scores: np.ndarray, threshold: float) -> np.ndarray:
        return scores >= np.minimum(scores.max(axis=1, keepdims=True), threshold)

    trials = []
    for cost in COSTS:
        scores = np.zeros(truth.shape)
        for held in held_out(len(training)):
            scores[held] = margins(~held, cost, features[held])
        trials += [(accuracy(truth, chosen(scores, cut)).f1, cost, cut) for cut in THRESHOLDS]
    _, cost, threshold = max(trials)
    return chosen(margins(slice(None), cost, tfidf.transform(counts[:, seen])), threshold)


def tuned_smoothing(
    model: Any, training: topics.Corpus, counts: sparse.csr_matrix, names: tuple[str, ...]
) -> np.ndarray:
    truth = matrix(training.labels, names)

    def f1(candidate: Any) -> float:
        predicted = np.zeros_like(truth)
        for held in held_out(len(training)):
            rest = training.subset(~held)
            predicted[held] = topic_model_codes(candidate, rest, training.counts[held], names)
        return accuracy(truth, predicted).f1

    best = max((replace(model, smoothing=smoothing) for smoothing in SMOOTHINGS), key=f1)
    return topic_model_codes(best, training, counts, names)


PEERS: dict[str, Callable[..., np.ndarray]] = {
    "SVM": tuned_svm,
    "NB": partial(topic_model_codes, topics.NaiveBayes(smoothing=1.0)),
    "PMM1": partial(topic_model_codes, topics.PMM(smoothing=1.0)),
    "PMM2": partial(topic_model_codes, topics.PMM(smoothing=1.0, pmm2=True)),
    "NB tuned": partial(tuned_smoothing, topics.NaiveBayes()),
    "PMM1 tuned": partial(tuned_smoothing, topics.PMM()),
}


def held_out(n_rows: int) -> list[np.ndarray]:
    fold_of = np.random.default_rng(0).permutation(n_rows) % N_FOLDS
    return [fold_of == fold for fold in range(N_FOLDS)]


def matrix(labels: Any, names: tuple[str, ...]) -> np.ndarray:
    return np.array([[name in codes for name in names] for codes in labels])


def partly_coded(corpus: topics.Corpus, n_coded: int, seed: int) -> topics.Corpus:
    coded = set(np.random.default_rng(seed).permutation(len(corpus))[:n_coded].tolist())
    return corpus.with_labels([c if row in coded else None for row, c in enumerate(corpus.labels)])


def cpu_timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def trial(full: topics.Corpus, n_coded: int, seed: int, peers: list[str]) -> dict[str, float]:
    """Every method on one split. All the rows that are not coded are the test rows."""
    corpus = partly_coded(full, n_coded, seed)
    seconds, (coding, codes) = cpu_timed(lambda: (done := topics.code(corpus), done.codes))
    test = ~corpus.coded
    training, counts, truth = corpus.subset(~test), corpus.counts[test], full.label_matrix[test]
    outcomes = {"Topics": (seconds, matrix(codes, full.codes)[test])}
    outcomes |= {
        name: cpu_timed(partial(PEERS[name], training, counts, full.codes)) for name in peers
    }
    learned = truth[:, np.isin(full.codes, coding.names)]
    figures = {"ECE": calibration_error(learned, coding.probabilities[test])}
    for name, (seconds, predicted) in outcomes.items():
        per_code = code_accuracy(truth, predicted).query("examples > 0")
        figures[name] = 100 * accuracy(truth, predicted).f1
        figures[f"{name} macro"] = 100 * per_code["f1"].mean()
        figures[f"{name} s"] = seconds
    return figures


def print_comparison(trials: pd.DataFrame, peers: list[str]) -> None:
    means = trials.groupby(["Set", "Coded"], sort=False).mean()
    means.loc[("mean", ""), :] = means.mean()
    means["Lead"] = means["Topics"] - means["SVM"]
    means["Time ratio"] = means["Topics s"] / means["SVM s"]
    tables = (
        dict.fromkeys(["Topics", "SVM", "Lead", *peers[1:]], ".1f"),
        dict.fromkeys(["Topics macro", "SVM macro"], ".1f")
        | {"ECE": ".3f"}
        | dict.fromkeys(["Topics s", "SVM s", "Time ratio"], ".2f"),
    )
    for styles in tables:
        rows = (
            [*cell, *(format(figures[column], style) for column, style in styles.items())]
            for cell, figures in means.iterrows()
        )
        common.print_table(["Set", "Coded", *styles], rows)
    print(f"\nLargest ECE of a single split: {trials['ECE'].max():.3f}")


def scale(data: Path) -> Iterator[list[str]]:
    """What the page's Retrain does, and a large training set."""
    survey = partly_coded(common.corpus(data, "gyosei").subset(np.arange(5000)), 500, 0)
    large = partly_coded(common.corpus(data, "economy"), 20_000, 0)
    jobs = {
        "gyosei, 500 of 5,000 coded: retrain and cross-validate": lambda: (
            retrain(CodingState(), survey),
            assess(CodingState(), survey),
        ),
        f"economy_watchers, 20,000 of {len(large):,} coded": lambda: topics.code(large),
    }
    for name, job in jobs.items():
        tracemalloc.start()
        job()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield [name, f"{cpu_timed(job)[0]:.2f}", f"{peak / 1e6:.0f}"]


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--sets", nargs="*", default=SETS)
    parser.add_argument("--coded", nargs="+", type=int, default=[100, 500, 2000])
    parser.add_argument("--splits", type=int, default=3)
    parser.add_argument("--svm-only", action="store_true", help="leave out NB and PMM")
    parser.add_argument("--no-scale", action="store_true", help="leave out the last table")
    options = parser.parse_args()
    peers = ["SVM"] if options.svm_only else list(PEERS)
    warnings.simplefilter("ignore", ConvergenceWarning)
    trials = []
    # The SVM uses one core, so every method is held to one and timed by its CPU time.
    with threadpool_limits(1):
        for name in options.sets:
            corpus = common.corpus(options.data, name)
            trials += [
                {"Set": name, "Coded": n_coded} | trial(corpus, n_coded, seed, peers)
                for n_coded in options.coded
                for seed in range(options.splits)
            ]
        if trials:
            print_comparison(pd.DataFrame(trials), peers)
        if not options.no_scale:
            common.print_table(["Job", "Seconds", "Peak MB"], scale(options.data))


if __name__ == "__main__":
    main()
