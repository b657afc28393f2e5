"""What the user is told when a page or a job fails."""

import logging

import streamlit as st

from topics.errors import TopicsError
from topics.messages import Message
from topics.ui.language import t


def explanation(error: Exception) -> Message:
    """What to tell the user. An error that is not the input's fault is logged in full."""
    if isinstance(error, TopicsError):
        return error.message
    logging.getLogger("topics").error("Unexpected error", exc_info=error)
    return Message("app.out_of_memory" if isinstance(error, MemoryError) else "app.unexpected")


def interrupt(error: Exception) -> bool:
    """Show any error as one plain sentence. It has stopped the page, which any click redraws."""
    st.error(t(explanation(error)))
    st.button(t("app.back"), key="back_from_error")
    return True
