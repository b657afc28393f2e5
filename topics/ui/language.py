"""The visitor's language, and sentences in it that keep a user's text as text."""

import re

import streamlit as st

from topics.messages import LANGUAGES, Language, Message, language_of

LANGUAGE_NAMES = {"ja": "日本語", "en": "English"}

_MARKUP = re.compile(r"[!-+/:-@\[-`{-~\n\r]|--|www\.|^\s*(-|\d+\.)(\s|$)|^\s")


def language() -> Language:
    """The language chosen with the switch, else the one in the address, else the browser's."""
    chosen = st.session_state.get("language") or st.query_params.get("lang")
    return language_of(chosen if chosen in LANGUAGES else st.context.locale)


def t(key: str | Message, /, **values: object) -> str:
    """A sentence for a place that renders Markdown: labels, captions, alerts, tabs, buttons."""
    return _message(key, values).text(language(), quote=literal)


def plain(key: str | Message, /, **values: object) -> str:
    """A sentence for a place that shows text as it is: select boxes, tables, `st.text`."""
    return _message(key, values).text(language())


def literal(text: str) -> str:
    """A user's text as Markdown that shows exactly that text.

    Backslashes do not stop Streamlit's links, emoji and arrows, so text with any markup character
    becomes a code span, which the frame styles like the text around it.
    """
    if not _MARKUP.search(text):
        return text
    text = " ".join(text.split())
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if text else ""


def language_switch() -> None:
    st.session_state.setdefault("language", language())
    st.segmented_control(
        "言語 / Language",
        LANGUAGES,
        format_func=LANGUAGE_NAMES.__getitem__,
        key="language",
        required=True,
        label_visibility="collapsed",
    )
    if language() == language_of(st.context.locale):
        st.query_params.pop("lang", None)
    elif st.query_params.get("lang") != language():
        st.query_params["lang"] = language()


def _message(key: str | Message, values: dict[str, object]) -> Message:
    return key if isinstance(key, Message) else Message(key, **values)
