"""Topics or codes by group and over time. A clicked point's `customdata` is (theme, group)."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from topics.analysis.trends import Breakdown
from topics.charts.grid import MOST_WIDE, grid_chart, named_axis
from topics.charts.style import ACCENT, NEUTRAL, bars_height, chart_text, colour, figure
from topics.messages import Language, Message, translate

_MARKS = {1: "▲", 0: "", -1: "▼"}
_SMALL = "†"


def group_names(breakdown: Breakdown, language: Language) -> list[str]:
    names = breakdown.grouping.names
    return [name.text(language) if isinstance(name, Message) else name for name in names]


def overview_chart(breakdown: Breakdown, language: Language) -> go.Figure:
    """Every theme in every group, shaded by how far it lies from the theme's overall share."""
    n_themes, n_groups = breakdown.counts.shape
    gaps = breakdown.shares - breakdown.overall[:, None]
    # Small groups swing widely, and would otherwise take the strongest colours.
    gaps *= np.where(breakdown.small, 0.4, 1)
    shades = gaps / max(np.nan_to_num(np.abs(gaps)).max(), 0.15)
    write = _written if n_groups <= MOST_WIDE else _mark
    text = [write(breakdown, cell) for cell in np.ndindex(n_themes, n_groups)]
    hover = _hover(breakdown, np.ndindex(n_themes, n_groups), language)
    titles = [chart_text(title, 32) for title in breakdown.themes.titles]
    width, gap = (20, "<br>") if n_groups <= MOST_WIDE else (28, " ")
    names = _group_ticks(breakdown, language, width, gap)
    return grid_chart(titles, names, shades, np.array(text), np.array(hover))


def theme_chart(breakdown: Breakdown, theme: int, language: Language) -> go.Figure:
    """One theme's share with its interval: a row for each group, or a line over time."""
    cells = [(theme, group) for group in range(len(breakdown.sizes))]
    shares, (low, high) = breakdown.shares[theme], (end[theme] for end in breakdown.intervals)
    numbers, starts = breakdown.themes.numbers, breakdown.grouping.starts
    tone = colour(numbers[theme]) if numbers else ACCENT
    symbols = np.where(breakdown.small, "circle-open", "circle")
    points = go.Scatter(
        marker={"color": tone, "size": 11, "symbol": symbols, "line": {"width": 2, "color": tone}},
        hovertext=_hover(breakdown, cells, language),
        hoverinfo="text",
        customdata=cells,
        cliponaxis=False,
    )
    bars = {"array": high - shares, "arrayminus": shares - low, "color": tone, "thickness": 1.2}
    title = translate("trends.axis_share", language)
    axis = {"title": title, "tickformat": ".0%", "rangemode": "tozero", "fixedrange": True}
    overall = breakdown.overall[theme]
    label = translate("trends.overall", language, share=overall)
    rule = {"line": {"dash": "dot", "color": NEUTRAL, "width": 1}, "annotation_text": label}
    if starts is not None:
        marks = [_mark(breakdown, cell) for cell in cells]
        points.update(x=starts.astype(str), y=shares, error_y=bars, line_color=tone)
        points.update(mode="lines+markers+text", text=marks, textposition="top right")
        every = slice(None, None, len(starts) // 13 + 1)
        ticks = {"tickvals": points.x[every], "ticktext": group_names(breakdown, language)[every]}
        time = {**ticks, "type": "date", "fixedrange": True}
        return figure(points, height=340, xaxis=time, yaxis=axis).add_hline(overall, **rule)
    points.update(x=shares, y=list(range(len(cells))), error_x=bars, mode="markers")
    text = [f"  {_written(breakdown, cell)}" for cell in cells]
    written = go.Scatter(x=high, y=points.y, mode="text", text=text, textposition="middle right")
    return figure(
        points,
        written.update(hoverinfo="skip", cliponaxis=False),
        height=bars_height(len(cells)) + 30,
        showlegend=False,
        margin_r=70,
        xaxis=axis,
        yaxis=named_axis(_group_ticks(breakdown, language, 32, " "), downward=True),
    ).add_vline(overall, **rule, annotation_position="top")


def trends_table(breakdown: Breakdown, language: Language) -> pd.DataFrame:
    """Every number of the charts: a row for each theme and group, in that order."""
    n_themes, n_groups = breakdown.counts.shape
    columns = {
        "theme": np.repeat(breakdown.themes.titles, n_groups),
        "group": np.tile(group_names(breakdown, language), n_themes),
        "count": breakdown.counts.ravel(),
        "size": np.tile(breakdown.sizes, n_themes),
        "share": breakdown.shares.ravel(),
        "low": breakdown.intervals[0].ravel(),
        "high": breakdown.intervals[1].ravel(),
        "others": breakdown.others.ravel(),
        "p": breakdown.p_values.ravel(),
        "marks": [
            _mark(breakdown, cell) + _SMALL * int(breakdown.small[cell[1]])
            for cell in np.ndindex(n_themes, n_groups)
        ],
    }
    return pd.DataFrame(columns).rename(columns=lambda x: translate(f"trends.column_{x}", language))


def _mark(breakdown: Breakdown, cell: tuple[int, ...]) -> str:
    return _MARKS[breakdown.signs[cell]]


def _written(breakdown: Breakdown, cell: tuple[int, ...]) -> str:
    is_empty = not breakdown.sizes[cell[1]]
    return "–" if is_empty else f"{breakdown.shares[cell]:.0%}{_mark(breakdown, cell)}"


def _hover(breakdown: Breakdown, cells: Iterable[tuple[int, ...]], language: Language) -> list[str]:
    titles = [chart_text(title, 60) for title in breakdown.themes.titles]
    names = [chart_text(name, 60) for name in group_names(breakdown, language)]
    low, high = breakdown.intervals
    return [
        f"{titles[cell[0]]}<br>{names[cell[1]]}: {_written(breakdown, cell)} "
        f"({breakdown.counts[cell]:,} / {breakdown.sizes[cell[1]]:,})"
        + (f"<br>95%: {low[cell]:.0%}–{high[cell]:.0%}" if breakdown.sizes[cell[1]] else "")
        for cell in cells
    ]


def _group_ticks(breakdown: Breakdown, language: Language, width: int, gap: str) -> list[str]:
    groups = zip(group_names(breakdown, language), breakdown.sizes, breakdown.small, strict=True)
    return [
        f"{chart_text(name, width)}{gap}({size:,}{_SMALL if small else ''})"
        for name, size, small in groups
    ]
