"""Tokenizing for the first time, or again with the other tokenizer."""

from functools import partial

import streamlit as st

from topics.messages import Message
from topics.project import Project
from topics.project.wording import retokenize
from topics.text import available_tokenizers, expected_seconds
from topics.ui.background import job_button
from topics.ui.language import t
from topics.ui.starting import about_mecab, duration


def tokenizer_buttons(project: Project) -> None:
    """A button for each tokenizer but the one in use, with the time it is expected to take."""
    in_use = project.corpus.text.tokens.tokenizer if project.corpus is not None else None
    with st.container(horizontal=True):
        for name in available_tokenizers():
            if name != in_use:
                wait = duration(expected_seconds(project.documents.texts, name))
                title = Message(f"words.tokenizer_{name}")
                job_button(
                    "corpus.stage_tokenizing",
                    partial(retokenize, tokenizer=name),
                    label=t("words.tokenize", tokenizer=title, wait=wait),
                    type="primary" if name == "janome" and not in_use else "secondary",
                )
    about_mecab()
