"""What was read, in short."""

from collections import defaultdict

import numpy as np
import pandas as pd

from topics.documents import Documents
from topics.value import remembered

_PREVIEW_LENGTH = 300


@remembered
def has_text(documents: Documents) -> np.ndarray:
    return np.fromiter(map(bool, documents.texts), bool, len(documents))


@remembered
def rows_by_code(documents: Documents) -> dict[str, list[int]]:
    """The documents that have each code, commonest code first."""
    rows = defaultdict(list)
    for row, codes in enumerate(documents.labels):
        for code in codes or ():
            rows[code].append(row)
    return dict(sorted(rows.items(), key=lambda item: -len(item[1])))


@remembered
def rows_by_coding(documents: Documents) -> dict[str, np.ndarray]:
    """The documents that have codes, those to which none applies, and those not coded yet."""
    counts = np.array([-1 if codes is None else len(codes) for codes in documents.labels])
    masks = {"coded": counts > 0, "no_code": counts == 0, "uncoded": counts < 0}
    return {status: np.flatnonzero(mask) for status, mask in masks.items()}


def first_rows(documents: Documents, count: int) -> dict[str, pd.Series]:
    """The ID, text, codes and date of the first documents, as they were understood."""
    texts = [text[:_PREVIEW_LENGTH] for text in documents.texts[:count]]
    parts = {"id": pd.Series(documents.ids[:count]), "text": pd.Series(texts)}
    if documents.columns.labels:
        parts["labels"] = pd.Series([list(codes or ()) for codes in documents.labels[:count]])
    if documents.columns.date:
        parts["date"] = pd.Series(documents.dates[:count]).dt.strftime("%Y-%m-%d").fillna("")
    return parts
