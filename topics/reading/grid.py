"""Rows of cells to named columns, without the titles, repeated headers and blank rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest

from topics.documents import Layout, Notice
from topics.errors import TopicsError
from topics.reading import limits
from topics.reading.header import ROWS_SEARCHED, Row, familiarity, filled, find_header
from topics.reading.names import SURE
from topics.reading.part import Part, Request, unused_name


def from_grid(file: str, rows: Sequence[Row], request: Request, layout: Layout) -> Part:
    limits.check_table(file, len(rows), max(map(len, rows), default=0))
    header = request.layout.header
    if header is None:
        header = find_header(rows, request.names)
    elif not 0 <= header <= len(rows):
        raise TopicsError("reading.no_such_row", file=file, row=header, rows=len(rows))
    above, names, body = _sections(rows, header)
    headings, blank = _repeated_headings(above, names, body), _blank_rows(names, body)
    request.progress.report(0.9)
    kept = [row for index, row in enumerate(body) if index not in headings and index not in blank]
    cells = list(zip_longest(names, *kept, fillvalue=""))
    columns = {
        name: list(column[1:])
        for name, column in zip(column_names([c[0] for c in cells]), cells, strict=True)
        if any(map(str.strip, column))
    }
    passed_over = {
        "reading.title_rows": sum(bool(filled(row)) for row in above),
        "reading.repeated_headers": len(headings),
        "reading.blank_rows": len(blank),
    }
    notices = [
        Notice(key, {"file": file, "count": count}, warning=False)
        for key, count in passed_over.items()
        if count
    ]
    is_guess = header and not request.layout.header and familiarity(names, request.names) < SURE
    if is_guess and len(columns) == 1:
        notices.append(Notice("reading.lone_name", {"file": file, "name": next(iter(columns))}))
    return Part(file, columns, replace(layout, header=header), tuple(notices))


def column_names(cells: Sequence[str]) -> list[str]:
    """Unique names. A column without one is called by its number."""
    names: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for number, cell in enumerate(cells, 1):
        name = " ".join(cell.split()) or f"[{number}]"
        uses[name] += 1
        names[unused_name(name, names, uses[name])] = None
    return list(names)


def _sections(rows: Sequence[Row], header: int) -> tuple[Sequence[Row], Row, Sequence[Row]]:
    """The rows above the header, its names, and the rows from there to the last filled one."""
    above, names = (rows[: header - 1], rows[header - 1]) if header else ([], [])
    end = next((end for end in range(len(rows), 0, -1) if filled(rows[end - 1])), 0)
    body = rows[header:end]
    if body and _continues(names, body):
        pairs = zip_longest(names, body[0], fillvalue="")
        return above, [lower or upper for upper, lower in pairs], body[1:]
    return above, names, body


def _continues(names: Row, body: Sequence[Row]) -> bool:
    """Whether the first row is the header's lower half, as where one question spans columns."""
    lower, rest = filled(body[0]), body[1:ROWS_SEARCHED]
    names_the_rest = filled(names) and set(lower) - set(filled(names))
    # Data would have something in the first column, like every row below.
    return bool(names_the_rest and lower[0] and rest) and all(0 in filled(row) for row in rest)


def _repeated_headings(above: Sequence[Row], names: Row, body: Sequence[Row]) -> set[int]:
    """The header's repeats, each with the rows above it that are shaped like the first's titles."""
    if not filled(names):
        return set()
    shapes = [filled(row) for row in reversed(above)]
    gap = len(list(takewhile(lambda shape: not shape, shapes)))
    titles = shapes[:gap] + list(takewhile(bool, shapes[gap:]))
    headings = set()
    for index in (index for index, row in enumerate(body) if row == names):
        headings.add(index)
        for earlier, shape in zip(range(index - 1, -1, -1), titles, strict=False):
            # With one column every answer is shaped like a title.
            if filled(body[earlier]) != shape or shape == filled(names):
                break
            if shape:
                headings.add(earlier)
    return headings


def _blank_rows(names: Row, body: Sequence[Row]) -> set[int]:
    """The rows that are no document. In a table of one column, a gap is an answer left blank."""
    blank = {index for index, row in enumerate(body) if not any(map(str.strip, row))}
    if len(filled(names)) > 1 or any(len(filled(row)) > 1 for row in body):
        return blank
    return set() if filled(names) else set(takewhile(blank.__contains__, range(len(body))))
