"""One spelling for characters that differ only in width, case or composition."""

import re
import unicodedata
from functools import lru_cache

import numpy as np

_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef"
_MARKS = "\u0300-\u036f\u3099\u309a\uff9e\uff9f"
_PLAIN = "\n -~、。「」ぁ-ゖァ-ー一-鿿"
_CLUSTER = re.compile(f"[^{_PLAIN}][{_MARKS}{_INVISIBLE}]*|.[{_MARKS}{_INVISIBLE}]+")
_UNSEEN = re.compile(f"[{_INVISIBLE}]")
_MARK = re.compile(f"[{_MARKS}]")
_SAME_AS = {"’": "'", "‐": "-", "‑": "-", "−": "-", "〆": "締"}


def fold(text: str) -> str:
    """The text as words are spelled in a vocabulary."""
    return _CLUSTER.sub(lambda match: _fold_cluster(match[0]), text).lower()


def fold_width(text: str) -> tuple[str, np.ndarray]:
    """The text with case kept, and where each of its characters, then its end, was in `text`."""
    sizes = np.ones(len(text) + 1, dtype=np.intp)

    def replace(match: re.Match[str]) -> str:
        folded = _fold_cluster(cluster := match[0])
        if len(cluster) != 1 or len(folded) != 1:
            sizes[match.start() : match.end()] = 0
            sizes[match.start()] = len(folded)
        return folded

    folded = _CLUSTER.sub(replace, text)
    return folded, np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)


@lru_cache(maxsize=8192)
def _fold_cluster(cluster: str) -> str:
    """NFKC for a character and its marks, except where that would make words of symbols."""
    visible = _UNSEEN.sub("", cluster)
    if not visible:
        return ""
    first = visible[0]
    category = unicodedata.category(first)
    if category == "Cc":
        return " "
    if category == "Cs":
        return "\ufffd"
    # PDF files often hold the radical ⽇ in place of the kanji 日.
    is_variant = "\uff00" <= first <= "\uffef" or "\u2e80" <= first <= "\u2fdf"
    if is_variant or category[0] in "LZ" or category == "Nd":
        first = unicodedata.normalize("NFKC", _SAME_AS.get(first, first) + visible[1:])
    # A mark that composes with nothing would be a token without a character of its own.
    return _MARK.sub("", _SAME_AS.get(first, first))
