"""What a scanned token is: its row of `Tokens.types`."""

import re
import unicodedata

from topics.text.english import describe_word
from topics.text.scanning import ADDRESS, NUMBER, WORD

COLUMNS = ["surface", "base", "pos", "form", "conjugation", "reading"]
ADDRESS_POS = "記号,アドレス,*,*"

_KIND = re.compile(f"(?P<address>{ADDRESS})|(?P<word>{WORD})|(?P<number>{NUMBER})")
_SYMBOLS = {"。": "句点", ".": "句点", "、": "読点", ",": "読点", "Ps": "括弧開", "Pe": "括弧閉"}


def describe(key: str) -> tuple[str, ...]:
    """The `COLUMNS` for one of a scan's keys."""
    surface, among_japanese, features = key.partition("\t")
    if features:
        return _describe_japanese(surface, features.split(","))
    base = surface.lower()
    match = _KIND.fullmatch(surface)
    if match is None:
        detail = _SYMBOLS.get(surface) or _SYMBOLS.get(unicodedata.category(surface[0]), "一般")
        pos = f"記号,{detail},*,*"
    elif match.lastgroup == "word":
        base, is_stop_word = describe_word(surface, bool(among_japanese))
        pos = "英語,機能語,*,*" if is_stop_word else "英語,内容語,*,*"
    else:
        pos = ADDRESS_POS if match.lastgroup == "address" else "名詞,数,*,*"
    return surface.lower(), base, pos, "*", "*", "*"


def _describe_japanese(surface: str, features: list[str]) -> tuple[str, ...]:
    conjugation, form, base, reading = [*features, "*"][4:8]
    pos = ",".join(features[:4])
    if not surface.strip("ー々ゝゞヽヾ"):
        pos = "記号,一般,*,*"
    elif features[0] == "記号":  # a kanji that the dictionary does not know, such as 𠮷
        pos = "名詞,一般,*,*"
    return surface, base if form != "*" else surface, pos, form, conjugation, reading
