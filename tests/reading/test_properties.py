"""Any table written and read back is the same, and no bytes give anything but a plain refusal."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topics import TopicsError
from topics.reading import Upload, read

NAMES = ["id", "text", "地区"]
awkward = st.sampled_from(['"', ",", ";", "\t", "\n", "\r\n", " ", "001", "NA", "=1", "\u2028"])
letters = st.characters(exclude_categories=["Cs", "Cc", "Cn"])
cells = st.lists(awkward | letters, max_size=6).map("".join)
tables = st.lists(st.tuples(st.from_regex(r"[0-9]{3}", fullmatch=True), cells, cells), max_size=6)
# One plain answer, so that there is text to analyse.
tables = tables.map(lambda rows: [*map(list, rows), ["999", "駅がとても遠いです", "東"]])


def assert_same(file, rows):
    table = read(file).table
    assert [list(table), *table.to_numpy().tolist()] == [NAMES, *rows]


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")]
)
@given(rows=tables)
def test_delimited_round_trip(separator, encoding, rows):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([NAMES, *rows])
    assert_same(Upload("a.csv", text.getvalue().encode(encoding)), rows)


@given(rows=tables)
def test_workbook_round_trip(workbook, rows):
    assert_same(workbook({"a": [NAMES, *rows]}), rows)


@given(rows=tables)
def test_json_lines_round_trip(rows):
    lines = [json.dumps(dict(zip(NAMES, row, strict=True)), ensure_ascii=False) for row in rows]
    assert_same(Upload("a.jsonl", "\n".join(lines).encode()), rows)


@pytest.mark.parametrize("suffix", ["csv", "txt", "md", "json"])
@given(pieces=st.lists(awkward | st.sampled_from([*NAMES, *"[]{}:1あ。"]), max_size=25))
def test_any_text_is_read_or_plainly_refused(suffix, pieces):
    with suppress(TopicsError):
        documents = read(Upload(f"a.{suffix}", "".join(pieces).encode()))
        assert len(documents.ids) == len(documents.table) == len(documents) > 0
