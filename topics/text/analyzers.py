"""Janome and MeCab behind one interface. Both use the IPADIC dictionary."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec

Analyze = Callable[[list[str]], list[str]]
"""Lines of Japanese to their tokens, each as `surface<TAB>IPADIC's comma-separated fields`."""


def _janome() -> Analyze:
    from janome.tokenizer import Tokenizer

    tokenizer = Tokenizer()
    return lambda lines: [str(token) for line in lines for token in tokenizer.tokenize(line)]


def _mecab() -> Analyze:
    import fugashi
    import ipadic

    parse = fugashi.GenericTagger(ipadic.MECAB_ARGS).parse

    def analyze(lines: list[str]) -> list[str]:
        return "".join([parse(line).removesuffix("EOS") for line in lines]).split("\n")[:-1]

    return analyze


@dataclass(frozen=True)
class Analyzer:
    load: Callable[[], Analyze]
    modules: tuple[str, ...]
    characters_per_second: int
    _idle: list[Analyze] = field(default_factory=list)

    @contextmanager
    def borrow(self) -> Iterator[Analyze]:
        """An instance for this thread alone: one shared by threads returns wrong tokens."""
        try:
            analyze = self._idle.pop()
        except IndexError:
            analyze = self.load()
        yield analyze
        self._idle.append(analyze)


ANALYZERS = {
    "janome": Analyzer(_janome, ("janome",), 48_000),
    "mecab": Analyzer(_mecab, ("fugashi", "ipadic"), 1_400_000),
}


def available_tokenizers() -> tuple[str, ...]:
    """The names of the tokenizers that are installed, the default first."""
    return tuple(name for name, each in ANALYZERS.items() if all(map(find_spec, each.modules)))
