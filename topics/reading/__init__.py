"""Files to `Documents`."""

from topics.reading.read import Upload, read

__all__ = ["Upload", "read"]
