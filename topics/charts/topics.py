"""The map of a fit's topics, and one topic's words."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from topics.analysis.overview import topic_map
from topics.charts.style import NEUTRAL, bars_height, chart_text, colour, figure
from topics.fit import TopicFit
from topics.messages import Language, translate


def map_figure(fit: TopicFit, chosen: int | None = None, height: int = 400) -> go.Figure:
    """A circle for each topic, by size; topics with like words lie near."""
    x, y = topic_map(fit).T
    diameters = np.maximum(np.sqrt(fit.sizes / fit.sizes.max()) * 150 / fit.n_topics**0.5, 18)
    diameters = np.minimum(diameters, 70)
    circles = go.Scatter(
        x=x,
        y=y,
        mode="markers+text",
        text=list(map(str, fit.numbers)),
        hovertext=[
            f"{chart_text(title)} ({size:.0%})"
            for title, size in zip(fit.titles, fit.sizes, strict=True)
        ],
        hoverinfo="text",
        marker={
            "size": diameters,
            "opacity": 1,
            "color": [colour(number, 0.45) for number in fit.numbers],
            "line": {
                "color": [colour(number) for number in fit.numbers],
                "width": [4 if topic == chosen else 1 for topic in range(fit.n_topics)],
            },
        },
        unselected={"marker": {"opacity": 1}},
        cliponaxis=False,
    )
    hidden = {"visible": False, "fixedrange": True}
    margin = {"l": 24, "r": 24, "t": 24, "b": 24}
    return figure(circles, height=height, xaxis=hidden, yaxis=hidden, margin=margin)


def words_figure(words: pd.DataFrame, number: int, language: Language) -> go.Figure:
    """One topic's rows of `top_words`, beside their share of the corpus."""
    places = np.arange(len(words))
    shared = {"y": places, "orientation": "h"}
    shared |= {"hovertemplate": "%{x:.2%}", "unselected": {"marker": {"opacity": 1}}}
    return figure(
        go.Bar(
            x=words["probability"],
            name=translate("topics.in_topic", language),
            marker_color=colour(number, 0.8),
            **shared,
        ),
        go.Bar(
            x=words["overall"],
            name=translate("topics.in_corpus", language),
            marker_color=NEUTRAL,
            width=0.25,
            **shared,
        ),
        height=bars_height(len(words)),
        barmode="overlay",
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        xaxis={"tickformat": ".1~%", "fixedrange": True},
        yaxis={
            "autorange": "reversed",
            "fixedrange": True,
            "tickvals": places,
            "ticktext": [chart_text(word, 22) for word in words["word"]],
            "tickfont": {"size": 14},
            "showgrid": False,
            "zeroline": False,
        },
    )
