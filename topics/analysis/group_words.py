"""The words that set a group of documents apart."""

import numpy as np
import pandas as pd
from scipy.special import xlogy

from topics.analysis.groups import Grouping
from topics.corpus.corpus import Corpus
from topics.value import remembered


@remembered
def characteristic_words(corpus: Corpus, grouping: Grouping, top: int = 10) -> pd.DataFrame:
    """The words that more of a group's documents use than others do, by log-likelihood ratio.

    Columns: group, word, documents, share (of the group's documents), others (of the rest), score.
    """
    sizes = grouping.members @ (corpus.lengths > 0).astype(np.int64)
    using = (grouping.members @ corpus.counts.sign()).tocoo()
    totals = np.bincount(using.col, using.data)[using.col]
    kept = (using.data >= 2) & (using.data / sizes[using.row] > totals / max(sizes.sum(), 1))
    groups, words, here, totals = using.row[kept], using.col[kept], using.data[kept], totals[kept]
    size, rest = sizes[groups], sizes.sum() - sizes[groups]

    def likelihood(count: np.ndarray, of: np.ndarray) -> np.ndarray:
        return xlogy(count, count / of) + xlogy(of - count, 1 - count / of)

    apart = likelihood(here, size) + likelihood(totals - here, rest)
    table = pd.DataFrame(
        {
            "group": groups,
            "word": words,
            "documents": here,
            "share": here / size,
            "others": (totals - here) / rest,
            "score": 2 * (apart - likelihood(totals, size + rest)),
        }
    )
    table = table.sort_values(["group", "score", "word"], ascending=[True, False, True])
    table = table.groupby("group").head(top).reset_index(drop=True)
    return table.assign(word=[corpus.vocabulary[word] for word in table["word"]])
