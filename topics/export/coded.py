"""The coded workbook: a user's own rows and columns, with the codes beside them."""

import numpy as np
import pandas as pd

from topics.coding import Coding, Report
from topics.coding.report import titled
from topics.coding.review import tally
from topics.documents import Documents
from topics.export.sheets import beside, workbook_bytes
from topics.messages import Language, translate
from topics.progress import SILENT, Progress


def coded_workbook(
    documents: Documents,
    coding: Coding,
    language: Language = "en",
    report: Report | None = None,
    *,
    progress: Progress = SILENT,
) -> bytes:
    """An XLSX file of the coded rows and, given a report, of how far to trust them."""
    added = coded_columns(coding, language, progress.part(0, 0.3))
    sheets = {translate("coding.sheet_rows", language): beside(documents.table, added)}
    if report:
        findings = [report.verdict.text(language), report.outlook.text(language)]
        sheets |= {
            translate("coding.sheet_findings", language): titled(
                pd.DataFrame({"finding": findings}), language
            ),
            translate("coding.sheet_accuracy", language): report.table(
                language, tuple(report.predicted)
            ),
        }
    return workbook_bytes(sheets, language, progress=progress.part(0.3, 1))


def coded_columns(coding: Coding, language: Language, progress: Progress = SILENT) -> pd.DataFrame:
    """Per document: its codes, their origin and evidence, then 0/1 and a probability per code."""
    origins = {name: translate(f"coding.origin_{name}", language) for name in set(coding.origins)}
    # Written out, so that reading the workbook again tells it from "not coded yet".
    none = np.where(coding.origins == "nobody", "", translate("coding.cell_none", language))
    summary = {
        "codes": [
            ";".join(codes) or cell for codes, cell in zip(coding.codes, none.tolist(), strict=True)
        ],
        "origin": pd.Series(coding.origins).map(origins),
        "evidence": _evidence(coding, progress),
    }
    names, given = list(tally(coding).index), coding.by_person
    by_person = pd.DataFrame(given.label_matrix, columns=list(given.codes))
    by_model = pd.DataFrame(coding.by_model, columns=list(coding.names))
    flags = by_person.reindex(columns=names, fill_value=False) | by_model.reindex(
        columns=names, fill_value=False
    )
    # A row that nobody could code is blank, which a spreadsheet's averages leave out; 0 they count.
    flags = flags.astype(float).mask(pd.Series(coding.origins == "nobody"), axis=0)
    chances = np.where(coding.left_to_model, coding.probabilities.astype(float).round(3), np.nan)
    probabilities = pd.DataFrame(chances, columns=list(coding.names)).filter(names)
    probabilities = probabilities.rename(
        columns=lambda name: translate("coding.probability_of", language, code=name)
    )
    return pd.concat([titled(pd.DataFrame(summary), language), flags, probabilities], axis=1)


def _evidence(coding: Coding, progress: Progress) -> list[str]:
    """Every code that is the model's, each with its words, so it also tells whose a code is."""
    texts, rows = [""] * len(coding.labels), np.flatnonzero(coding.by_model.any(axis=1))
    for row, found in zip(rows.tolist(), coding.evidence(rows, progress), strict=True):
        guessed = coding.codes[row][len(coding.labels[row] or ()) :]
        texts[row] = "; ".join(f"{name} ({', '.join(found[name])})" for name in guessed)
    return texts
