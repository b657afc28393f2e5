"""What a file becomes: one document per input row, in input order."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from topics.value import Value

Codes = tuple[str, ...] | None
"""One document's codes. `None`: not coded yet. `()`: no code applies."""


@dataclass(frozen=True)
class Columns:
    """The part each column of the table plays."""

    text: tuple[str, ...]
    labels: tuple[str, ...] = ()
    id: str | None = None
    date: str | None = None


@dataclass(frozen=True, eq=False)
class Documents(Value):
    name: str
    """The file's name, for display only."""
    table: pd.DataFrame
    """Every original column, as text, under a unique name."""
    columns: Columns
    ids: tuple[str, ...]
    texts: tuple[str, ...]
    labels: tuple[Codes, ...]
    dates: np.ndarray
    """`datetime64[D]`; NaT where the date is missing or unreadable."""

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def attributes(self) -> list[str]:
        """The columns that describe a document without playing another part."""
        used = {*self.columns.text, *self.columns.labels, self.columns.id, self.columns.date}
        return [column for column in self.table.columns if column not in used]
