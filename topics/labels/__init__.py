"""Phrases that name topics."""

from topics.labels.candidates import Candidates
from topics.labels.table import label

__all__ = ["Candidates", "label"]
