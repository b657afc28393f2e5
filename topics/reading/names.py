"""What people call the columns that play a part. Each pattern is for a folded name."""

import re

from topics.messages import LANGUAGES, translate
from topics.reading.part import fold

GIVEN_NAME = re.compile(
    "|".join(f"^{re.escape(fold(translate('coding.column_given', each)))}$" for each in LANGUAGES)
)
"""The first of the columns that a coded workbook adds: every code that a person has given."""
TITLE_NAME = re.compile(r"^(title|headline|タイトル|見出し|題名|件名|表題)$")
TEXT_NAME = re.compile(
    r"(ご|自由)?(text|body|contents?|comments?|answers?|responses?|reviews?|abstract|description|feedback"
    r"|message|本文|文章|テキスト|回答|記述|記入|意見|感想|要望|コメント|内容|理由|説明文?|口コミ"
    r"|レビュー|概要|要旨|発言)欄?$"
)
CODE_NAME = re.compile(
    r"^(labels?|codes?|category|categories|tags?|subjects|class|topics?|themes?"
    r"|(アフター|分類)?コード|ラベル|分類|カテゴリー?|タグ|分野|ジャンル|テーマ)$|"
    + GIVEN_NAME.pattern
)
ID_NAME = re.compile(
    r"^(no|number|key|番号|連番)$|(回答者?|整理|通し|受付|管理|記事|文書)(番号|no)$"
    r"|(^|[^a-z]|respon(se|dent)|doc(ument)?|article|record|review|user|tweet|post)id$"
)
DATE_NAME = re.compile(
    r"date$|^date|time(stamp)?$|^(created|published|posted)(_?at)?$|日付|日時|年月|タイムスタンプ"
    r"|(回答|掲載|投稿|作成|受付|調査|公開|発行|記入|訪問|実施|登録|更新)日$"
)
_OTHER_NAME = re.compile(r"^(name|q|問|設問|質問|氏名|名前|性別|年代|年齢|地区)$")
_USUAL = (TEXT_NAME, TITLE_NAME, CODE_NAME, ID_NAME, DATE_NAME, _OTHER_NAME)
_TRIMMINGS = re.compile(r"(?<=.)\(.*\)$|[\W\d_]+$")
_ANSWER = re.compile("[がはを。!！]|^[無未]|^ノー|^no ", re.IGNORECASE)
_LONGEST = 40

SURE = 2
"""The score of a usual name. A cell that only ends like one, as "Great content" does, gets 1."""


def is_named(name: str, pattern: re.Pattern[str]) -> bool:
    """Whether a column has such a name, apart from a number, a symbol or a note in brackets."""
    return bool(pattern.search(_bare(name)))


def name_score(cell: str) -> int:
    """How much a cell looks like a column's name."""
    if len(cell) > 20 or len(cell.split()) > 2 or _ANSWER.search(cell):
        return 0
    name = _bare(cell)
    if any(pattern.fullmatch(name) for pattern in _USUAL):
        return SURE
    return int(any(pattern.search(name) for pattern in _USUAL))


def _bare(name: str) -> str:
    return _TRIMMINGS.sub("", fold(name)[-_LONGEST:])
