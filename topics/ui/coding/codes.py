"""How often each code was given, and to which documents."""

import streamlit as st

from topics.charts.coding import tally_chart
from topics.coding.report import FEW_EXAMPLES
from topics.coding.review import holders, tally
from topics.corpus import Corpus
from topics.project import Project
from topics.ui.coding.document import coded_document
from topics.ui.coding.review import correct
from topics.ui.figures import clickable_chart
from topics.ui.language import language, t
from topics.ui.widgets import page_of

_LISTED_CHARACTERS = 300
_NAMED_CODES = 8


def codes(project: Project, corpus: Corpus) -> None:
    coding = project.coding.current(corpus)
    counts = tally(coding)
    if counts.empty:
        st.info(t("coding.needs_training"))
        return
    names = list(counts.index)

    def choose(place: int) -> None:
        st.session_state["coding.shown"] = names[place]

    left, right = st.columns([2, 3], gap="medium")
    with left:
        clickable_chart(tally_chart(counts, language()), "codes", choose)
        if project.coding.result:
            st.caption(t("coding.about_expected"))
        from_topics = [code.name for code in project.coding.topic_codes]
        few = counts.index[(counts["person"] < FEW_EXAMPLES) & ~counts.index.isin(from_topics)]
        if len(few):
            listed = "; ".join(few[:_NAMED_CODES]) + (" …" if len(few) > _NAMED_CODES else "")
            st.caption(t("coding.few_codes", least=FEW_EXAMPLES, count=len(few), codes=listed))
    with right:
        name = st.selectbox(
            t("coding.documents_of"), names, key="coding.shown", persist_state="session"
        )
        rows = holders(coding, name)
        st.caption(t("coding.holders", count=len(rows)))
        for row in map(int, page_of(rows, "coding.holders")):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.html(coded_document(coding, row, _LISTED_CHARACTERS), width="stretch")
                st.button(
                    t("coding.correct"),
                    key=f"coding.correct.{row}",
                    size="small",
                    on_click=correct,
                    args=(project.documents.ids[row],),
                )
