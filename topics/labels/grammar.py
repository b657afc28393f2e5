"""The classes of tokens from which noun phrases and short statements are built."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np
import pandas as pd

from topics.labels import ngrams
from topics.text.tokens import Tokens
from topics.value import Value, remembered


def _words(*bases: str) -> str:
    return rf".*/({'|'.join(bases)})/"


class Kind(Enum):
    """A class of tokens, as a pattern for the start of `part of speech,form/base/surface`."""

    # Noun phrases
    NOUN = "名詞,(一般|固有名詞|サ変接続|形容動詞語幹|ナイ形容詞語幹)|英語,内容語"
    TIME = "名詞,(接尾,)?副詞可能"
    NUMBER = "名詞,数"
    COUNTER = "名詞,接尾,助数詞"
    PREFIX = "接頭詞,(名詞|数)接続|" + _words("no", "not")
    SUFFIX = "名詞,接尾"
    NO_NOUN = "名詞,接尾,助動詞語幹|" + _words("等", "ら", "そう") + "|英語.*/.{3,}(ly|[^e]ed)$"
    LATIN = r".*/[0-9a-z]+$"
    KATAKANA = r".*/[ァ-ヶー]+$"
    HYPHEN = r".*/[-.&'’]$"
    DOT = r".*/・$"
    LINK = "助詞,(連体化|並立助詞.*/[とや]$)|.*/(な|・|による|における|に関する|of|and)$"
    ENGLISH = "英語"
    BEFORE_VERB = _words(
        "i", "you", "he", "she", "we", "they", "it", "who", "will", "would", "can", "could", "may"
    )
    AFTER_VERB = _words("the", "a", "an", "its", "his", "her", "their", "it", "them")

    # Statements
    SUBJECT = "助詞,(格助詞.*/が|係助詞.*/[はも])$"
    FOCUS = "助詞,係助詞"
    OBJECT = "助詞,格助詞.*/[をに]$"
    BE = ".*/(is|are|was|were)$"
    DEGREE = _words("too", "very", "never")
    QUALITY = "名詞,(接尾,)?形容動詞語幹"
    ADJECTIVE = "形容詞,自立"
    VERB = "動詞,自立"
    DO = "動詞" + _words("する", "できる", "出来る")
    EMPTY_VERB = "動詞" + _words("する", "ある", "いる", "なる", "有る", "居る")
    COPULA = "助詞,副詞化|助動詞" + _words("だ", "です") + "|" + _words("じゃ")
    AUXILIARY = "助動詞|(動詞|形容詞),(非自立|接尾)|助詞,接続助詞.*/[てで]$"
    NEGATION = _words("ない", "無い", "ぬ", "なし", "無し", "まい") + "|助動詞.*/ん$"
    ATTITUDE = _words(
        "たい",
        "ほしい",
        "欲しい",
        "にくい",
        "づらい",
        "難い",
        "辛い",
        "やすい",
        "易い",
        "すぎる",
        "過ぎる",
    )
    CONDITION = ".*,仮定形/|助詞,接続助詞.*/[ばと]$"
    BRIDGE = _words(
        *("は", "も", "と", "で", "に", "じゃ", "の", "ん", "わけ", "訳", "こと", "あまり"),
        *("言う", "言える", "いう", "いえる", "思う", "思える", "感じる", "限る"),
    )
    FINAL = ".*,基本形/"
    INFLECTED = "動詞|形容詞|助動詞|英語,内容語.*s$"


@dataclass(frozen=True, eq=False)
class Grammar(Value):
    """Questions about many token positions at once."""

    tokens: Tokens

    @classmethod
    def of(cls, tokens: Tokens) -> "Grammar":
        return _grammar(tokens)

    def at(self, positions: np.ndarray, *kinds: Kind) -> np.ndarray:
        """Whether the token at each position is of one of the kinds."""
        return self.types_of(*kinds)[self.tokens.type_ids.take(positions, mode="clip")]

    def follows(self, positions: np.ndarray, *kinds: Kind) -> np.ndarray:
        """Like `at`, for tokens that also continue the token before them."""
        return self.at(positions, *kinds) & self.joined.take(positions, mode="clip")

    def skip(self, positions: np.ndarray, *kinds: Kind) -> np.ndarray:
        """Each position, moved past the tokens of these kinds that follow from it."""
        positions = positions.copy()
        moving = np.arange(len(positions))
        while len(moving := moving[self.follows(positions[moving], *kinds)]):
            positions[moving] += 1
        return positions

    def last_between(self, starts: np.ndarray, ends: np.ndarray, *kinds: Kind) -> np.ndarray:
        """The last position of these kinds in each `start:end`, or -1 if there is none."""
        positions = ends - 1
        moving = np.arange(len(positions))
        while len(moving := moving[positions[moving] >= starts[moving]]):
            moving = moving[~self.at(positions[moving], *kinds)]
            positions[moving] -= 1
        return np.where(positions >= starts, positions, -1)

    def types_of(self, *kinds: Kind) -> np.ndarray:
        return np.logical_or.reduce([self._types[kind] for kind in kinds])

    @cached_property
    def keys(self) -> np.ndarray:
        """Keys under which 駐車場が少ない and 駐車場も少なく are the same run."""
        types = self.tokens.types
        names = types["base"].where(self._types[Kind.INFLECTED], types["surface"])
        return ngrams.keys_of(names.mask(self._types[Kind.SUBJECT], "が"))

    @cached_property
    def joined(self) -> np.ndarray:
        """Per token, and once more at the end: whether it continues the token before it.

        A space ends a phrase unless it stands between two words in the Latin alphabet.
        """
        tokens = self.tokens
        latin = self.types_of(Kind.LATIN, Kind.ENGLISH)[tokens.type_ids]
        joined = np.zeros(len(tokens) + 1, bool)
        joined[1:-1] = (tokens.starts[1:] == tokens.ends[:-1]) | (latin[1:] & latin[:-1])
        joined[tokens.sentence_bounds] = False
        return joined

    @cached_property
    def _types(self) -> dict[Kind, np.ndarray]:
        types = self.tokens.types
        texts = types["pos"] + "," + types["form"] + "/" + types["base"] + "/" + types["surface"]
        texts = pd.Series(texts, dtype="str")
        return {kind: texts.str.match(f"({kind.value})").to_numpy(dtype=bool) for kind in Kind}


@remembered
def _grammar(tokens: Tokens) -> Grammar:
    return Grammar(tokens)
