"""Tokenizing for the first time, or again with the other tokenizer."""

from dataclasses import replace
from functools import partial

import streamlit as st

from topics.corpus import WordRules, count_words
from topics.messages import Message
from topics.progress import Progress
from topics.project import OpenProject, Project
from topics.text import available_tokenizers, expected_seconds, tokenize
from topics.ui import workspace
from topics.ui.language import t
from topics.ui.starting import duration


def tokenizer_buttons(project: Project) -> None:
    """A button for each tokenizer but the one in use, with the time it is expected to take."""
    in_use = project.corpus.text.tokens.tokenizer if project.corpus is not None else None
    with st.container(horizontal=True):
        for name in available_tokenizers():
            if name != in_use:
                wait = duration(expected_seconds(project.documents.texts, name))
                st.button(
                    t("words.tokenize", tokenizer=Message(f"words.tokenizer_{name}"), wait=wait),
                    type="primary" if name == "janome" and not in_use else "secondary",
                    disabled=workspace.is_busy(),
                    on_click=workspace.start,
                    args=(Message("corpus.stage_tokenizing"), partial(_tokenize, name)),
                )
    st.caption(t("app.about_mecab" if "mecab" in available_tokenizers() else "app.install_mecab"))


def _tokenize(tokenizer: str, opened: OpenProject, progress: Progress) -> None:
    documents = opened.project.documents
    tokens = tokenize(documents.texts, tokenizer, progress=progress.part(0, 0.95))
    # The rules are read only now, since they may have been changed during the wait.
    old = opened.project.corpus
    rules = WordRules() if old is None else old.text.rules
    corpus = count_words(documents, tokens, rules, progress=progress.part(0.95, 1))
    opened.update(lambda project: replace(project, corpus=corpus))
