"""Learning a person's codes from some documents and giving them to the rest."""

from topics.coding.result import Coding, code

__all__ = ["Coding", "code"]
