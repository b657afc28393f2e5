"""Reading a file of new documents the way that the coded one was read."""

from dataclasses import replace

from topics.documents import Documents
from topics.progress import SILENT, Progress
from topics.reading import Upload, read, with_columns


def read_like(coded: Documents, file: Upload, progress: Progress = SILENT) -> Documents:
    """Use the same text and code columns where the file has them.

    Otherwise the text column is proposed, and no other column is taken for a person's codes.
    """
    documents = read(file, labels="", progress=progress)
    present = set(documents.table.columns)
    text = tuple(column for column in coded.columns.text if column in present)
    labels = tuple(column for column in coded.columns.labels if column in present)
    columns = replace(documents.columns, text=text or documents.columns.text, labels=labels)
    return with_columns(documents, columns)
