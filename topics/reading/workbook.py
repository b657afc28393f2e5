"""Excel and OpenDocument workbooks."""

import io
from dataclasses import replace

import python_calamine as calamine

from topics.documents import Layout, Notice
from topics.errors import TopicsError
from topics.reading import limits
from topics.reading.cells import cell_text
from topics.reading.files import Upload, open_zip
from topics.reading.grid import from_grid
from topics.reading.header import ROWS_SEARCHED
from topics.reading.part import ROWS_PER_REPORT, SHEET, Part, Request, fold, unused_name

Grid = list[list[str]]


def read_workbook(file: Upload, request: Request) -> list[Part]:
    """The sheets asked for, or else the visible one with the most text."""
    has_merges = not file.data.startswith(b"PK") or "content.xml" not in open_zip(file).namelist()
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
        for name in request.layout.sheet or ():
            if name not in names:
                raise TopicsError(
                    "reading.no_such_sheet", file=file.name, sheet=name, sheets=", ".join(names)
                )
        grids = {
            name: _grid(
                file.name,
                book.get_sheet_by_name(name, load_merged_cells=has_merges),
                request,
                has_merges,
            )
            for name in request.layout.sheet or visible
        }
    except calamine.PasswordError:
        raise TopicsError("reading.encrypted", file=file.name) from None
    except calamine.CalamineError:
        raise TopicsError("reading.corrupt", file=file.name) from None
    grids = {name: grid for name, grid in grids.items() if grid}
    if not grids:
        raise TopicsError("reading.empty", file=file.name)
    chosen = tuple(grids)
    if not request.layout.sheet and len(grids) > 1:
        chosen = (max(grids, key=lambda name: _promise(grids[name], request)),)
    layout = Layout(sheet=chosen, all_sheets=names)
    parts = [from_grid(file.name, grids[name], request, layout) for name in chosen]
    if len(parts) > 1:
        for name, part in zip(chosen, parts, strict=True):
            part.columns[unused_name(SHEET, part.columns)] = [name] * len(part)
    elif others := [name for name in grids if name not in chosen]:
        values = {"file": file.name, "sheet": chosen[0], "others": ", ".join(others)}
        notice = Notice("reading.other_sheets", {**values})
        parts = [replace(parts[0], notices=(notice, *parts[0].notices))]
    return parts


def _grid(file: str, sheet: calamine.CalamineSheet, request: Request, has_merges: bool) -> Grid:
    if sheet.end is None:
        return []
    limits.check_table(file, sheet.end[0] + 1, sheet.end[1] + 1)
    grid: Grid = []
    for row in sheet.to_python(skip_empty_area=False):
        if len(grid) % ROWS_PER_REPORT == 0:
            request.progress.report(0.5)
        grid.append([cell if type(cell) is str else cell_text(cell) for cell in row])
    if has_merges and (merges := sheet.merged_cell_ranges):
        _fill_down(grid, merges)
    return grid


def _fill_down(grid: Grid, merges: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A merged district or code holds for each row it spans. A merged answer is still one answer."""
    lengths = [sum(map(len, column)) for column in zip(*grid, strict=True)]
    for (top, left), (bottom, right) in merges:
        if left == right < len(lengths) and lengths[left] < max(lengths):
            for row in grid[top + 1 : bottom + 1]:
                # A row with nothing else in it only makes room.
                if any(row):
                    row[left] = grid[top][left]


def _promise(grid: Grid, request: Request) -> tuple[bool, int]:
    """Whether a sheet has the columns asked for, and how much text."""
    has_columns = request.names <= {fold(cell) for row in grid[:ROWS_SEARCHED] for cell in row}
    cells = {cell for row in grid for cell in row}
    return has_columns, sum(len(cell) for cell in cells if not cell[:1].isdigit())
