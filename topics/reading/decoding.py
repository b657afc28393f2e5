"""Bytes to text."""

import re

import charset_normalizer

from topics.errors import TopicsError
from topics.reading.files import Upload

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp932": "Shift_JIS (cp932)",
    "euc_jp": "EUC-JP",
    "iso2022_jp": "ISO-2022-JP",
    "cp1252": "Windows-1252",
}
"""The encodings that are recognised, with the names that users know them by."""

_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


def decode(file: Upload, encoding: str | None) -> tuple[str, str]:
    """The file's text and its encoding, which is detected unless given."""
    if encoding is None:
        # A threshold in reach refuses whole files for one line of symbols.
        matches = charset_normalizer.from_bytes(
            file.data, threshold=100, cp_isolation=list(ENCODINGS), preemptive_behaviour=False
        )
        # Bytes are seldom valid UTF-8 by chance, but too few of them can score better as another.
        match = min(
            matches,
            key=lambda match: match.encoding != "utf_8" or file.data.isascii(),
            default=None,
        )
        if match is None:
            raise TopicsError("reading.not_text", file=file.name)
        text, encoding = str(match), match.encoding
    else:
        try:
            text = file.data.decode(encoding)
        except (UnicodeError, LookupError):
            raise TopicsError("reading.wrong_encoding", file=file.name, encoding=encoding) from None
    if len(_CONTROL.findall(text, 0, 2000)) > max(4, min(len(text), 2000) // 20):
        raise TopicsError("reading.not_text", file=file.name)
    return text.removeprefix("\ufeff"), encoding
