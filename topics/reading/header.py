"""Which row of a grid holds the column names."""

import re
from collections.abc import Sequence
from statistics import median

from topics.reading.names import SURE, name_score
from topics.reading.part import fold

Row = Sequence[str]

ROWS_SEARCHED = 60

_VALUE = re.compile(r"[A-Z]?\d[\d\s.,:/T年月日-]*")
_QUESTION = re.compile(
    r"(ください|下さい|ですか|ますか)\W*(（.*）|\(.*\))?$|[?？]$|^(Q|問|設問)\s*\d"
)
_STATEMENT = re.compile(r"[\s、。,.!！がはを]|[いうしすずただにねよるん]$")


def filled(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row) if cell.strip()]


def familiarity(row: Row, wanted: frozenset[str]) -> int:
    """How sure it is that these are column names. One that the user asked for outweighs all."""
    return sum(10 * (fold(cell[:500]) in wanted) + name_score(cell) for cell in row[:200])


def find_header(rows: Sequence[Row], wanted: frozenset[str]) -> int:
    """The header's row number, counted from 1, or 0 if the grid starts with data."""
    top = rows[:ROWS_SEARCHED]
    widths = {index: width for index, row in enumerate(top) if (width := len(filled(row)))}
    if not widths:
        return 0
    # Titles fill a cell or two, so start from the first row that fills most of the width.
    start = next(index for index, width in widths.items() if 2 * width > max(widths.values()))
    after_gap = [index for index in widths if index > start and index - 1 not in widths][:1]
    after_remarks = [index for index in widths if not top[index][0].startswith("#")][:1]
    rivals = [i for i in [start + 1, *after_gap, *after_remarks] if i in widths and i > start]
    sure = [index for index in rivals if familiarity(top[index], wanted) >= SURE]
    best = max([start, *sure], key=lambda index: familiarity(top[index], wanted))
    above = [start - 1] if start - 1 in widths else []
    # A header with many empty names is as narrow as a title, but has data right below it.
    for index in [best, *above]:
        below = [top[other] for other in widths if other > index]
        if familiarity(top[index], wanted) or not _is_data(top[index], below):
            return index + 1
    return 0


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row without a familiar name resembles the rows below it."""
    if not below:
        return True
    columns = {
        index: [other[index].strip() for other in below if index < len(other)]
        for index in filled(row)
    }
    is_lone = len(columns) == len(filled(below[0])) == 1
    numeric = [i for i, cells in columns.items() if cells and all(map(_VALUE.fullmatch, cells[:3]))]
    if numeric:
        return all(_VALUE.fullmatch(row[index].strip()) for index in numeric)
    if any(row[index].strip() in cells[:10] for index, cells in columns.items()):
        return True
    if is_lone:
        [(index, cells)] = columns.items()
        return not _is_lone_name(row[index].strip(), cells)
    return any(cell.endswith("。") and not _QUESTION.search(cell) for cell in row)


def _is_lone_name(cell: str, below: list[str]) -> bool:
    """With one column, only the wording tells a name from the first answer."""
    if _QUESTION.search(cell) and sum(bool(_QUESTION.search(other)) for other in below) < 2:
        return True
    return not _STATEMENT.search(cell) and len(cell) < median(map(len, below or [""]))
