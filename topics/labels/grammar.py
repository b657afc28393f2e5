"""The classes of tokens from which noun phrases and short statements are built."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np
import pandas as pd

from topics.corpus.lookup import continues_sentence, keys_of
from topics.text.tokens import Tokens
from topics.value import Value, remembered


def _words(bases: str) -> str:
    return f".*/({bases.replace(' ', '|')})/"


class Kind(Enum):
    """A class of tokens, as a pattern for the start of `part of speech,form/base/surface`."""

    # Noun phrases
    NOUN = "名詞,(一般|固有名詞|サ変接続|形容動詞語幹|ナイ形容詞語幹)|英語,内容語"
    NAME = "名詞,固有名詞"
    TIME = "名詞,(接尾,)?副詞可能"
    NUMBER = "名詞,数"
    COUNTER = "名詞,接尾,助数詞"
    PREFIX = "接頭詞,(名詞|数)接続|" + _words("no not never without enough too very")
    SUFFIX = "名詞,接尾,(一般|人名|地域|サ変接続|形容動詞語幹|助数詞|副詞可能|特殊)"
    EMPTY_AFFIX = "(接頭詞|名詞,接尾)" + _words("お ご 本 同 当 各 さん ちゃん たち")
    OPEN_SUFFIX = "名詞,接尾" + _words("等 ら そう 的 内 上 用 向け 別 済み 同士")
    LINK = "助詞,(連体化|並立助詞.*/[とや]$)|.*/(な|・|による|における|に関する|of|and)$"
    DIRECTION = "助詞,格助詞.*/(へ|と|で|から)$"
    LATIN = "英語|.*/[0-9.]+$"
    KATAKANA = ".*/[ァ-ヶー]+$"
    HYPHEN = ".*/[-&]$"
    DOT = ".*/・$"
    COLON = ".*/:$"
    ADDRESS = "記号,アドレス"

    # English has no parts of speech here, so endings and neighbours give its verbs away.
    ENGLISH = "英語"
    PAST = "英語,内容語.*,past/"
    ADVERB = "英語,内容語.*/[a-z]{3,}[ceghklmnrstw]ly$"
    BEFORE_VERB = _words("i you he she we they it who have will would can could may should must")
    AFTER_VERB = _words("the a an its his her their it them")
    TO = _words("to")
    NOT = _words("not")
    FILLER = _words("a an the be so that really")
    BE = ".*/(is|are|was|were)$"

    # Statements
    SUBJECT = "助詞,(格助詞.*/が|係助詞.*/[はも])$"
    FOCUS = "助詞,係助詞"
    OBJECT = "助詞,格助詞.*/[をに]$"
    QUALITY = "名詞,(接尾,)?形容動詞語幹"
    ADJECTIVE = "形容詞,自立"
    EXIST = _words("ある 有る ます")
    VERB = "動詞,自立"
    DO = "動詞" + _words("する できる 出来る")
    EMPTY_VERB = "動詞" + _words("する ある 有る いる 居る なる")
    BECOME = "動詞" + _words("なる")
    COPULA = "助詞,副詞化|" + _words("だ です じゃ")
    AUXILIARY = "助動詞|(動詞|形容詞),(非自立|接尾)|助詞,接続助詞.*/[てで]$"
    NEGATION = _words("ない 無い ぬ なし 無し まい") + "|助動詞.*/ん$"
    ATTITUDE = _words("たい ほしい 欲しい にくい づらい 難い 辛い やすい 易い すぎる 過ぎる")
    CONDITION = ".*,仮定形/|助詞,接続助詞.*/[ばと]$|" + _words("どころか")
    BRIDGE = _words("は も が と で に じゃ の ん なんて わけ はず こと あまり 限る")
    QUOTE = "助詞.*/と$"
    OPINE = _words("言う 言える いえる 思う 思える 感じる")
    FINAL = ".*,基本形/"
    INFLECTED = "動詞|形容詞|助動詞|英語,内容語.*s$"


@dataclass(frozen=True, eq=False)
class Grammar(Value):
    """Answers questions about many token positions at once."""

    tokens: Tokens

    def at(self, positions: np.ndarray, *kinds: Kind) -> np.ndarray:
        """Whether the token at each position is of one of the kinds."""
        return self.types_of(*kinds).take(self.tokens.type_ids.take(positions, mode="clip"))

    def follows(self, positions: np.ndarray, *kinds: Kind) -> np.ndarray:
        """Like `at`, for tokens that also continue the token before them."""
        return self.at(positions, *kinds) & self.joins(positions)

    def precedes(self, positions: np.ndarray, *kinds: Kind) -> np.ndarray:
        """Whether the token at each position continues a token of one of the kinds."""
        return self.at(positions - 1, *kinds) & self.joins(positions)

    def joins(self, positions: np.ndarray) -> np.ndarray:
        """Whether the token at each position continues the token before it."""
        return self._joined.take(positions, mode="clip")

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
        """Per token type, whether it is of one of the kinds."""
        if kinds not in self._matches:
            rows, descriptions = self._descriptions
            pattern = "|".join(kind.value for kind in kinds)
            self._matches[kinds] = np.asarray(descriptions.str.match(f"({pattern})"))[rows]
        return self._matches[kinds]

    @cached_property
    def keys(self) -> np.ndarray:
        """Keys under which 駐車場が少ない and 駐車場も少なく are the same run of tokens."""
        types = self.tokens.types
        names = types["base"].where(self.types_of(Kind.INFLECTED), types["surface"])
        return keys_of(names.mask(self.types_of(Kind.SUBJECT), "が"))

    @cached_property
    def _joined(self) -> np.ndarray:
        # A space ends a phrase unless it stands between two words in the Latin alphabet.
        tokens = self.tokens
        latin = self.types_of(Kind.LATIN)[tokens.type_ids]
        joined = continues_sentence(tokens).copy()
        joined[1:-1] &= (tokens.starts[1:] == tokens.ends[:-1]) | (latin[1:] & latin[:-1])
        return joined

    @cached_property
    def _descriptions(self) -> tuple[np.ndarray, pd.Index]:
        """What the patterns are matched against, and each type's place in that."""
        types = self.tokens.types[["pos", "form", "base", "surface"]].astype("str")
        pos, base, surface = types["pos"], types["base"], types["surface"]
        past = pos.str.startswith("英語") & (base != surface)
        past &= ~surface.str.contains("(?:s|ing|en|er|est)$")
        # Most types are nouns, of which only the script matters, so they can share a description.
        noun = pos.str.match("名詞,(?:一般|固有名詞|サ変接続)")
        script = np.where(surface.str.fullmatch("[ァ-ヶー]+"), "/ア", "/")
        spelling = (base + "/" + surface).mask(noun, script)
        return pd.factorize(pos + "," + types["form"].mask(past, "past") + "/" + spelling)

    @cached_property
    def _matches(self) -> dict[tuple[Kind, ...], np.ndarray]:
        return {}


@remembered
def grammar_of(tokens: Tokens) -> Grammar:
    return Grammar(tokens)
