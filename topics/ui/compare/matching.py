"""How the models' topics match, and the documents on which two of them agree or part."""

import numpy as np
import streamlit as st

from topics.analysis.alignment import GOOD_MATCH
from topics.analysis.counterparts import counterparts
from topics.analysis.stability import SAME_TOPIC
from topics.charts.compare import matching_chart
from topics.charts.grid import outlined
from topics.project import Project, comparing
from topics.project.comparing import Runs
from topics.ui.choices import choice
from topics.ui.compare.reader import read_documents
from topics.ui.compare.runs import needs_models, pick_fit, seed_check
from topics.ui.figures import clickable_chart
from topics.ui.language import language, plain, t


def matching(project: Project, runs: Runs) -> None:
    if len(runs) < 2:
        needs_models("compare.needs_two")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        reference = pick_fit(t("compare.reference"), runs, range(len(runs)), "compare.reference")
        seed_check(runs)
    compared, run = comparing.comparison(project, runs), runs[reference]
    table, n_topics = counterparts(compared, reference), run.fit.n_topics
    poor = table["topic"][table["quality"] == "poor"].nunique()
    st.markdown(t("compare.matched", model=run.title, topics=n_topics, matched=n_topics - poor))

    state = f"compare.match.{hash((run, runs))}"
    unstable = np.flatnonzero(~run.stability.stable).tolist() if run.stability else []
    column, line = divmod(st.session_state.get(state, 0), n_topics)
    clickable_chart(
        outlined(matching_chart(compared, reference, language(), unstable), line, column),
        "matching",
        lambda topic, other: st.session_state.update({state: other * n_topics + topic}),
    )
    legend = t("compare.about_matching", close=SAME_TOPIC, partial=GOOD_MATCH)
    st.caption(" ".join([legend, t("compare.unstable") if unstable else "", t("compare.click")]))

    options = {
        index: f"{run.fit.titles[match.topic]} ↔ {plain(runs[match.fit].title)}: "
        f"{runs[match.fit].fit.titles[match.counterpart]} ({match.correlation:.2f})"
        for index, match in enumerate(table.itertuples())
    }
    with st.container(horizontal=True):
        match = table.iloc[choice(t("compare.behind"), options, state)]
        other = runs[match["fit"]]
        ours, theirs = (
            run.fit.assigned[:, match["topic"]],
            other.fit.assigned[:, match["counterpart"]],
        )
        sides = [
            (plain("compare.in_both"), ours & theirs),
            (plain("compare.only_in", model=run.title), ours & ~theirs),
            (plain("compare.only_in", model=other.title), theirs & ~ours),
        ]
        names = [plain("compare.option", name=name, count=int(has.sum())) for name, has in sides]
        side = choice(t("compare.side"), dict(enumerate(names)), "compare.side", width=300)
    read_documents(project, runs, np.flatnonzero(sides[side][1]), "matching")
