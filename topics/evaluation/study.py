"""A set of blind tasks, with its own copy of everything that they show."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, get_args

from topics.messages import Message
from topics.value import Value

Kind = Literal["word", "topic", "choice", "rating"]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""In the order they are asked. Word intrusion is first: the others show whole word lists."""
LABEL_KINDS: tuple[Kind, ...] = ("choice", "rating")

METHODS = ("word", "paper", "ours")
BEST_RATING = 3


@dataclass(frozen=True)
class StudiedTopic:
    title: str
    """Its number and name when the study was made. Never shown to a rater."""
    labels: dict[str, str]
    """By method. Two methods may give the same label; empty if no label is judged."""
    words: tuple[str, ...]
    """Shuffled, so that the top word is not known by its place."""
    examples: tuple[str, ...]

    def methods_of(self, label: str) -> list[str]:
        return [method for method, own in self.labels.items() if own == label]


@dataclass(frozen=True)
class Task:
    kind: Kind
    topic: int
    """Its place in `Study.topics`."""
    options: tuple[str, ...]
    subject: str = ""
    """The document of a topic intrusion, or the label to be rated."""
    intruder: int | None = None
    """Its place in `options`."""


@dataclass(frozen=True, eq=False)
class Study(Value):
    id: str
    model: dict[str, str]
    """The title of the fit, by language."""
    made: str
    topics: tuple[StudiedTopic, ...]
    tasks: tuple[Task, ...]
    """Shuffled, so that a task's number tells nothing."""

    def task_order(self, form: str) -> list[int]:
        """The tasks kind by kind, in an order peculiar to `form`: a rater or a workbook."""
        numbers = _shuffled(range(len(self.tasks)), f"{self.id}/{form}")
        return sorted(numbers, key=lambda number: KINDS.index(self.tasks[number].kind))

    def option_order(self, form: str, number: int) -> dict[int, int]:
        """A task's options by the numerals that `form` gives them. A scale keeps its order."""
        places = range(len(self.tasks[number].options))
        if self.tasks[number].kind == "rating":
            return dict(enumerate(places))
        return dict(enumerate(_shuffled(places, f"{self.id}/{form}/{number}"), start=1))

    def option_text(self, number: int, option: int) -> str | Message:
        task = self.tasks[number]
        if task.kind == "rating":
            return Message(f"evaluation.scale_{option}")
        return task.options[option]

    def material(self, number: int) -> list[tuple[Message, tuple[str, ...]]]:
        """All that a rater sees of a task between question and options, as headed paragraphs."""
        task = self.tasks[number]
        if task.kind == "word":
            return []
        if task.kind == "topic":
            return [(Message("evaluation.shown_document"), (task.subject,))]
        topic = self.topics[task.topic]
        parts = [
            (Message("evaluation.shown_words"), (word_line(topic.words),)),
            (Message("evaluation.shown_examples"), tuple(f"• {text}" for text in topic.examples)),
            (Message("evaluation.shown_label"), (task.subject,)),
        ]
        return [(heading, texts) for heading, texts in parts if any(texts)]


def word_line(words: Iterable[str]) -> str:
    return " / ".join(words)


def _shuffled(numbers: Iterable[int], salt: str) -> list[int]:
    # A hash, unlike a random generator, gives the same order in whichever version reads it back.
    return sorted(numbers, key=lambda number: sha256(f"{salt}/{number}".encode()).digest())
