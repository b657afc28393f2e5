import numpy as np
import pytest
from scipy import stats

from topics import Corpus
from topics.analysis.group_words import characteristic_words
from topics.analysis.groups import Grouping, by_attribute
from topics.analysis.trends import Themes, breakdown, code_themes, topic_themes
from topics.charts.trends import overview_chart, theme_chart, trends_table


def themes(has):
    return Themes(tuple("abcdefghij"[: has.shape[1]]), has, np.ones(len(has), bool))


def test_only_coded_and_grouped_documents_are_counted():
    labels = [["bus"], ["bus", "park"], [], None, ["park"], ["bus"], None]
    corpus = Corpus.from_counts(np.ones((7, 1)), labels)
    grouping = Grouping(("north", "south", "east"), np.array([0, 0, 0, 0, 1, -1, 2]))
    result = breakdown(code_themes(corpus), grouping)
    assert result.sizes.tolist() == [3, 1, 0]
    assert result.counts.tolist() == [[2, 0, 0], [1, 1, 0]]
    assert result.rows(0, theme=0).tolist() == [0, 1]
    assert result.findings[0].key == "trends.finding_none"
    grid = overview_chart(result, "en")
    assert grid.layout.xaxis.ticktext == ("north<br>(3†)", "south<br>(1†)", "east<br>(0†)")
    assert grid.data[1].text.tolist() == ["67%", "0%", "–", "33%", "100%", "–"]


def test_a_planted_difference_is_the_finding():
    ids = np.arange(900) % 3
    chances = np.full((900, 4), 0.2)
    chances[ids == 2, 1] = 0.5
    has = np.random.default_rng(0).random(chances.shape) < chances
    result = breakdown(themes(has), Grouping(("x", "y", "z"), ids))
    assert result.signs.tolist() == [[0, 0, 0], [-1, -1, 1], [0, 0, 0], [0, 0, 0]]
    (finding,) = result.findings
    assert finding.key == "trends.finding_more"
    share, others = has[ids == 2, 1].mean(), has[ids != 2, 1].mean()
    assert finding.values == {"theme": "b", "group": "z", "share": share, "others": others}


def test_noise_is_a_finding_in_under_one_table_in_twenty():
    random, ids = np.random.default_rng(0), np.arange(600) % 12
    grouping = Grouping(tuple(map(str, range(12))), ids)
    tables = [breakdown(themes(random.random((600, 10)) < 0.2), grouping) for _ in range(200)]
    assert sum(table.signs.any() for table in tables) <= 10


def test_two_groups_are_one_comparison():
    has = np.r_[np.arange(40) < 25, np.arange(40) < 10][:, None]
    result = breakdown(themes(has), Grouping(("x", "y"), np.arange(80) // 40))
    exact = stats.fisher_exact([[25, 15], [10, 30]]).pvalue
    assert result.p_values[0] == pytest.approx([exact, exact])


def test_a_slow_drift_is_found_over_time():
    months = np.arange(1200) // 100
    chances = np.column_stack([0.15 + months / 60, np.full(1200, 0.3), 0.35 - months / 60])
    has = np.random.default_rng(0).random(chances.shape) < chances
    starts = np.arange("2024-01", "2025-01", dtype="datetime64[M]").astype("datetime64[D]")
    result = breakdown(themes(has), Grouping(tuple(starts.astype(str)), months, starts))
    assert np.sign(result.drifts).tolist() == [1, 0, -1]
    assert [finding.values["theme"] for finding in result.findings[-2:]] == ["a", "c"]
    assert theme_chart(result, 0, "en").data[0].y == pytest.approx(result.shares[0])


def test_characteristic_words_are_ranked_by_the_likelihood_ratio():
    north = [[9, 1, 0, 1]] + [[1, 1, 0, 0]] * 5 + [[0, 1, 0, 0]] * 4
    south = [[1, 1, 1, 0]] + [[0, 1, 1, 0]] * 9 + [[0, 0, 0, 0]]
    corpus = Corpus.from_counts(north + south, vocabulary=["bus", "town", "sea", "once"])
    words = characteristic_words(corpus, Grouping(("n", "s"), np.repeat([0, 1], [10, 11])))
    assert words[["group", "word", "documents", "share", "others"]].to_numpy().tolist() == [
        [0, "bus", 6, 0.6, 0.1],
        [1, "sea", 10, 1.0, 0.0],
    ]
    test = stats.chi2_contingency([[6, 4], [1, 9]], correction=False, lambda_="log-likelihood")
    assert words["score"][0] == pytest.approx(test.statistic)


def test_every_count_of_the_table_leads_to_that_many_documents(survey_project):
    fit, districts = survey_project.shown["pmm"].fit, survey_project.documents.table["地区"]
    result = breakdown(topic_themes(fit), by_attribute(survey_project.documents)["地区"])
    table = trends_table(result, "en")
    assert len(table) == 8 * 5
    for index, title, district, count, *_ in table.itertuples():
        expected = fit.assigned[:, fit.titles.index(title)] & (districts == district)
        theme, group = divmod(index, 5)
        assert result.rows(group, theme).tolist() == np.flatnonzero(expected).tolist()
        assert count == expected.sum()


def test_names_stay_text_in_the_charts():
    hostile = "<a href='x'>%{y}</a>"
    has = np.eye(2, dtype=bool)
    result = breakdown(
        Themes((hostile, "b"), has, has.any(axis=1)), Grouping((hostile, "y"), np.arange(2))
    )
    for chart in overview_chart(result, "en"), theme_chart(result, 0, "en"):
        assert "<a" not in str(chart.to_dict())
        assert "&lt;a" in str(chart.to_dict())
