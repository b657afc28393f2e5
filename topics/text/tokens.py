"""Every token of every document, as flat arrays."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from topics.value import Value


@dataclass(frozen=True, eq=False)
class Tokens(Value):
    """Particles and punctuation are tokens too; white space is not."""

    tokenizer: str
    types: pd.DataFrame
    """One row per distinct token, with the text columns:

    - `surface`: as written, with width and case folded;
    - `base`: its dictionary form or lemma, folded likewise;
    - `pos`: IPADIC's four fields, such as `名詞,サ変接続,*,*`. Symbols of any script are `記号`;
      English words are `英語,内容語,*,*` or, for stop words, `英語,機能語,*,*`;
    - `form`: IPADIC's conjugated form, such as `基本形`, or `*`;
    - `conjugation`: IPADIC's conjugation class, such as `一段`, or `*`;
    - `reading`: the surface in katakana, or `*` where the dictionary has none.

    Numbers are `名詞,数,*,*`; web and e-mail addresses are `記号,アドレス,*,*`.
    """
    type_ids: np.ndarray
    """Per token, its row of `types` (int32)."""
    starts: np.ndarray
    ends: np.ndarray
    """Per token, its place in its document's original text: `text[start:end]` (int32)."""
    sentence_bounds: np.ndarray
    """Sentence s holds the tokens `sentence_bounds[s]:sentence_bounds[s + 1]`, at least one."""
    document_bounds: np.ndarray
    """Document d holds the tokens `document_bounds[d]:document_bounds[d + 1]` (int64)."""

    def __len__(self) -> int:
        return len(self.type_ids)

    def document_of(self, places: np.ndarray) -> np.ndarray:
        """The document that holds each of some tokens."""
        return np.searchsorted(self.document_bounds, places, side="right") - 1
