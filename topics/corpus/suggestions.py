"""Compounds worth joining, and spellings worth merging."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from topics.corpus.corpus import Corpus
from topics.corpus.lookup import column, continues_sentence, linked_runs, runs, tagged
from topics.corpus.reasons import Reason
from topics.text import Tokens
from topics.value import remembered

_MOST_SUGGESTIONS = 200
_MOST_TOKENS = 5
_FEWEST_USES = 2
_NOUNS = ("名詞,一般", "名詞,固有名詞", "名詞,サ変", "名詞,形容動詞")
_SUFFIXES = ("名詞,接尾,一般", "名詞,接尾,サ変")
_NOT_PARTS = (Reason.STOP_WORD, Reason.STANDARD_STOP_WORD)
_KANJI = re.compile("[々一-鿿]")
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_HIRAGANA = "".join(map(chr, _KATAKANA))


@dataclass(frozen=True)
class Suggestion:
    word: str
    """The word to count."""
    parts: tuple[str, ...]
    """What it is counted as now: a compound's pieces, or the other spellings."""
    count: int


@remembered
def suggest_compounds(corpus: Corpus) -> list[Suggestion]:
    """Runs of nouns that are frequent, and whose pieces are seldom used without each other."""
    source, tokens = corpus.text, corpus.text.tokens
    first, last = _noun_runs(corpus)
    sizes = last - first + 1
    inside = runs(first, last + 1)
    types, edges = tokens.type_ids[inside], np.cumsum(sizes) - sizes
    # A run's identity is a hash of its spellings, each weighted by its position.
    spellings = pd.util.hash_array(np.array(column(tokens, "surface"), dtype=object))[types]
    positions = (2 * (inside - np.repeat(first, sizes)) + 1).astype(np.uint64)
    uses = np.bincount(tokens.type_ids)
    table = pd.DataFrame(
        {
            "key": np.add.reduceat(spellings * positions, edges),
            "usual": np.exp(np.add.reduceat(np.log(uses[types]), edges) / sizes),
            "first": first,
            "last": last,
        }
    )
    found = table.groupby("key").first().assign(count=table["key"].value_counts())
    found = found[found["count"] >= _FEWEST_USES]
    best = found.assign(score=found["count"] ** 2 / found["usual"])
    best = best.nlargest(_MOST_SUGGESTIONS, "score")[["first", "last", "count"]]
    suggestions = []
    for start, end, count in best.to_numpy().tolist():
        terms = [place for place in range(start, end + 1) if source.word_ids[place] != -1]
        parts = [
            _spelled(tokens, place, place + int(source.word_lengths[place])) for place in terms
        ]
        suggestions.append(Suggestion(_spelled(tokens, start, end + 1), tuple(parts), count))
    return suggestions


@remembered
def suggest_merges(corpus: Corpus) -> list[Suggestion]:
    """Words that are read alike and differ only in kana for kanji, or in a ー or a hyphen."""
    source = corpus.text
    totals = np.asarray(corpus.counts.sum(axis=0)).ravel().tolist()
    rare = source.left_out[source.left_out["reason"] == Reason.RARE]
    words = [
        *zip(corpus.vocabulary, source.word_kinds.tolist(), totals, strict=True),
        *zip(*(rare[name].tolist() for name in ("word", "kind", "count")), strict=True),
    ]
    sounds = _sounds(source.tokens)
    alike = defaultdict(list)
    for word, kind, count in sorted(words, key=lambda entry: -entry[2]):
        if sound := sounds.get(word):
            alike[sound, kind].append((word, count))

    suggestions = []
    for (word, count), *others in (group for group in alike.values() if len(group) > 1):
        merged, uses = [word], 0
        for other, other_count in others:
            # 帰る and 買える are different words, though かえる could be either.
            if other not in merged and all(_may_be_one(other, each) for each in merged):
                merged.append(other)
                uses += other_count
        if uses:
            suggestions.append((uses, Suggestion(word, tuple(merged[1:]), count + uses)))
    suggestions.sort(key=lambda pair: -pair[0])
    return [suggestion for _, suggestion in suggestions[:_MOST_SUGGESTIONS]]


def _noun_runs(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """The first and last token of each whole run of nouns that counts as more than one word."""
    source, tokens = corpus.text, corpus.text.tokens
    english = tagged(tokens, "英語,内容語")
    places = np.flatnonzero((tagged(tokens, *_NOUNS, *_SUFFIXES) | english)[tokens.type_ids])
    unwanted = np.append(source.left_out["reason"].isin(_NOT_PARTS), False)
    places = places[~unwanted[np.maximum(~source.word_ids[places], -1)]]
    in_english = english[tokens.type_ids[places]] & english[tokens.type_ids[places - 1]]
    linked = in_english | (tokens.starts[places] == tokens.ends[places - 1])
    linked &= (np.diff(places, prepend=-2) == 1) & continues_sentence(tokens)[places]
    first, last = linked_runs(places, linked)
    ends_term = np.append(source.word_ids != -1, True)[last + 1]
    split = (first + source.word_lengths[first] <= last) & (source.word_ids[first] != -1)
    wanted = ends_term & split & (last - first < _MOST_TOKENS)
    return first[wanted], last[wanted]


def _spelled(tokens: Tokens, start: int, stop: int) -> str:
    surfaces = column(tokens, "surface")
    return "".join(
        " " * (place > start and bool(tokens.starts[place] > tokens.ends[place - 1]))
        + surfaces[tokens.type_ids[place]]
        for place in range(start, stop)
    )


@remembered
def _sounds(tokens: Tokens) -> dict[str, str]:
    """How each base form is read, without the marks that spellings often differ by."""
    sounds = {}
    columns = (column(tokens, name) for name in ("surface", "base", "reading"))
    for surface, base, reading in zip(*columns, strict=True):
        if reading == "*":
            reading = base
        elif surface != base:
            # Only the trailing kana inflect, and those are read as written.
            stem = len(surface.rstrip(_HIRAGANA))
            reading = reading[: len(reading) - len(surface) + stem] + base[stem:]
        if len(sound := reading.translate(_KATAKANA).rstrip("ー").replace("-", "")) > 1:
            sounds[base] = sound
    return sounds


def _may_be_one(word: str, other: str) -> bool:
    if word.endswith("ー") or other.endswith("ー"):
        return word.rstrip("ー") == other.rstrip("ー")
    kanji, others = set(_KANJI.findall(word)), set(_KANJI.findall(other))
    return kanji <= others or others <= kanji
