"""Texts to `Tokens`, analysing each distinct sentence once."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from itertools import count

import numpy as np
import pandas as pd

from topics.errors import TopicsError
from topics.progress import SILENT, Progress
from topics.text.analyzers import ANALYZERS, available_tokenizers
from topics.text.scanning import Scan
from topics.text.sentences import split_sentences
from topics.text.tagging import COLUMNS, describe
from topics.text.tokens import Tokens
from topics.text.workers import scan_all

_STEP = 500
"""How many texts, types or sentences are handled between two reports."""


def tokenize(
    texts: Sequence[str], tokenizer: str = "janome", *, progress: Progress = SILENT
) -> Tokens:
    """Every token of every text. Safe to call from many threads at once."""
    if tokenizer not in ANALYZERS:
        raise TopicsError("corpus.unknown_tokenizer", name=tokenizer, known=", ".join(ANALYZERS))
    if tokenizer not in available_tokenizers():
        raise TopicsError("corpus.tokenizer_missing", name=tokenizer)
    distinct, sentence_ids, text_bounds = _find_sentences(texts, progress.part(0, 0.03))
    found = _scan(distinct, tokenizer, progress.part(0.03, 0.95))
    types, key_types = _describe(found.keys, progress.part(0.95, 0.98))

    lengths = np.fromiter(map(len, distinct), np.int64, len(distinct))[sentence_ids]
    places = _bounds(lengths)
    shifts = places[:-1] - np.repeat(places[text_bounds[:-1]], np.diff(text_bounds))
    sizes = found.sizes[sentence_ids]
    bounds = _bounds(sizes)
    sources = _bounds(found.sizes)[sentence_ids]
    type_ids, starts, ends = (np.empty(bounds[-1], np.int32) for _ in range(3))
    # Copying a block of sentences at a time keeps the index arrays small.
    for first in range(0, len(sizes), _STEP):
        progress.report(0.98 + 0.02 * first / len(sizes))
        block = slice(first, min(first + _STEP, len(sizes)))
        low, high = bounds[block.start], bounds[block.stop]
        source = np.arange(low, high) + np.repeat(sources[block] - bounds[block], sizes[block])
        shift = np.repeat(shifts[block], sizes[block])
        type_ids[low:high] = key_types[found.key_ids[source]]
        starts[low:high] = found.starts[source] + shift
        ends[low:high] = found.ends[source] + shift
    progress.report(1.0)
    sentence_bounds = _bounds(sizes[sizes > 0])
    return Tokens(tokenizer, types, type_ids, starts, ends, sentence_bounds, bounds[text_bounds])


def _find_sentences(
    texts: Sequence[str], progress: Progress
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct sentences, which one each sentence is, and the texts' bounds among those."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids: list[int] = []
    bounds = [0]
    for index, text in enumerate(texts):
        if index % _STEP == 0:
            progress.report(index / len(texts))
        ids += map(numbers.__getitem__, split_sentences(text))
        bounds.append(len(ids))
    return list(numbers), np.array(ids, dtype=np.intp), np.array(bounds)


def _scan(sentences: list[str], tokenizer: str, progress: Progress) -> Scan:
    numbers: dict[str, int] = defaultdict(count().__next__)
    batches: list[tuple[np.ndarray, ...]] = [(np.empty(0, np.int16),) * 4]
    done = 0
    with closing(scan_all(sentences, tokenizer)) as scans:
        for batch in scans:
            if batch is not None:
                ids = np.fromiter(map(numbers.__getitem__, batch.keys), np.int32, len(batch.keys))
                batches.append((ids[batch.key_ids], batch.starts, batch.ends, batch.sizes))
                done += len(batch.sizes)
            progress.report(done / len(sentences))
    return Scan(list(numbers), *map(np.concatenate, zip(*batches, strict=True)))


def _describe(keys: list[str], progress: Progress) -> tuple[pd.DataFrame, np.ndarray]:
    """The table of types, and each key's row of it."""
    rows: list[tuple[str, ...]] = []
    for first in range(0, len(keys), _STEP):
        progress.report(first / len(keys))
        rows += map(describe, keys[first : first + _STEP])
    # Sorted, so that the result does not depend on how the sentences were batched.
    numbers = {row: number for number, row in enumerate(sorted(set(rows)))}
    types = pd.DataFrame(list(numbers), columns=COLUMNS, dtype="str")
    return types, np.fromiter(map(numbers.__getitem__, rows), np.int32, len(rows))


def _bounds(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])
