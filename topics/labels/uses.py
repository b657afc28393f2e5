"""The places where a corpus uses a phrase."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from topics.labels import ngrams
from topics.labels.grammar import Grammar, Kind
from topics.labels.nouns import Compounds, noun_phrases
from topics.labels.statements import (
    full_ends,
    is_absent,
    is_statement,
    is_taken_back,
    statement_cores,
)
from topics.progress import SILENT, Progress


def whole_uses(grammar: Grammar, low: int, high: int) -> pd.DataFrame:
    """The complete noun phrases and statements among the tokens `low:high`.

    Each has its `first` token and two lengths: the `core` that tells it from other phrases, and
    what is `shown` as a label. That is 0 for a use that would not read well (景色も良くて).
    """
    compounds = Compounds(grammar, low, high)
    noun_starts, noun_ends = noun_phrases(compounds)
    starts, markers, ends = statement_cores(compounds, noun_starts, noun_ends)
    reads_alone = ~grammar.at(markers, Kind.FOCUS) | is_absent(grammar, markers)
    shown_ends = full_ends(grammar, ends) * reads_alone
    present = ~is_absent(grammar, noun_ends)
    noun_starts, noun_ends = noun_starts[present], noun_ends[present]

    first = np.append(noun_starts, starts)
    core = np.append(noun_ends, ends) - first
    shown = np.append(noun_ends, shown_ends) - first
    shown[(shown < 0) | (shown > ngrams.MAX_WORDS)] = 0
    short = core <= ngrams.MAX_WORDS
    columns = {"first": first.astype("i4"), "core": core.astype("i1"), "shown": shown.astype("i1")}
    return pd.DataFrame({name: column[short] for name, column in columns.items()})


def all_uses(
    grammar: Grammar, first: np.ndarray, core: np.ndarray, progress: Progress = SILENT
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """`ngrams.find` for phrases: in any inflection, but not where a statement is taken back."""
    statement = is_statement(grammar, first, first + core)
    for phrases, starts in ngrams.find(grammar.tokens, grammar.keys, first, core, progress):
        dropped = statement[phrases]
        dropped[dropped] = is_taken_back(grammar, starts[dropped] + core[phrases[dropped]])
        yield phrases[~dropped], starts[~dropped]
