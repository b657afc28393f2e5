"""The long steps that change which words a project counts. Its fits keep the words they had."""

from collections.abc import Callable
from dataclasses import replace

from topics.corpus import WordRules, count_words
from topics.progress import SILENT, Progress
from topics.project.open_project import OpenProject
from topics.text import tokenize


def recount(
    opened: OpenProject, progress: Progress = SILENT, *, edit: Callable[[WordRules], WordRules]
) -> None:
    """`edit` gets the rules as they are when the work starts, so a queued change is not lost."""
    if (old := opened.project.corpus) is not None:
        documents, tokens, rules = old.text.documents, old.text.tokens, edit(old.text.rules)
        corpus = count_words(documents, tokens, rules, progress=progress)
        opened.update(lambda project: replace(project, corpus=corpus))


def retokenize(opened: OpenProject, progress: Progress = SILENT, *, tokenizer: str) -> None:
    documents = opened.project.documents
    tokens = tokenize(documents.texts, tokenizer, progress=progress.part(0, 0.95))
    # The rules are read only now, since they may have been changed during the wait.
    old = opened.project.corpus
    rules = WordRules() if old is None else old.text.rules
    corpus = count_words(documents, tokens, rules, progress=progress.part(0.95, 1))
    opened.update(lambda project: replace(project, corpus=corpus))
