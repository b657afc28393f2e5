from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from topics import Corpus
from topics.coding import cross_validate


@pytest.fixture(scope="module")
def report(planted):
    corpus, _ = planted()
    return cross_validate(corpus.with_labels([("bus", "rare"), *corpus.labels[1:]]))


def test_telling_text_is_called_good_beside_the_baselines(report):
    f1 = report.overall["f1"]
    assert report.grade == "good"
    assert min(f1["model"], f1["pmm"]) > f1["nb"] > f1["commonest"]
    assert report.curve["f1"].iloc[-1] == pytest.approx(f1["model"])
    assert report.curve["f1"].iloc[0] < f1["model"]


def test_a_code_with_one_example_is_flagged_and_its_row_listed_as_missed(report):
    notes = report.table("en", ("model",)).set_index("Code")["Note"]
    assert notes[notes != ""].to_dict() == {"rare": "Too few examples"}
    assert report.mistakes("rare")[0].tolist() == [0]


def test_unrelated_text_is_called_so_however_often_it_is_copied(planted):
    corpus, _ = planted(n_rows=100, n_coded=100, signal=0)
    copied = cross_validate(corpus.subset(np.repeat(np.arange(100), 4)))
    assert copied.grade == "poor"
    assert "does not predict" in copied.verdict.text("en")


def test_picked_rows_are_learned_from_but_not_scored(planted):
    corpus, _ = planted(n_rows=300, n_coded=300)
    report = cross_validate(corpus, picked=np.arange(300) >= 30)
    alone = cross_validate(corpus.with_labels([*corpus.labels[:30], *[None] * 270]))
    assert sorted(report.rows) == list(range(30))
    assert report.overall["f1"]["model"] > alone.overall["f1"]["model"]
    assert cross_validate(corpus, picked=np.arange(300) >= 10) is None


def test_a_fold_without_any_code_to_learn_from_is_survived():
    report = cross_validate(Corpus.from_counts(np.eye(20), [["a"]] + [[]] * 19))
    assert report.grade == "poor"


def test_the_outlook_follows_the_curve(report):
    coded = np.array([15, 30, 60, 120])
    rising = replace(report, curve=pd.DataFrame({"coded": coded, "f1": 1 - 2 / np.sqrt(coded)}))
    flat = replace(report, curve=pd.DataFrame({"coded": coded, "f1": [0.5, 0.51, 0.5, 0.5]}))
    assert rising.forecast(400) == pytest.approx(0.9, abs=0.001)
    assert rising.outlook.key == "coding.more_helps"
    assert flat.outlook.key == "coding.more_helps_little"
