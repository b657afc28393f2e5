"""From a label back to the places in the text that its `documents` count."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from topics.corpus.corpus import Corpus, Source
from topics.labels import ngrams
from topics.labels.candidates import locate
from topics.labels.grammar import grammar_of
from topics.labels.statements import full_ends, is_statement
from topics.labels.table import Method
from topics.labels.uses import all_uses, whole_uses
from topics.value import remembered

_SPELLINGS_TRIED = 50

Runs = tuple[np.ndarray, np.ndarray]


@remembered
def label_spans(
    corpus: Corpus, label: str, method: Method = "default"
) -> list[tuple[int, int, int]]:
    """Each use of one of a method's labels as (document, start, end) in the original text."""
    source = corpus.text
    spelt = list(islice(_spellings(source, label), _SPELLINGS_TRIED))
    first, lengths = (
        _as_phrase(source, spelt) if method == "default" else _as_ngram(source, spelt)
    ) or _as_word(corpus, label)
    order = np.argsort(first)
    return locate(source.tokens, first[order], lengths[order])


def _spellings(source: Source, label: str) -> Iterator[tuple[int, int]]:
    """The runs of whole tokens that spell the label, as (first, length)."""
    tokens, words = source.tokens, label.split()
    pattern = re.compile(r"\s+".join(map(re.escape, words)))
    for document, text in enumerate(source.documents.texts if words else ()):
        if words[0] not in text:
            continue
        low, high = tokens.document_bounds[document : document + 2]
        starts, ends = tokens.starts[low:high], tokens.ends[low:high]
        for match in pattern.finditer(text):
            first, last = starts.searchsorted(match.start()), ends.searchsorted(match.end())
            if first <= last < len(ends) and (starts[first], ends[last]) == match.span():
                yield low + first, last - first + 1


def _as_phrase(source: Source, spelt: list[tuple[int, int]]) -> Runs | None:
    grammar, bounds = grammar_of(source.tokens), source.tokens.sentence_bounds
    for first, length in spelt:
        after = bounds.searchsorted(first, side="right")
        uses = whole_uses(grammar, bounds[after - 1], bounds[after])
        cores = uses["core"][(uses["first"] == first) & (uses["shown"] == length)].to_numpy(int)
        if len(cores):
            found = all_uses(grammar, np.array([first]), cores)
            starts = np.concatenate([starts for _, starts in found])
            ends = starts + cores
            full = full_ends(grammar, ends) * is_statement(grammar, starts, ends)
            return starts, np.maximum(ends, full) - starts
    return None


def _as_ngram(source: Source, spelt: list[tuple[int, int]]) -> Runs | None:
    if not spelt:
        return None
    first, length = np.array(spelt[:1]).T
    found = ngrams.find(source.tokens, ngrams.surface_keys(source.tokens), first, length)
    starts = np.concatenate([starts for _, starts in found])
    return starts, np.repeat(length, len(starts))


def _as_word(corpus: Corpus, label: str) -> Runs:
    source = corpus.text
    starts = np.flatnonzero(source.word_ids == corpus.word_index.get(label, len(corpus.vocabulary)))
    return starts, source.word_lengths[starts]
