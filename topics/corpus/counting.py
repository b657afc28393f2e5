"""Documents to a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from topics.corpus.compounds import join_months, join_phrases, join_suffixes
from topics.corpus.corpus import Corpus, Source
from topics.corpus.kinds import KINDS
from topics.corpus.limits import frequency_limits
from topics.corpus.negation import join_negations
from topics.corpus.no_answer import no_answers
from topics.corpus.reasons import Reason
from topics.corpus.rules import WordRules
from topics.corpus.terms import COVERED, Terms, runs
from topics.documents import Columns, Documents
from topics.errors import TopicsError
from topics.messages import Message
from topics.progress import SILENT, Progress
from topics.text import Tokens, available_tokenizers, tokenize


def prepare(
    documents: Documents | Sequence[str],
    tokenizer: str = "janome",
    *,
    rules: WordRules | None = None,
    progress: Progress = SILENT,
    **options: Any,
) -> Corpus:
    """Tokenize the documents and count their words. `options` are fields of `WordRules`."""
    rules = replace(rules or WordRules(), **options)
    documents = _as_documents(documents)
    splitting = progress.part(0, 0.95, Message("corpus.stage_tokenizing"))
    tokens = tokenize(documents.texts, tokenizer, progress=splitting)
    counting = progress.part(0.95, 1, Message("corpus.stage_counting"))
    return count_words(documents, tokens, rules, progress=counting)


def count_words(
    documents: Documents, tokens: Tokens, rules: WordRules, *, progress: Progress = SILENT
) -> Corpus:
    """The corpus that the rules make of tokens already found. Words are in order of frequency."""
    names, ids, lengths = _candidates(tokens, rules, progress)
    counts = _count(tokens, ids, len(names))
    progress.report(0.9)
    totals = np.asarray(counts.sum(axis=0)).ravel()
    spread = np.bincount(counts.indices, minlength=len(names))
    n_documents = np.count_nonzero(np.diff(counts.indptr))
    min_count, max_share = frequency_limits(rules, totals, n_documents)

    verdicts = np.zeros(len(names), np.int32)
    verdicts[spread > max_share * n_documents] = Reason.COMMON
    verdicts[totals < min_count] = Reason.RARE
    verdicts[names.isin(rules.keep_words) & (totals > 0)] = 0
    kept = np.flatnonzero(verdicts == 0)
    if totals.any() and not len(kept):
        if totals.max() < min_count:
            raise TopicsError("corpus.all_rare", limit=min_count, most=int(totals.max()))
        raise TopicsError("corpus.all_common", limit=max_share)
    kept = kept[np.argsort(-totals[kept], kind="stable")]
    verdicts[kept] = np.arange(len(kept))
    source = Source(documents, tokens, rules, _renumber(ids, verdicts), lengths)
    counts = counts[:, kept]
    counts.sort_indices()
    progress.report(1.0)
    return Corpus(counts, tuple(names[kept].tolist()), documents.labels, source)


def prepare_like(
    corpus: Corpus, documents: Documents | Sequence[str], *, progress: Progress = SILENT
) -> Corpus:
    """New documents under the corpus's rules and over its vocabulary, ready for its fits."""
    documents, rules = _as_documents(documents), corpus.text.rules
    tokenizer = corpus.text.tokens.tokenizer
    # A project made with MeCab must stay usable where only Janome is installed.
    tokenizer = tokenizer if tokenizer in available_tokenizers() else "janome"
    tokens = tokenize(documents.texts, tokenizer, progress=progress.part(0, 0.95))
    names, ids, lengths = _candidates(tokens, rules, progress.part(0.95, 1))
    known = [corpus.word_index.get(name, Reason.UNKNOWN) for name in names.tolist()]
    word_ids = _renumber(ids, np.array(known, dtype=np.int32))
    counts = _count(tokens, word_ids, len(corpus.vocabulary))
    source = Source(documents, tokens, rules, word_ids, lengths)
    return Corpus(counts, corpus.vocabulary, documents.labels, source)


def _candidates(
    tokens: Tokens, rules: WordRules, progress: Progress
) -> tuple[pd.Index, np.ndarray, np.ndarray]:
    """The words before any frequency limit, then `word_ids` and `word_lengths` over them."""
    terms = Terms(tokens)
    merges = dict(rules.merges)
    asked_for = [*rules.compounds, *rules.keep_words, *merges, *merges.values()]
    if phrases := [*rules.stop_words, *asked_for]:
        join_phrases(terms, phrases)
    progress.report(0.2)
    join_months(terms)
    if rules.suffixes:
        join_suffixes(terms)
    progress.report(0.4)
    if rules.negation:
        join_negations(terms)
    progress.report(0.6)

    written = pd.Index(terms.names, dtype="str")
    merged = pd.Index(list(map(merges.get, terms.names, terms.names)), dtype="str")
    ids, names = merged.factorize(sort=True)
    if rules.standard_stop_words:
        ids[terms.light] = Reason.STANDARD_STOP_WORD
    chosen = [KINDS.index(kind) for kind in rules.parts_of_speech]
    ids[~np.isin(terms.kinds, chosen)] = Reason.PART_OF_SPEECH
    wanted = written.isin(asked_for)
    ids[wanted] = names.get_indexer(merged[wanted])
    ids[written.isin(rules.stop_words) | merged.isin(rules.stop_words)] = Reason.STOP_WORD
    ids[COVERED] = Reason.JOINED

    word_ids = ids.astype(np.int32)[terms.ids]
    silent, bounds = no_answers(tokens), tokens.document_bounds
    word_ids[runs(bounds[:-1][silent], bounds[1:][silent])] = Reason.NO_ANSWER
    progress.report(0.7)
    return names, word_ids, terms.lengths


def _count(tokens: Tokens, word_ids: np.ndarray, n_words: int) -> sparse.csr_matrix:
    places = np.flatnonzero(word_ids >= 0)
    rows = np.searchsorted(places, tokens.document_bounds)
    ones = np.ones(len(places), np.int32)
    counts = sparse.csr_matrix((ones, word_ids[places], rows), shape=(len(rows) - 1, n_words))
    counts.sum_duplicates()
    return counts


def _renumber(word_ids: np.ndarray, new_ids: np.ndarray) -> np.ndarray:
    """Each word under its new number. Reasons, being negative, index themselves from the end."""
    return np.concatenate([new_ids, np.arange(min(Reason), 0)]).astype(np.int32)[word_ids]


def _as_documents(documents: Documents | Sequence[str]) -> Documents:
    if isinstance(documents, Documents):
        return documents
    texts = (documents,) if isinstance(documents, str) else tuple(documents)
    return Documents(
        name="",
        table=pd.DataFrame({"text": texts}, dtype=object),
        columns=Columns(text=("text",)),
        ids=tuple(str(row) for row in range(1, len(texts) + 1)),
        texts=texts,
        labels=(None,) * len(texts),
        dates=np.full(len(texts), "NaT", dtype="datetime64[D]"),
    )
