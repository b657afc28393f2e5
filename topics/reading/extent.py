"""How large a workbook becomes once opened, which its size on disk does not tell.

Calamine allocates a sheet's whole rectangle and copies a text into each cell that repeats it, and
it ends the process if memory runs out. One stray cell far from the table can cost gigabytes.
"""

import re
import zipfile

from topics.errors import TopicsError
from topics.reading import limits
from topics.reading.files import read_member

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*><[^/]')
_XLSX_STRING = re.compile(rb'"s"[^<>]*><(?:\w+:)?v>(\d{1,9})')
_ODS_START = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEAT = re.compile(rb'-repeated="(\d{1,12})"')


def check_extent(file: str, archive: zipfile.ZipFile) -> None:
    # A sheet with much XML is full rather than sparse, and is held to the ordinary limits.
    small = [item for item in archive.infolist() if item.file_size < limits.SPARSE_SHEET_BYTES]
    strings: list[int] = []
    for item in archive.infolist():
        if item.filename.endswith("sharedStrings.xml"):
            strings = [len(string) for string in read_member(archive, item).split(b"<si>")[1:]]
    for item in small:
        if "worksheets/" in item.filename:
            _check_xlsx(file, read_member(archive, item), strings)
        elif item.filename == "content.xml":
            _check_ods(file, read_member(archive, item))


def _check_xlsx(file: str, xml: bytes, strings: list[int]) -> None:
    cells = _XLSX_CELL.findall(xml)
    rows = max((int(row) for _, row in cells), default=0)
    columns = 0
    for letter in max({column.rjust(3) for column, _ in cells}, default=b"").strip():
        columns = 26 * columns + letter - ord("A") + 1
    used = [index for index in map(int, _XLSX_STRING.findall(xml)) if index < len(strings)]
    _check(file, rows * columns, sum(strings[index] for index in used))


def _check_ods(file: str, xml: bytes) -> None:
    _, *pieces = _ODS_START.split(xml)
    row = column = height = width = area = size = row_repeats = 0
    for tag, attributes, content in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        repeats = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            area, row, height, width = area + height * width, 0, 0, 0
        elif tag == b"table-row":
            row, column, row_repeats = row + repeats, 0, repeats
        else:
            column += repeats
            if b"office:value" in attributes:
                height, width = row, max(width, column)
                size += len(content) * repeats * row_repeats
    _check(file, area + height * width, size)


def _check(file: str, cells: int, text_bytes: int) -> None:
    if cells > limits.SPARSE_SHEET_CELLS:
        raise TopicsError("reading.stray_cell", file=file)
    limits.check_unpacked(file, text_bytes, limits.FILE_BYTES)
