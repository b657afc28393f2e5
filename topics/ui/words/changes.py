"""Changing the word rules, and taking a change back."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from topics.corpus import WordRules, count_words
from topics.messages import Message
from topics.progress import SILENT, Progress
from topics.project import OpenProject, Project
from topics.ui import workspace
from topics.ui.language import t

_QUICK_TOKENS = 10_000_000
"""Up to here, counting again takes about a second and needs no progress bar."""
_HISTORY = "words.history"


def change_rules(edit: Callable[..., WordRules], *args: object) -> None:
    """Count the words again under `edit(rules, *args)`. For a widget's callback."""
    before = workspace.need_corpus()[1].text.rules
    if (after := edit(before, *args)) != before:
        _count_under(after)
        st.session_state.setdefault(_HISTORY, []).append(before)


def undo_button() -> None:
    history = st.session_state.get(_HISTORY, [])
    st.button(
        t("words.undo"),
        icon=":material/undo:",
        disabled=not history,
        on_click=lambda: history and _count_under(history.pop()),
    )


def _count_under(rules: WordRules) -> None:
    source = workspace.need_corpus()[1].text

    def recounted(progress: Progress) -> Callable[[Project], Project]:
        corpus = count_words(source.documents, source.tokens, rules, progress=progress)
        return lambda project: replace(project, corpus=corpus)

    def work(opened: OpenProject, progress: Progress) -> None:
        opened.update(recounted(progress))

    if len(source.tokens) <= _QUICK_TOKENS:
        workspace.update(recounted(SILENT))
    else:
        workspace.start(Message("corpus.stage_counting"), work)
