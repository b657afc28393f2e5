"""The default candidates: the phrases that a corpus uses whole. Found once per corpus."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from topics.documents import Documents
from topics.labels import ngrams, spans
from topics.labels.candidates import Candidates, count_by_document, spell
from topics.labels.grammar import Grammar, Kind
from topics.labels.spans import Spans
from topics.progress import SILENT, Progress
from topics.text.tokens import Tokens
from topics.value import remembered

_SPELLINGS_COMPARED = 7
_REPEATS = 3
"""A sentence that this many different documents have is boilerplate, unless it is short."""
_SHORT_SENTENCE = 0


@dataclass(frozen=True, eq=False)
class Phrases(Candidates):
    whole: np.ndarray
    """Per phrase, the part of its occurrences that are no piece of a longer word or predicate."""
    fresh: np.ndarray
    """Per phrase, the part of its whole occurrences that are not in boilerplate."""
    statement: np.ndarray


@remembered
def find_phrases(tokens: Tokens, documents: Documents, *, progress: Progress = SILENT) -> Phrases:
    grammar = Grammar.of(tokens)
    uses = _uses(grammar, progress.part(0, 0.5))
    min_documents = _min_documents(len(documents))

    counts = np.bincount(uses["phrase"])
    samples = uses[uses["shown"].to_numpy() > 0]
    samples = samples[counts[samples["phrase"]] >= min_documents]
    shown = _commonest_spellings(tokens, documents, samples)
    phrase, first, core = (shown[name].to_numpy() for name in ("phrase", "first", "core"))
    fresh = np.bincount(uses["phrase"], ~_boilerplate(grammar)[uses["first"]])[phrase]
    del uses, samples

    cores = Spans(first, first + core)
    found = find_uses(grammar, cores, progress.part(0.6, 1))
    holders = count_by_document(tokens, len(first), found)
    kept = holders.getnnz(axis=1) >= min_documents
    occurrences = np.maximum(np.asarray(holders.sum(axis=1)).ravel(), 1)
    return Phrases(
        first=first[kept],
        lengths=shown["shown"].to_numpy(np.int64)[kept],
        holders=holders[kept],
        whole=(counts[phrase] / occurrences)[kept],
        fresh=(fresh / counts[phrase])[kept],
        statement=spans.is_statement(grammar, cores)[kept],
    )


def find_uses(
    grammar: Grammar, cores: Spans, progress: Progress = SILENT
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """`ngrams.find` for phrases: in any inflection, but not where a statement is taken back."""
    lengths = cores.end - cores.start
    statement = spans.is_statement(grammar, cores)
    for runs, starts in ngrams.find(grammar.tokens, grammar.keys, cores.start, lengths, progress):
        denied = statement[runs]
        if denied.any():
            denied[denied] = spans.is_denied(grammar, starts[denied] + lengths[runs[denied]])
        yield runs[~denied], starts[~denied]


def _min_documents(n_documents: int) -> int:
    if n_documents < 100:
        return 1
    return 2 if n_documents < 2_000 else 3 + n_documents // 20_000


def _uses(grammar: Grammar, progress: Progress) -> pd.DataFrame:
    """A row per complete span: its `phrase`, `first` token, and `core` and `shown` lengths.

    `shown` is 0 where the span counts as a use but would not read well as a label.
    """
    parts = []
    for low, high in ngrams.blocks(grammar.tokens, progress):
        found = spans.complete_spans(grammar, low, high)
        core = found.end - found.start
        statement = spans.is_statement(grammar, found)
        statements = found.where(statement)
        shown = core.copy()
        shown[statement] = np.where(
            grammar.last_between(*statements, Kind.FOCUS) < 0,
            spans.full_end(grammar, statements.end) - statements.start,
            0,
        )
        shown[(shown < 0) | (shown > ngrams.MAX_WORDS)] = 0
        prints = ngrams.fingerprints(grammar.tokens, grammar.keys, found.start, core)
        parts.append((prints, found.start.astype("i4"), core.astype("i1"), shown.astype("i1")))
    prints, first, core, shown = map(np.concatenate, zip(*parts, strict=True))
    del parts
    phrase = pd.factorize(prints, size_hint=1024)[0].astype(np.int32)
    return pd.DataFrame(
        {"phrase": phrase, "first": first, "core": core, "shown": shown}, copy=False
    )


def _commonest_spellings(tokens: Tokens, documents: Documents, uses: pd.DataFrame) -> pd.DataFrame:
    """For each phrase, a use that is spelt the way most of a sample of its uses are."""
    turn = uses.groupby("phrase", sort=False).cumcount().to_numpy()
    stride = -(-np.bincount(uses["phrase"]) // _SPELLINGS_COMPARED)[uses["phrase"]]
    sample = uses[turn % stride == 0]
    texts = spell(tokens, documents, sample["first"].to_numpy(), sample["shown"].to_numpy())
    spelling = pd.factorize(np.array(texts, dtype=object))[0]
    # Of spellings that are equally common, the shortest is the least polite and most like a label.
    order = np.lexsort((sample["shown"], -np.bincount(spelling)[spelling]))
    return sample.iloc[order].drop_duplicates("phrase").sort_values("phrase")


def _boilerplate(grammar: Grammar) -> np.ndarray:
    """Per token, whether its sentence recurs, numbers apart, in several different documents."""
    tokens = grammar.tokens
    weights = np.where(grammar.types_of(Kind.NUMBER), np.uint64(0), grammar.keys)
    bounds = np.unique(tokens.sentence_bounds)
    sums = []
    for low, high in ngrams.blocks(tokens):
        starts = bounds[slice(*np.searchsorted(bounds, [low, high]))]
        sums.append(np.add.reduceat(weights[tokens.type_ids[low:high]], starts - low))
    prints = np.concatenate(sums)
    # Copies of a whole document count once: fifty people may well give the same short answer.
    document = ngrams.document_of(tokens, bounds[:-1])
    document_prints = np.zeros(len(tokens.document_bounds), np.uint64)
    np.add.at(document_prints, document, prints)
    sentence = pd.factorize(prints)[0]
    once = ~pd.Index(prints + np.uint64(3) * document_prints[document]).duplicated()
    repeated = np.bincount(sentence, once)[sentence] >= _REPEATS
    return np.repeat(repeated & (np.diff(bounds) > _SHORT_SENTENCE), np.diff(bounds))
