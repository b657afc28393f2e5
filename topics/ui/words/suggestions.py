"""Suggested compounds and spellings, each a click from being a rule."""

import numpy as np
import streamlit as st

from topics.corpus import Corpus
from topics.corpus.suggestions import Suggestion, suggest_compounds, suggest_merges
from topics.corpus.word_lists import joining, merging
from topics.ui.language import t
from topics.ui.widgets import page_of
from topics.ui.words.changes import change_rules
from topics.ui.words.context import show_in_context


def suggestions(corpus: Corpus) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        for each in _listed(suggest_compounds(corpus), "compounds"):
            _row(each, " ＋ ", t("words.join"), (joining, [each.word]))
    with right:
        for each in _listed(suggest_merges(corpus), "merges"):
            _row(each, " / ", t("words.merge"), (merging, each.parts, each.word))
    for part in st.session_state.get("words.examples", ()):
        st.markdown(t("words.examples_of", word=part))
        show_in_context(corpus, part, f"words.examples.{part}")


def _listed(found: list[Suggestion], name: str) -> list[Suggestion]:
    st.subheader(t(f"words.list_{name}"), anchor=False)
    st.caption(t(f"words.suggested_{name}" if found else "words.no_suggestions"))
    return [found[index] for index in page_of(np.arange(len(found)), f"words.suggested.{name}")]


def _row(each: Suggestion, between: str, action: str, change: tuple[object, ...]) -> None:
    key = f"{between}{each.word}"
    # A compound is judged by its own uses; a merge, by those of the spellings that would go.
    examples = each.parts if change[0] is merging else (each.word,)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        parts = between.join(each.parts)
        st.markdown(t("words.suggestion", parts=parts, word=each.word), width="stretch")
        st.button(
            t("words.times", count=each.count),
            key=f"words.see{key}",
            type="tertiary",
            help=t("words.see_examples"),
            on_click=st.session_state.update,
            args=({"words.examples": examples},),
        )
        st.button(action, key=f"words.accept{key}", on_click=change_rules, args=change)
