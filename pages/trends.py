"""Who talks about what, and when?"""

import streamlit as st

from topics.analysis.trends import breakdown
from topics.ui.language import t
from topics.ui.starting import need_corpus
from topics.ui.trends.questions import pick_grouping, pick_subject
from topics.ui.trends.results import details, overview
from topics.ui.widgets import headline

st.title(t("app.page_trends"), anchor=False)
project, corpus = need_corpus()
opening = st.container()
with st.container(horizontal=True):
    subject = pick_subject(project, corpus)
    grouping = pick_grouping(project.documents)

result = breakdown(subject.themes, grouping)
opening.markdown(headline(result.findings))
overview(result, subject)
details(result, subject, corpus)
