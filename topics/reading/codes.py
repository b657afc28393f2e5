"""A person's codes, from one delimited cell, from several columns or from 0/1 columns."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

import pandas as pd

from topics.documents import Codes
from topics.reading.names import CODE_NAME, is_named
from topics.reading.part import fold

_YES = {"1", "1.0", "true", "yes", "y", "x", "○", "〇", "◯", "●", "✓", "✔", "はい", "該当"}
_NO = {"0", "0.0", "false", "no", "n", "×", "✕", "-", "いいえ", "非該当"}
_NO_CODE = {
    "該当なし",
    "該当無し",
    "コードなし",
    "なし",
    "none",
    "nocode",
    "nocodeapplies",
    *"-−―ー",
}

SEPARATOR = re.compile(r"[;；|｜\n]")
# These also occur inside codes, above all in brackets and numbers.
_COMMA = re.compile(r"([,，]\s*)(?![^()（）]{0,50}[)）]|\d{3}\D)")
_READING_MARK = re.compile(r"([、/／]\s*)(?![^()（）]{0,50}[)）])")
_OFTEN = 5


def read_codes(table: pd.DataFrame, columns: Sequence[str]) -> tuple[Codes, ...]:
    """Each row's codes. A row whose cells are all blank is not coded yet."""
    if not columns:
        return (None,) * len(table)
    cells = [table[column].tolist() for column in columns]
    meanings = list(map(_meanings, columns, [Counter(column) for column in cells]))
    rows = list(zip(*cells, strict=True))
    found, uses = {}, Counter[str]()
    for row, count in Counter(rows).items():
        said = [m[cell] for m, cell in zip(meanings, row, strict=True) if cell.strip()]
        found[row] = [code for codes in said for code in codes] if said else None
        for code in found[row] or ():
            uses[code] += count
    # Of spellings that differ only in case, width or spaces, the commonest stands for all.
    commonest = {fold(code): code for code, _ in reversed(uses.most_common())}
    spelling = {code: commonest[fold(code)] for code in uses}
    merged = {
        row: None if codes is None else tuple(dict.fromkeys(spelling[code] for code in codes))
        for row, codes in found.items()
    }
    return tuple(merged[row] for row in rows)


def is_flag(column: str, cells: Collection[str]) -> bool:
    """Whether a column says yes or no to the code that is its name."""
    marks = {fold(cell) for cell in cells} - {""}
    return bool(marks) and marks <= _YES | _NO and not is_named(column, CODE_NAME)


def _meanings(column: str, cells: Counter[str]) -> dict[str, list[str]]:
    """The codes in each distinct cell of a column."""
    if is_flag(column, cells):
        return {cell: [column] if fold(cell) in _YES else [] for cell in cells}
    lists = {cell: items for cell in cells if (items := _as_list(cell)) is not None}
    plain = Counter({cell: count for cell, count in cells.items() if cell not in lists})
    pieces = {
        cell: [piece for piece in pieces if fold(piece) not in _NO_CODE]
        for cell, pieces in _split(plain).items()
    }
    return {
        cell: [code for piece in codes if (code := " ".join(piece.split()))]
        for cell, codes in (pieces | lists).items()
    }


def _as_list(cell: str) -> list[str] | None:
    """The items of a list written as JSON or by Python."""
    if not re.match(r"""\[\s*["'\]\d]""", cell):
        return None
    try:
        items = ast.literal_eval(cell)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return None
    return list(map(str, items)) if isinstance(items, list) else None


def _split(cells: Counter[str]) -> dict[str, list[str]]:
    if any(map(SEPARATOR.search, cells)):
        return {cell: SEPARATOR.split(cell) for cell in cells}
    if any(map(_COMMA.search, cells)):
        return _split_unless_inseparable(cells, _COMMA, _OFTEN)
    # 、 and / separate codes only in a column where the same codes also stand alone.
    pieces = _split_unless_inseparable(cells, _READING_MARK, 1)
    several = [codes for codes in pieces.values() if len(codes) > 1]
    if 2 * sum(all(code in cells for code in codes) for codes in several) >= len(several):
        return pieces
    return {cell: [cell] for cell in cells}


def _split_unless_inseparable(
    cells: Counter[str], mark: re.Pattern[str], least: int
) -> dict[str, list[str]]:
    """Split at a mark, except between pieces seen `least` times or more and never apart."""
    pieces = {cell: mark.split(cell.strip()) for cell in cells}
    alone, together = Counter[str](), Counter[tuple[str, str]]()
    for cell, count in cells.items():
        words = pieces[cell][::2]
        alone.update(dict.fromkeys(words, count))
        together.update(dict.fromkeys(pairwise(words), count))
    result = {}
    for cell, (first, *rest) in pieces.items():
        codes, previous = [first], first
        for joint, word in zip(rest[::2], rest[1::2], strict=True):
            if least <= together[previous, word] == alone[previous] == alone[word]:
                codes[-1] += joint + word
            else:
                codes.append(word)
            previous = word
        result[cell] = codes
    return result
