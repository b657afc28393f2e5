"""Two signs that a phrase is frequent only because a longer text is: boilerplate, fixed context."""

import numpy as np
import pandas as pd

from topics.labels import ngrams
from topics.labels.grammar import Grammar, Kind
from topics.progress import Progress

SHORT_REPEAT, LONG_REPEAT = 1, 2


def repeats(grammar: Grammar, progress: Progress) -> np.ndarray:
    """Per token: 0, or the kind of repeat if a different document has its sentence too.

    Numbers and addresses are ignored, so that the lines of a form count as the same.
    """
    tokens = grammar.tokens
    weights = np.where(grammar.types_of(Kind.NUMBER, Kind.ADDRESS), np.uint64(0), grammar.keys)
    bounds = tokens.sentence_bounds
    sums = []
    for low, high in ngrams.blocks(tokens, progress):
        starts = bounds[slice(*np.searchsorted(bounds, [low, high]))]
        sums.append(np.add.reduceat(weights[tokens.type_ids[low:high]], starts - low))
    prints = np.concatenate(sums)

    # Copies of a whole document count once: fifty people may well give the same short answer.
    document = tokens.document_of(bounds[:-1])
    document_prints = np.zeros(len(tokens.document_bounds), np.uint64)
    np.add.at(document_prints, document, prints)
    once = ~pd.DataFrame({"sentence": prints, "in": document_prints[document]}).duplicated()
    sentence = pd.factorize(prints)[0]
    repeated = np.bincount(sentence, once)[sentence] > 1

    lengths = np.diff(bounds)
    kinds = np.where(lengths > ngrams.MAX_WORDS, LONG_REPEAT, SHORT_REPEAT)
    return np.repeat((kinds * repeated).astype(np.int8), lengths)


def fixed_context(grammar: Grammar, uses: pd.DataFrame, progress: Progress) -> np.ndarray:
    """Per phrase, in order: the part of its uses that repeat the two tokens on one of its sides.

    It is near 1 for the Travelキャンペーン of Go To Travelキャンペーン.
    """
    phrase, first = uses["phrase"].to_numpy(), uses["first"].to_numpy(np.int64)
    end = first + uses["shown"].to_numpy()
    words = Kind.NOUN, Kind.VERB, Kind.ENGLISH
    most = np.zeros(len(uses))
    for side, (start, seam) in enumerate([(first - 2, first - 1), (end, end)]):
        progress.report(side / 2)
        attached = grammar.joins(seam) & grammar.joins(seam + 1)
        attached &= grammar.at(start, *words) | grammar.at(start + 1, *words)
        pairs = start[attached], np.full(attached.sum(), 2)
        prints = ngrams.fingerprints(grammar.tokens, grammar.keys, *pairs)
        context = pd.factorize(prints + phrase[attached].astype(np.uint64))[0]
        most[attached] = np.maximum(most[attached], np.bincount(context)[context] - 1)
    by_phrase = pd.Series(most).groupby(phrase)
    return (by_phrase.max() / (by_phrase.size() - 1).clip(1)).to_numpy()
