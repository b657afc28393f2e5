"""Is one topic a document enough?"""

import streamlit as st

from topics.project import comparing
from topics.ui import workspace
from topics.ui.compare.accuracy import accuracy
from topics.ui.compare.corpus import counts, flows, together
from topics.ui.compare.documents import documents
from topics.ui.compare.matching import matching
from topics.ui.compare.runs import pick_runs
from topics.ui.compare.trials import spliced, typed
from topics.ui.language import t

SECTIONS = {
    "documents": documents,
    "splice": spliced,
    "typed": typed,
    "counts": counts,
    "pairs": together,
    "flow": flows,
    "matching": matching,
    "accuracy": accuracy,
}

st.title(t("app.page_compare"), anchor=False)
project = workspace.need_runs()
with st.container(horizontal=True, vertical_alignment="center"):
    opening = st.container()
    runs = pick_runs(project)
first, *others = map(t, comparing.comparison(project, runs).findings)
opening.markdown(" ".join([f"**{first}**", *others]))
with st.container():
    if any(map(project.is_outdated, runs)):
        st.warning(t("app.outdated"))

tabs = st.tabs(
    [t(f"compare.tab_{name}") for name in SECTIONS], key="compare.tab", on_change="rerun"
)
for tab, section in zip(tabs, SECTIONS.values(), strict=True):
    if tab.open:
        with tab:
            section(project, runs)
