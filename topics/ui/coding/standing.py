"""The top of the page: who has coded what, whether to trust the model, and the next step."""

import streamlit as st

from topics.coding import Coding, Report
from topics.coding.validation import LEAST_SCORED
from topics.corpus import Corpus
from topics.messages import Message
from topics.project import Project, steps
from topics.ui import downloads, workspace
from topics.ui.coding.actions import start_training
from topics.ui.language import t


def standing(project: Project) -> None:
    if project.corpus is None:
        _before_words(project)
        return
    state, corpus = project.coding, project.corpus
    coding = state.current(corpus)
    if state.result is None and not state.names(corpus):
        st.markdown(t("coding.from_nothing"))
    elif state.result is None:
        st.markdown(t("coding.ready", total=len(corpus), person=coding.by_person.coded.sum()))
    else:
        st.markdown(counted(coding))
        _verdict(state.report)
    _next_steps(project, corpus)


def counted(coding: Coding) -> str:
    person, model, nobody = (
        coding.by_person.coded.sum(),
        (coding.origins == "model").sum(),
        (coding.origins == "nobody").sum(),
    )
    sentence = t("coding.standing", total=len(coding.labels), person=person, model=model)
    return f"{sentence} {t('coding.wordless', count=nobody)}" if nobody else sentence


def _before_words(project: Project) -> None:
    labels = project.documents.labels
    if any(labels):
        coded = sum(codes is not None for codes in labels)
        st.markdown(t("coding.ready", total=len(labels), person=coded))
        st.button(
            t("coding.train"), type="primary", on_click=start_training, disabled=workspace.is_busy()
        )
    else:
        st.button(
            t("coding.begin"),
            type="primary",
            on_click=workspace.start,
            args=(Message("project.tokenizing"), steps.prepare_words),
            disabled=workspace.is_busy(),
        )


def _verdict(report: Report | None) -> None:
    if report is None:
        st.info(t("coding.too_few_to_score", least=LEAST_SCORED))
    else:
        {"poor": st.warning, "fair": st.info, "good": st.success}[report.grade](t(report.verdict))


def _next_steps(project: Project, corpus: Corpus) -> None:
    state = project.coding
    stale, has_codes = state.is_stale(corpus), bool(state.names(corpus))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            t("coding.retrain" if state.result else "coding.train"),
            type="primary" if stale else "secondary",
            on_click=start_training,
            disabled=workspace.is_busy() or not has_codes,
        )
        if project.coded:
            downloads.coded(project)
        if state.result and stale:
            st.caption(t("coding.stale"))
