"""Phrases that name topics."""

from topics.labels.context import label_hits
from topics.labels.table import Method, Ranking, label

__all__ = ["Method", "Ranking", "label", "label_hits"]
