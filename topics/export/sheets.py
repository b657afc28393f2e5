"""Tables as spreadsheets in which text stays text."""

import io
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd
import xlsxwriter

from topics.errors import TopicsError
from topics.messages import Language, translate
from topics.progress import SILENT, Progress

_MAX_ROWS, _MAX_COLUMNS, _MAX_CELL = 1_048_575, 16_384, 32_767
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def workbook_bytes(
    sheets: Mapping[str, pd.DataFrame],
    language: Language = "en",
    *,
    wrap: bool = False,
    progress: Progress = SILENT,
) -> bytes:
    """An XLSX file. A text too long for a cell ends with a notice in `language`."""
    notice = translate("sheets.cut", language)
    total, written = sum(map(len, sheets.values())), 0
    output = io.BytesIO()
    options = {"constant_memory": True, "use_zip64": True}
    with xlsxwriter.Workbook(output, options) as workbook:
        bold = workbook.add_format({"bold": True})
        style = workbook.add_format({"text_wrap": True, "valign": "top"}) if wrap else None
        for name, frame in sheets.items():
            if len(frame) > _MAX_ROWS or frame.shape[1] > _MAX_COLUMNS:
                raise TopicsError("sheets.too_large", rows=len(frame), columns=frame.shape[1])
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, title in enumerate(map(str, frame.columns)):
                sheet.set_column(column, column, _width(title, frame.iloc[:200, column]), style)
            sheet.set_row(0, None, bold)
            _write_row(sheet, 0, tuple(map(str, frame.columns)), notice)
            for row, cells in enumerate(frame.itertuples(index=False, name=None), start=1):
                _write_row(sheet, row, cells, notice)
                written += 1
                if row % 500 == 0:
                    progress.report(written / total)
    return output.getvalue()


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """CSV with the BOM that Excel needs. An apostrophe goes before text that it would run."""
    safe = frame.map(_defused).rename(columns=_defused)
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def beside(table: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """A user's table with columns added on its right, renamed where their names are taken."""
    names = list(table.columns)
    for name in added.columns:
        while name in names:
            name += "_"
        names.append(name)
    parts = [table.reset_index(drop=True), added.reset_index(drop=True)]
    return pd.concat(parts, axis=1).set_axis(names, axis=1)


def _write_row(sheet: Any, row: int, cells: tuple[Any, ...], notice: str) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, str):
            if cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would take this for its own rich-text XML and write it unescaped.
                sheet.write_rich_string(row, column, "<", "r", _fitted(cell, notice)[2:])
            elif cell:
                sheet.write_string(row, column, _fitted(cell, notice))
        elif cell is not None and cell is not pd.NA and cell == cell:
            sheet.write_number(row, column, float(cell))


def _fitted(text: str, notice: str) -> str:
    # Excel counts UTF-16 units, of which an emoji takes two.
    if len(text) * 2 <= _MAX_CELL or len(units := text.encode("utf-16-le")) <= 2 * _MAX_CELL:
        return text
    return units[: 2 * (_MAX_CELL - len(notice))].decode("utf-16-le", "ignore") + notice


def _width(title: str, first_cells: pd.Series) -> int:
    texts = [title, *(cell for cell in first_cells if isinstance(cell, str))]
    return min(max(10, *(len(text.encode()) * 3 // 4 + 2 for text in texts)), 60)


def _defused(cell: Any) -> Any:
    runs = isinstance(cell, str) and _FORMULA_START.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if runs else cell
