"""What the reader of each format is given, and what it gives back."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from topics.documents import Layout, Notice
from topics.progress import SILENT, Progress

# The columns that reading itself adds.
TEXT, FILE, FOLDER, SHEET = "text", "file", "folder", "sheet"

ROWS_PER_REPORT = 2000


@dataclass(frozen=True)
class Request:
    layout: Layout
    """The user's choices; `None` leaves one to be proposed."""
    names: frozenset[str] = frozenset()
    """The columns asked for, folded. They tell which sheet and row hold the header."""
    progress: Progress = SILENT


@dataclass(frozen=True)
class Part:
    """The table of one file or sheet, by column."""

    file: str
    columns: dict[str, list[str]]
    layout: Layout
    notices: tuple[Notice, ...] = ()

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))


@dataclass(frozen=True)
class Prose:
    """The running text of one file. How to split it depends on the files that came with it."""

    file: str
    text: str
    layout: Layout
    notices: tuple[Notice, ...] = ()
    has_paragraphs: bool = False
    """The format marks paragraphs, and they are now separated by blank lines."""


def fold(name: str) -> str:
    """The same for spellings that differ only in case, width or spaces."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def unused_name(name: str, taken: Collection[str], start: int = 1) -> str:
    """The first of "name", "name (2)" and so on that is free."""
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(start))
    return next(candidate for candidate in candidates if candidate not in taken)
