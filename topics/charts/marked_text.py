"""A document as HTML, with stretches of it marked."""

from collections.abc import Iterable, Sequence
from html import escape

from topics.charts.style import colour
from topics.fit import TopicFit

MARK_STYLES = """
.topics-text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 1.9; }
.topics-text mark, .topics-chip { color: inherit; border-radius: 3px; padding: 0 1px;
  -webkit-print-color-adjust: exact; print-color-adjust: exact; }
.topics-text mark.numbered::after { content: attr(data-topic); font-size: 0.62em;
  vertical-align: super; line-height: 0; opacity: 0.8; }
.topics-chip { display: inline-block; padding: 0 0.5em; margin: 2px 4px 2px 0; font-size: 0.88em;
  overflow-wrap: anywhere; }
"""
LONGEST_SHOWN = 3000


def coloured_text(
    text: str, spans: Iterable[tuple[int, int, int]], fit: TopicFit, limit: int = LONGEST_SHOWN
) -> str:
    """The text with each (start, end, topic) in its topic's colour, numbered where that changes."""
    pieces, position, previous = [], 0, None
    for start, end, topic in spans:
        if end > limit:
            break
        start, number = max(start, position), fit.numbers[topic]
        numbered = "" if topic == previous else 'class="numbered" '
        pieces.append(
            f"{escape(text[position:start])}"
            f'<mark {numbered}data-topic="{number}" style="{_tint(number)}" '
            f'title="{escape(fit.titles[topic])}">{escape(text[start:end])}</mark>'
        )
        position, previous = max(end, position), topic
    rest = escape(text[position:limit]) + ("…" if len(text) > limit else "")
    return f'<div class="topics-text">{"".join(pieces)}{rest}</div>'


def topic_chips(fit: TopicFit, topics: Iterable[int], row: Sequence[float] | None = None) -> str:
    """The topics' titles on their colours, each with its value in `row` if that is given."""
    return "".join(
        f'<span class="topics-chip" style="{_tint(fit.numbers[topic])}">{escape(fit.titles[topic])}'
        f"{'' if row is None else f' <b>{row[topic]:.0%}</b>'}</span>"
        for topic in topics
    )


def _tint(number: int) -> str:
    return f"background:{colour(number, 0.24)};border-bottom:2px solid {colour(number)}"
