"""Books from Aozora Bunko, without their ruby, notes, legend and colophon."""

import re

_MARKS = re.compile("テキスト中に現れる記号について|青空文庫作成ファイル|［＃")
_FRONT = re.compile(r"\A(.*\n){0,12}?-{20,}\n\s*【テキスト中に現れる記号について】(.*\n)*?-{20,}\n")
_COLOPHON = re.compile(r"^底本：.*", re.MULTILINE | re.DOTALL)
_NOTE = re.compile(r"※?［＃[^［］\n]*］")
_READING = re.compile(r"《[^《》\n]*》|｜")
_RUBY = re.compile(r"｜([^｜《\n]{1,30})《[^《》\n]+》|(?<=[一-龥々〆ヶ])《[ぁ-ゖー]+》")


def is_aozora(text: str) -> bool:
    return bool(_MARKS.search(text))


def aozora_text(text: str) -> str:
    """The work itself, with a blank line after each paragraph."""
    text = _COLOPHON.sub("", _FRONT.sub("", text))
    # A note may quote another note.
    return _READING.sub("", _NOTE.sub("", _NOTE.sub("", text))).replace("\n", "\n\n")


def without_ruby(text: str) -> str:
    """For other text, where 《》 may enclose a title: only what is surely a reading goes."""
    return _RUBY.sub(r"\1", text) if "《" in text else text
