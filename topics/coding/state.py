"""What a project remembers of its coding."""

from dataclasses import dataclass

from topics.coding.result import Coding
from topics.corpus.corpus import Corpus
from topics.documents import Codes
from topics.value import Value, remembered


@dataclass(frozen=True, eq=False)
class CodingState(Value):
    result: Coding | None = None


@remembered
def current_codes(state: CodingState, corpus: Corpus) -> tuple[Codes, ...]:
    """Each document's codes: a person's, else the model's, else `None`."""
    return tuple(map(tuple, state.result.codes)) if state.result else corpus.labels
