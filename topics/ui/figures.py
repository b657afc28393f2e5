"""Showing charts and tables, and following a click on them."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from topics.ui.language import plain, t

_PLOTLY_SAVE_TIPS = ("Download plot as a PNG", "Download plot")


def chart(figure: go.Figure, name: str, **settings: Any) -> None:
    """Show a figure, with a button that saves it under `name`."""
    kind = st.session_state.get("tab.chart_format", "PNG")
    tip = plain("app.save_chart", format=kind)
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": name, "format": kind.lower(), "scale": 2},
        "locale": "app",
        "locales": {"app": {"dictionary": dict.fromkeys(_PLOTLY_SAVE_TIPS, tip)}},
    }
    st.plotly_chart(figure, config=config, **{"key": name, **settings})


def pick_chart_format() -> None:
    st.segmented_control(
        t("app.chart_format"),
        ("PNG", "SVG"),
        default="PNG",
        required=True,
        key="tab.chart_format",
        persist_state="session",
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
    chart(figure, name, key=key, on_select=follow, selection_mode="points")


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
