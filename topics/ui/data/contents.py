"""The documents and their codes, as they were understood."""

import pandas as pd
import streamlit as st

from topics.documents import Documents
from topics.reading.part import unused_name
from topics.reading.summary import first_rows, rows_by_code, rows_by_coding
from topics.ui.data.rows import sum_of_parts
from topics.ui.language import plain, t
from topics.ui.widgets import document_list

_PREVIEW_ROWS = 100
_PREVIEW_ATTRIBUTES = 40
_ATTRIBUTE_LENGTH = 100
_CODES_LISTED = 500


def preview(documents: Documents) -> None:
    st.subheader(t("data.preview"), anchor=False)
    parts = first_rows(documents, _PREVIEW_ROWS)
    shown = {plain(f"data.heading_{part}"): cells for part, cells in parts.items()}
    for name in documents.attributes[:_PREVIEW_ATTRIBUTES]:
        cells = documents.table[name].head(_PREVIEW_ROWS)
        shown[unused_name(name, shown)] = cells.str[:_ATTRIBUTE_LENGTH]
    widths = {
        plain("data.heading_text"): st.column_config.TextColumn(width="large"),
        plain("data.heading_labels"): st.column_config.Column(width=260),
    }
    st.dataframe(pd.DataFrame(shown), hide_index=True, column_config=widths)
    st.caption(t("data.about_preview", count=len(parts["id"])))


def codes(documents: Documents) -> None:
    by_code = rows_by_code(documents)
    if not by_code:
        return
    st.subheader(t("data.heading_labels"), anchor=False)
    parts = {t(f"data.coding_{status}"): rows for status, rows in rows_by_coding(documents).items()}
    sum_of_parts(documents, parts, "coding")
    names = list(by_code)[:_CODES_LISTED]
    counts = [len(by_code[name]) for name in names]
    bars = st.column_config.ProgressColumn(
        plain("data.documents"), format="%d", max_value=counts[0], width=150
    )
    table, examples = st.columns(2)
    chosen = table.dataframe(
        pd.DataFrame({"code": names, "count": counts}),
        hide_index=True,
        column_config={
            "code": st.column_config.Column(plain("data.heading_labels"), width=270),
            "count": bars,
        },
        key=f"codes.{hash(tuple(names))}",
        on_select="rerun",
        selection_mode="single-row",
    ).selection.rows
    with examples:
        if chosen:
            document_list(documents, by_code[names[chosen[0]]], "code")
        else:
            st.caption(t("data.pick_code"))
