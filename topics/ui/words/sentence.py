"""Any sentence or document, split into its terms."""

from html import escape

import streamlit as st

from topics.charts.style import ACCENT
from topics.corpus import Corpus, prepare_like
from topics.corpus.explain import Piece, document_pieces, verdict
from topics.ui.language import plain, t

_LONGEST = 1_000
_STYLES = f"""<style>
.topics-pieces {{ display: flex; flex-wrap: wrap; gap: 6px 4px; }}
.topics-pieces > span {{ padding: 0.1em 0.45em; border-radius: 4px; text-align: center;
  border: 1px dashed rgba(128, 128, 128, 0.6); opacity: 0.7; overflow-wrap: anywhere; }}
.topics-pieces > .counted {{ border: 1px solid {ACCENT}; background: {ACCENT}33; opacity: 1; }}
.topics-pieces small {{ display: block; font-size: 0.75em; }}
.topics-pieces .counted small {{ font-weight: 700; }}
</style>"""


def sentence(corpus: Corpus) -> None:
    texts = corpus.text.documents.texts
    number = st.number_input(t("words.document_number"), 1, max(len(texts), 1), width=220)
    text = st.text_area(
        t("words.sentence"),
        texts[number - 1][:_LONGEST] if texts else "",
        max_chars=_LONGEST,
        key=f"words-sentence.{number}",
    )
    pieces = document_pieces(prepare_like(corpus, text), 0)
    st.caption(t("words.pieces_legend"))
    st.html(f'{_STYLES}<div class="topics-pieces">{"".join(map(_piece, pieces))}</div>')
    rows = [
        {
            plain("words.column_written"): piece.written,
            plain("words.column_word"): piece.word,
            plain("words.column_kind"): plain(f"words.kind_{piece.kind}"),
            plain("words.column_reason"): plain(verdict(corpus, piece.reason, piece.kind)),
        }
        for piece in pieces
    ]
    if rows:
        st.dataframe(rows, hide_index=True)


def _piece(piece: Piece) -> str:
    if piece.reason is None:
        style, below = "counted", piece.word
    else:
        style, below = "left-out", plain(f"words.kind_{piece.kind}")
    return f'<span class="{style}">{escape(piece.written)}<small>{escape(below)}</small></span>'
