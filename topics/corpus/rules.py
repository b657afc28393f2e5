"""The user's choices about which words count."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WordRules:
    stop_words: tuple[str, ...] = ()
    min_count: int | None = None
    """Words used fewer times are left out. `None` suits the limit to the corpus's size."""
