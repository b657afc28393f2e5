"""The commonest words, and those left out. Choosing one looks it up."""

import pandas as pd
import streamlit as st

from topics.charts.words import frequency_chart
from topics.corpus import Corpus
from topics.corpus.explain import verdict
from topics.corpus.frequencies import left_out_words, word_frequencies
from topics.corpus.kinds import KINDS
from topics.corpus.reasons import Reason
from topics.export.sheets import csv_bytes
from topics.ui.language import language, plain, t
from topics.ui.widgets import chart
from topics.ui.words.inspector import look_up

_VIEWS = ("chart", "table", "left_out")
_CHARTED = 20
_LISTED = 2_000


def frequencies(corpus: Corpus) -> None:
    labels = {view: t(f"words.view_{view}") for view in _VIEWS}
    view = st.segmented_control(
        t("words.view"),
        _VIEWS,
        default="chart",
        required=True,
        format_func=labels.__getitem__,
        key=f"words-view.{language()}",
    )
    if view == "chart":
        _chart(word_frequencies(corpus).head(_CHARTED))
    elif view == "table":
        table = word_frequencies(corpus)
        kinds = [plain(f"words.kind_{kind}") for kind in KINDS]
        _table(table.assign(kind=table["kind"].cat.rename_categories(kinds)), "words")
    else:
        table = left_out_words(corpus)
        reasons = {
            (reason, kind): plain(verdict(corpus, Reason(reason), kind))
            for reason, kind in table[["reason", "kind"]].drop_duplicates().to_numpy().tolist()
        }
        said = [reasons[pair] for pair in zip(table["reason"].tolist(), table["kind"], strict=True)]
        _table(table[["word", "count"]].assign(reason=said), "left_out")


def _chart(table: pd.DataFrame) -> None:
    # A new key for new words, or the old selection would stay on another word's bar.
    key = f"words-{abs(hash(tuple(table['word'])))}"

    def choose() -> None:
        for point in st.session_state[key].selection.points:
            look_up(table["word"].iloc[point["point_index"]])

    chart(frequency_chart(table, language()), key, on_click=choose)


def _table(table: pd.DataFrame, name: str) -> None:
    headed = table.rename(columns=lambda column: plain(f"words.column_{column}"))
    key = f"words-{name}.{len(table)}"

    def choose() -> None:
        for row, _ in st.session_state[key].selection.cells:
            look_up(table["word"].iloc[row])

    st.dataframe(
        headed.head(_LISTED),
        hide_index=True,
        height=520,
        key=key,
        on_select=choose,
        selection_mode="single-cell",
    )
    if len(table) > _LISTED:
        st.caption(t("words.first_rows", shown=_LISTED, count=len(table)))
    st.download_button(
        t("words.download_table"),
        lambda: csv_bytes(headed),
        f"{name}.csv",
        on_click="ignore",
        icon=":material/download:",
    )
