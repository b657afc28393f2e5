"""Why a token starts no counted word."""

from enum import IntEnum


class Reason(IntEnum):
    """The negative values of `Source.word_ids`."""

    JOINED = -1
    """It is inside a longer word, which starts at an earlier token."""
    PART_OF_SPEECH = -2
    STANDARD_STOP_WORD = -3
    STOP_WORD = -4
    RARE = -5
    COMMON = -6
    NO_ANSWER = -7
    UNKNOWN = -8
    """It is in a new document, and not in the vocabulary."""
