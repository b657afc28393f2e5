"""From each document's one topic to its set of topics, as a Sankey diagram."""

from collections import Counter
from collections.abc import Sequence

import plotly.graph_objects as go

from topics.analysis.combinations import OTHER, OTHER_ALONE, OTHER_SETS, Stream
from topics.charts.compare import set_name
from topics.charts.style import FONT, colour, figure
from topics.fit import TopicFit
from topics.messages import Language, translate

_LEFTOVERS = {OTHER_ALONE: "compare.other_topics", OTHER_SETS: "compare.other_sets"}


def leftover_name(topics: tuple[int, ...], language: Language) -> str | None:
    """What one end of a stream is called, if it stands for all the smaller ones."""
    return translate(_LEFTOVERS[topics], language) if topics in _LEFTOVERS else None


def flow_chart(
    streams: Sequence[Stream], single: TopicFit, multi: TopicFit, language: Language
) -> go.Figure:
    """Streams that end in several topics are strong, and those that stay with one are faint."""
    left: Counter[tuple[int, ...]] = Counter()
    right: Counter[tuple[int, ...]] = Counter()
    for stream in streams:
        left[stream.source,] += len(stream.rows)
        right[stream.target] += len(stream.rows)
    nodes = [(single, (topics, size)) for topics, size in left.items()]
    nodes += [(multi, (topics, size)) for topics, size in right.items()]
    labels = [
        f"{leftover_name(topics, language) or set_name(fit, topics)} ({size:,})"
        for fit, (topics, size) in nodes
    ]
    links = {
        "source": [list(left).index((stream.source,)) for stream in streams],
        "target": [len(left) + list(right).index(stream.target) for stream in streams],
        "value": [len(stream.rows) for stream in streams],
        "color": [
            _tone(single, (stream.source,), 0.5 if len(stream.target) > 1 else 0.16)
            for stream in streams
        ],
        "hovertemplate": "%{source.label} → %{target.label}<extra>%{value:,d}</extra>",
    }
    diagram = go.Sankey(
        arrangement="fixed",
        node={
            "label": labels,
            "color": [_tone(fit, topics, 1) for fit, (topics, _) in nodes],
            "pad": 16,
            "thickness": 14,
            "line_width": 0,
            "hovertemplate": "%{label}<extra></extra>",
        },
        link=links,
        textfont={"family": FONT, "size": 13, "shadow": "none"},
    )
    return figure(diagram, height=140 + 26 * max(len(left), len(right)), margin_b=20)


def _tone(fit: TopicFit, topics: tuple[int, ...], opacity: float) -> str:
    if len(topics) > 1 or topics == (OTHER,):
        return f"rgba(140,145,150,{opacity})"
    return colour(fit.numbers[topics[0]], opacity)
