"""Joining the compounds that a user lists, and nouns with their suffixes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from topics.corpus.kinds import tagged
from topics.corpus.terms import LONGEST, Terms, column, continues_sentence, having
from topics.text import Tokens
from topics.value import remembered

# These attach to almost any noun without making a new thing of it.
_LOOSE_SUFFIXES = (
    "等 達 様 氏 君 殿 中 後 前 時 内 外 上 下 間 毎 的 用 別 側 目 共 方 系 風 頃 付 込 向 面 分"
)
_MOST_SUFFIXES = 2


def find_phrases(
    tokens: Tokens, phrases: Sequence[str]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each run of tokens that spells a phrase: its first token, its last, and the phrase's index.

    Spaces are ignored, and the last token may be inflected.
    """
    numbers = {phrase.replace(" ", ""): index for index, phrase in enumerate(phrases)}
    beginnings = {phrase[:size] for phrase in numbers for size in range(1, len(phrase))}
    surfaces, bases = column(tokens, "surface"), column(tokens, "base")
    continues = continues_sentence(tokens)
    openings = beginnings.union(numbers)
    opens = [
        one in openings or other in numbers for one, other in zip(surfaces, bases, strict=True)
    ]
    first = np.flatnonzero(np.array(opens, dtype=bool)[tokens.type_ids])
    spelled, states = [""], np.zeros(len(first), np.int64)
    found = [(first[:0],) * 3]
    # All the runs grow a token at a time, and each distinct step is looked up once.
    for offset in range(LONGEST):
        if not len(first):
            break
        states, steps = pd.factorize(states << 32 | tokens.type_ids[first + offset])
        pairs = [(spelled[step >> 32], step & 0xFFFFFFFF) for step in steps.tolist()]
        spelled = [before + surfaces[type_id] for before, type_id in pairs]
        inflected = [numbers.get(before + bases[type_id], -1) for before, type_id in pairs]
        phrase = np.array(list(map(numbers.get, spelled, inflected)))[states]
        found.append((first[phrase >= 0], first[phrase >= 0] + offset, phrase[phrase >= 0]))
        grows = np.array([text in beginnings for text in spelled])[states]
        grows &= continues[first + offset + 1]
        first, states = first[grows], states[grows]
    first, last, phrase = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-last, first))
    return first[order], last[order], phrase[order]


def join_phrases(terms: Terms, phrases: Sequence[str]) -> None:
    """Join each phrase that is split over tokens: the leftmost, then the longest, wins."""
    first, last, phrase = find_phrases(terms.tokens, phrases)
    chosen, reached = [], -1
    split = np.flatnonzero(last > first)
    for index, start, end in np.column_stack([split, first[split], last[split]]).tolist():
        if start > reached:
            chosen.append(index)
            reached = end
    terms.join(first[chosen], last[chosen], phrase[chosen], lambda _, n: phrases[n], "noun")


def join_suffixes(terms: Terms) -> None:
    """駐車 + 場, 高齢 + 化 + 率: a noun with the one-kanji suffixes that follow it."""
    suffixes = terms.find(_word_forming_suffixes(terms.tokens))
    suffixes = suffixes[terms.touches_previous(suffixes)]
    for _ in range(_MOST_SUFFIXES):
        heads = terms.start_of(suffixes - 1)
        ready = terms.is_kind(heads, "noun", "name", "adjective")
        ready &= ~tagged(terms.tokens, "形容詞")[terms.tokens.type_ids[heads]]
        ready &= ~terms.light[terms.ids[heads]] | terms.is_kind(heads, "adjective")
        ready[1:] &= heads[1:] != suffixes[:-1]
        _append(terms, heads[ready], suffixes[ready], "noun")
        suffixes = suffixes[~ready]


def join_months(terms: Terms) -> None:
    """The 月 of 4月 is part of a number, though the dictionary takes it for the moon."""
    months = terms.find(having(terms.tokens, "surface", "月"))
    months = months[terms.touches_previous(months) & terms.is_kind(months - 1, "number")]
    _append(terms, months - 1, months, "number")


def _append(terms: Terms, heads: np.ndarray, suffixes: np.ndarray, kind: str) -> None:
    names = terms.names
    terms.join(heads, suffixes, terms.ids[suffixes], lambda a, b: names[a] + names[b], kind)


@remembered
def _word_forming_suffixes(tokens: Tokens) -> np.ndarray:
    one_kanji = tokens.types["surface"].str.fullmatch("[一-鿿]").to_numpy()
    suffix = tagged(tokens, "名詞,接尾,一般", "名詞,接尾,サ変接続")
    return suffix & one_kanji & ~having(tokens, "surface", _LOOSE_SUFFIXES)
