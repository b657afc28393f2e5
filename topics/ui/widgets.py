"""Parts that several pages show."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from math import ceil
from typing import Any, TypeVar

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from topics.analysis.words import topic_spans
from topics.charts.marked_text import coloured_text, topic_chips
from topics.documents import Documents
from topics.fit import TopicFit
from topics.project import Project, Run
from topics.ui.language import plain, t

Option = TypeVar("Option")

_PAGE_SIZE = 8
_LISTED_CHARACTERS = 400
_PLOTLY_SAVE_TIPS = ("Download plot as a PNG", "Download plot")


def pick_run(project: Project) -> Run:
    """A choice of fit that all pages share, with what kind of fit it is. Returns the shown run."""
    runs = project.shown
    # A new fit takes over the choice, since it is what the user has just asked to see.
    options = {
        key: plain("app.run_option", run=run.title, topics=run.fit.n_topics, kind=run.kind)
        for key, run in runs.items()
    }
    chosen = lasting_choice(t("app.model"), options, f"run.{len(runs)}.{next(iter(runs))}", 620)
    if project.is_outdated(runs[chosen]):
        st.warning(t("app.outdated"))
    return runs[chosen]


def pick_topic(fit: TopicFit) -> int:
    """A choice of topic that follows its number across pages and fits. Returns its row."""
    titles = dict(sorted(zip(fit.numbers, fit.titles, strict=True)))
    return fit.numbers.index(lasting_choice(t("app.topic"), titles, "topic", 420))


def lasting_choice(label: str, options: Mapping[Option, str], key: str, width: int) -> Option:
    """A select box whose choice, `st.session_state[key]`, outlasts pages, languages and renames."""
    values, chosen = list(options), st.session_state.get(key)
    # The browser knows an option by its text, so the widget is renewed when any text changes.
    widget = f"{key}.{hash((*options.values(), chosen))}"
    return st.selectbox(
        label,
        values,
        index=values.index(chosen) if chosen in values else 0,
        format_func=options.__getitem__,
        key=widget,
        on_change=lambda: st.session_state.update({key: st.session_state[widget]}),
        width=width,
    )


def chosen_topic(fit: TopicFit) -> int:
    """The row of the topic last chosen or, if this fit lacks it, of its lowest number."""
    number = st.session_state.get("topic")
    return fit.numbers.index(number if number in fit.numbers else min(fit.numbers))


def choose_topic(number: int) -> None:
    st.session_state["topic"] = number


def chart(figure: go.Figure, key: str, on_click: Callable[[], None] | bool = False) -> list[Any]:
    """Show a figure, with a button that saves it. Returns the clicked points."""
    kind = st.session_state.get("tab.chart_format", "PNG")
    tip = plain("app.save_chart", format=kind)
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": key, "format": kind.lower(), "scale": 2},
        "locale": "app",
        "locales": {"app": {"dictionary": dict.fromkeys(_PLOTLY_SAVE_TIPS, tip)}},
    }
    if not on_click:
        st.plotly_chart(figure, key=key, config=config)
        return []
    on_select: Any = on_click if callable(on_click) else "rerun"
    state = st.plotly_chart(
        figure, key=key, config=config, on_select=on_select, selection_mode="points"
    )
    return list(state.selection.points)


def pick_chart_format() -> None:
    st.segmented_control(
        t("app.chart_format"),
        ("PNG", "SVG"),
        default="PNG",
        required=True,
        key="tab.chart_format",
        persist_state="session",
    )


def document_list(
    documents: Documents, rows: Sequence[int] | np.ndarray, key: str, run: Run | None = None
) -> None:
    """Documents a page at a time; with a shown run, their topics and coloured words too."""
    st.caption(t("app.document_count", count=len(rows)))
    shown = page_of(rows, key)
    if len(shown):
        st.html("".join(_document(documents, int(row), run) for row in shown))


def page_of(rows: Sequence[int] | np.ndarray, key: str) -> Sequence[int] | np.ndarray:
    """The part of `rows` that a pager selects. The pager starts over when the rows change."""
    if len(rows) <= _PAGE_SIZE:
        return rows
    pager = f"{key}.{len(rows)}.{rows[0]}"
    page = st.pagination(ceil(len(rows) / _PAGE_SIZE), key=pager)
    return rows[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]


def _document(documents: Documents, row: int, run: Run | None) -> str:
    head = f'<span class="topics-meta">{escape(documents.ids[row])}</span>'
    text = documents.texts[row]
    if run:
        shares = run.fit.doc_topic[row]
        topics = sorted(np.flatnonzero(run.fit.assigned[row]), key=lambda topic: -shares[topic])
        head += topic_chips(run.fit, topics, shares)
        spans = topic_spans(run.corpus, run.fit, row)
        body = coloured_text(text, spans, run.fit, _LISTED_CHARACTERS)
    else:
        cut = "…" if len(text) > _LISTED_CHARACTERS else ""
        body = f'<div class="topics-text">{escape(text[:_LISTED_CHARACTERS])}{cut}</div>'
    return f'<div class="topics-document">{head}{body}</div>'
