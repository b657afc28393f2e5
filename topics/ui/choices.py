"""Choices that a click on a chart or a table can make as well as a widget."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from topics.ui.widgets import chart

Option = TypeVar("Option", bound=Hashable)


def choice(
    label: str,
    options: Mapping[Option, str],
    state: str,
    default: Option | None = None,
    widget: Callable[..., Any] = st.selectbox,
    **settings: Any,
) -> Option:
    """The option in `st.session_state[state]` if it is one, else `default`, else the first."""
    chosen = st.session_state.get(state)
    if chosen not in options:
        chosen = default if default in options else next(iter(options))
    # The browser knows an option by its text, so the widget is renewed when any text changes.
    key = f"{state}.{hash(tuple(options.items()))}"
    st.session_state[key] = chosen
    return widget(
        label,
        list(options),
        format_func=options.__getitem__,
        key=key,
        on_change=lambda: st.session_state.update({state: st.session_state[key]}),
        **settings,
    )


def clickable_chart(figure: go.Figure, name: str, on_click: Callable[..., None]) -> None:
    """Calls `on_click(*customdata)` for a clicked point."""

    def follow() -> None:
        for point in st.session_state[key].selection.points[:1]:
            if "customdata" in point:
                on_click(*point["customdata"])
        st.session_state[f"{name}.clicks"] = clicks + 1

    # The chart is renewed after a click, or it would stay dimmed around the clicked point.
    clicks = st.session_state.get(f"{name}.clicks", 0)
    key = f"{name}-{clicks}"
    chart(figure, key, follow)


def clickable_table(
    table: pd.DataFrame, name: str, on_click: Callable[[int], None], **settings: Any
) -> None:
    """Calls `on_click(index)` for the row of a clicked cell."""

    def follow() -> None:
        for position, _ in st.session_state[key].selection.cells:
            on_click(int(table.index[position]))

    key = f"{name}.{hash(tuple(table.index))}"
    st.dataframe(
        table, key=key, on_select=follow, selection_mode="single-cell", hide_index=True, **settings
    )
