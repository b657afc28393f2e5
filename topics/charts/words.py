"""The commonest words as bars."""

import pandas as pd
import plotly.graph_objects as go

from topics.charts.style import ACCENT, bars_height, chart_text, figure
from topics.messages import Language, translate


def frequency_chart(table: pd.DataFrame, language: Language) -> go.Figure:
    """One bar for each row of `word_frequencies`, the first at the top, carrying its word's id."""
    places = list(range(len(table)))
    rows = table[["word", "count", "documents"]].to_numpy().tolist()
    hover = [
        f"{chart_text(word)}<br>{translate('words.hits', language, count=count, documents=spread)}"
        for word, count, spread in rows
    ]
    bars = go.Bar(
        x=table["count"].tolist(),
        y=places,
        orientation="h",
        marker_color=ACCENT,
        hovertext=hover,
        hoverinfo="text",
        customdata=[[word] for word in table.index.tolist()],
    )
    # Bars are placed by number, since two long words may be cut to the same name.
    names = [chart_text(word, 20) for word in table["word"]]
    return figure(
        bars,
        height=bars_height(len(table)),
        xaxis={"title": translate("words.column_count", language), "fixedrange": True},
        yaxis={"tickvals": places, "ticktext": names, "autorange": "reversed", "fixedrange": True},
    )
