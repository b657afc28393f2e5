import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from topics.export.sheets import beside, csv_bytes, workbook_bytes

TRICKS = ["=1+1", "{=A1}", "+A1", "-A1", "@SUM(A1)", " =A1", "http://a.invalid", "<r><t>&</r>"]


def cells(content):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()


@pytest.mark.parametrize("text", TRICKS)
def test_no_cell_or_heading_becomes_a_formula_or_link(text):
    content = workbook_bytes({"a": pd.DataFrame({text: [text]})})
    for (cell,) in openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows():
        assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1), min_size=1))
def test_any_text_comes_back_as_written(texts):
    texts = [f"a{text}a" for text in texts]
    assert cells(workbook_bytes({"a": pd.DataFrame({"text": texts})}))[1:] == [[t] for t in texts]


def test_a_text_too_long_for_a_cell_says_that_it_was_cut():
    (cell,) = cells(workbook_bytes({"a": pd.DataFrame({"text": ["😢" * 20_000]})}, "en"))[1]
    assert cell.endswith("longer than an Excel cell can hold]")
    assert 32_700 < len(cell.encode("utf-16-le")) // 2 <= 32_767


def test_missing_numbers_are_blank():
    frame = pd.DataFrame({"id": ["001", "002"], "share": [np.nan, 0.5]})
    assert cells(workbook_bytes({"a": frame}))[1:] == [["001", ""], ["002", 0.5]]


def test_csv_has_a_bom_and_defuses_formulas_but_not_numbers():
    content = csv_bytes(pd.DataFrame({"=name": ["=1+1", "-5", "駅\nが遠い"], "n": [-1.5, 0, 1]}))
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))) == [
        ["'=name", "n"],
        ["'=1+1", "-1.5"],
        ["-5", "0.0"],
        ["駅\nが遠い", "1.0"],
    ]


def test_added_columns_never_replace_the_user_s():
    table = beside(pd.DataFrame({"status": ["mine"]}), pd.DataFrame({"status": ["ours"]}))
    assert table.to_dict("list") == {"status": ["mine"], "status_": ["ours"]}
