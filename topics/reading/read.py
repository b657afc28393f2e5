"""A table's rows as documents."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from topics.documents import Columns, Documents

Choice = str | Sequence[str] | None
"""One column or several. `None`: propose it. `""` or `[]`: there is none."""


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


def read(
    source: str | Path | Upload | pd.DataFrame,
    *,
    text: Choice = None,
    labels: Choice = None,
    id: str | None = None,
    date: str | None = None,
) -> Documents:
    if isinstance(source, str | Path):
        source = Upload(Path(source).name, Path(source).read_bytes())
    name = source.name if isinstance(source, Upload) else "DataFrame"
    table = _table(source) if isinstance(source, Upload) else source
    table = table.map(lambda cell: ";".join(cell) if isinstance(cell, list) else cell)
    table = table.fillna("").astype(str)

    def chosen(choice: Choice, *usual: str) -> tuple[str, ...]:
        if choice is None:
            return tuple(column for column in table.columns if column in usual)[:1]
        return tuple(filter(None, [choice] if isinstance(choice, str) else choice))

    columns = Columns(
        chosen(text, max(table.columns, key=lambda column: table[column].str.len().sum())),
        chosen(labels, "labels", "subjects", "コード", "分野", "訪問目的"),
        next(iter(chosen(id, "id", "回答ID", "記事ID")), None),
        next(iter(chosen(date, "date", "回答日", "掲載日")), None),
    )
    blank = pd.Series("", table.index)
    cells = table[columns.labels[0]] if columns.labels else blank
    dates = pd.to_datetime(table[columns.date] if columns.date else blank, errors="coerce")
    return Documents(
        name,
        table,
        columns,
        tuple(table[columns.id] if columns.id else map(str, range(1, len(table) + 1))),
        tuple(
            map("\n".join, zip(*(table[column].tolist() for column in columns.text), strict=True))
        ),
        tuple(tuple(map(str.strip, cell.split(";"))) if cell else None for cell in cells),
        dates.to_numpy("datetime64[D]"),
    )


def _table(file: Upload) -> pd.DataFrame:
    data = io.BytesIO(file.data)
    if file.name.endswith(".xlsx"):
        return pd.read_excel(data, engine="calamine", dtype=str, na_filter=False)
    if ".jsonl" in file.name:
        packing = "gzip" if file.name.endswith(".gz") else None
        return pd.read_json(data, lines=True, compression=packing, dtype=False, convert_dates=False)
    return pd.read_csv(data, dtype=str, na_filter=False)
