import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from topics import matrices


@pytest.mark.parametrize("values", [(False, True), (0, 1, 2), (0, 0.5, 1.0, 2.0)])
def test_rows_share_a_number_exactly_when_they_are_equal(monkeypatch, values):
    monkeypatch.setattr(matrices, "_CELLS_IN_A_RANGE", 7)
    rows = np.random.default_rng(0).choice(values, (300, 3))
    expected = pd.factorize(pd.Series(list(map(tuple, rows))))[0]
    assert matrices.equal_rows(sparse.csr_matrix(rows)).tolist() == expected.tolist()


def test_ranges_cover_each_row_once_whatever_its_size(monkeypatch):
    monkeypatch.setattr(matrices, "_CELLS_IN_A_RANGE", 5)
    matrix = sparse.csr_matrix(np.arange(20) < np.array([0, 20, 1, 0, 4, 6, 0])[:, None])
    ranges = matrices.row_ranges(matrix)
    assert len(ranges) > 1
    assert [row for rows in ranges for row in range(7)[rows]] == list(range(7))
