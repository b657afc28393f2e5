"""A batch of sentences to tokens. This is all that a worker process runs.

Only Japanese letters are left to the analyzer, which sees a stand-in for whatever lies between
them. Other words, numbers, addresses and symbols are found by one pattern, so they come out the
same with either analyzer, and English text needs none.
"""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from topics.text.analyzers import ANALYZERS
from topics.text.folding import fold_width

JAPANESE = "々ぁ-ゖゝゞァ-ヺー-ヾ㐀-䶿一-鿿\uf900-\ufaff\U00020000-\U0003ffff"
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏΑ-ωЀ-ӿḀ-ỿ가-힣"
ADDRESS = (
    r"(?:(?i:h?ttps?|ftp)://|www\.)[!#-'*-;=?-~]*[A-Za-z0-9/=]"
    r"|[A-Za-z0-9][-+.A-Za-z0-9_]{0,63}+@[-A-Za-z0-9]+(?:\.[-A-Za-z0-9]+)+"
    r"|(?:[-A-Za-z0-9]{1,63}+\.){1,4}(?:com|org|jp)\b(?:/[!#-'*-;=?-~]*)?"
)
WORD = (
    r"(?:[A-Za-z]\.){2,}|[CF](?:\+\+|#)"
    rf"|(?:[{_LETTER}]|\d[DGK](?![{_LETTER}]))[{_LETTER}\d]*(?:[-'&][{_LETTER}\d]+)*"
)
NUMBER = r"\d+(?:[.,:/]\d+)*(?:[A-Za-z]{1,3}(?![A-Za-z]))?"
_OTHER_TOKEN = re.compile(rf"(?=[^{JAPANESE}\s])({ADDRESS}|{WORD}|{NUMBER}|\.+|.)")
_GAP = re.compile(f"([^{JAPANESE}]+)")
_STAND_INS = "x1「」。，"

AMONG_JAPANESE = "\t"
"""Ends the key of a token that the pattern found in a sentence with Japanese in it."""


class Scan(NamedTuple):
    keys: list[str]
    """The distinct tokens: an analyzer's line, or the text that the pattern found."""
    key_ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    """Per token, its place in its sentence."""
    sizes: np.ndarray
    """Per sentence, its number of tokens."""


def scan(sentences: list[str], tokenizer: str) -> Scan:
    text, origins = fold_width("\n".join(sentences))
    sentence_starts = np.cumsum([0, *(len(sentence) + 1 for sentence in sentences)])
    sentence_at = np.repeat(np.arange(len(sentences)), np.diff(sentence_starts))[origins]

    keys, key_ids, starts, ends = _japanese_tokens(text, tokenizer)
    has_japanese = np.bincount(sentence_at[starts], minlength=len(sentences)) > 0
    parts = _OTHER_TOKEN.split(text)
    edges = np.cumsum(_lengths(parts))
    other_starts, other_ends = edges[:-1:2], edges[1::2]
    others, other_ids = _distinct(parts[1::2])
    other_ids = len(keys) + 2 * other_ids + has_japanese[sentence_at[other_starts]]
    keys += [other + ending for other in others for ending in ("", AMONG_JAPANESE)]

    starts, ends = np.concatenate([starts, other_starts]), np.concatenate([ends, other_ends])
    order = np.argsort(starts, kind="stable")
    starts, ends = starts[order], ends[order]
    used, key_ids = _renumber(np.concatenate([key_ids, other_ids])[order], len(keys))
    sentence = sentence_at[starts]
    shift = sentence_starts[sentence]
    return Scan(
        [keys[key] for key in used.tolist()],
        key_ids,
        (origins[starts] - shift).astype(np.int16),
        (np.maximum(origins[ends], origins[ends - 1] + 1) - shift).astype(np.int16),
        np.bincount(sentence, minlength=len(sentences)),
    )


def _japanese_tokens(
    text: str, tokenizer: str
) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    parts = _GAP.split(text)
    places = np.flatnonzero(np.repeat(np.arange(len(parts)) % 2 == 0, _lengths(parts)))
    if not len(places):
        return [], places, places, places
    parts[1::2] = map(_stand_in, parts[1::2])
    with ANALYZERS[tokenizer].borrow() as analyze:
        keys, key_ids = _distinct(analyze("".join(parts).split()))
    # Without the stand-ins, the tokens cover the Japanese letters exactly, in order.
    lengths = _lengths([key[: key.index("\t")].strip(_STAND_INS) for key in keys])
    key_ids = key_ids[lengths[key_ids] > 0]
    edges = np.cumsum(lengths[key_ids])
    return keys, key_ids, places[edges - lengths[key_ids]], places[edges - 1] + 1


@lru_cache(maxsize=8192)
def _stand_in(gap: str) -> str:
    """What the analyzer needs to know of a gap: how it starts and how it ends."""

    def outline(line: str) -> str:
        line = line.strip()
        return "".join(dict.fromkeys(map(_character_stand_in, line[:1] + line[-1:])))

    if "\n" in gap:
        return outline(gap.partition("\n")[0]) + "\n" + outline(gap.rpartition("\n")[2])
    return outline(gap) or "，"


def _character_stand_in(character: str) -> str:
    if character in "。.!?":
        return "。"
    if character.isalpha():
        return "x"
    kinds = {"Nd": "1", "Ps": "「", "Pi": "「", "Pe": "」", "Pf": "」"}
    return "」" if character == "%" else kinds.get(unicodedata.category(character), "，")


def _lengths(strings: list[str]) -> np.ndarray:
    return np.fromiter(map(len, strings), np.intp, len(strings))


def _distinct(strings: list[str]) -> tuple[list[str], np.ndarray]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, strings), np.intp, len(strings))
    return list(numbers), ids


def _renumber(ids: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The ids in use, and each id's position among them."""
    used = np.bincount(ids, minlength=size) > 0
    return np.flatnonzero(used), (np.cumsum(used, dtype=np.int32) - 1)[ids]
