"""Changing what was proposed: the part of each column, and how the file is read."""

from functools import partial

import streamlit as st

from topics.documents import Columns
from topics.project import Project
from topics.reading import DATE_ORDERS
from topics.ui.data import loading
from topics.ui.data.layout_form import layout_form
from topics.ui.language import language, plain, t

_SETTINGS = ("sheet", "header", "encoding", "separator", "split")


def columns(project: Project) -> None:
    documents = project.documents
    now, names = documents.columns, list(documents.table.columns)
    keys = {part: f"columns.{part}.{language()}.{hash((now, *names))}" for part in vars(now)}

    def submit() -> None:
        text, labels, id, date, order = (st.session_state.get(key) for key in keys.values())
        loading.change_columns(
            Columns(tuple(text or ()), tuple(labels or ()), id or None, date or None, order)
        )

    st.subheader(t("data.columns"), anchor=False)
    with st.form("columns", border=False):
        slots = dict(zip(("text", "labels", "id", "date"), st.columns([3, 3, 2, 2]), strict=True))
        for part, slot in slots.items():
            label, value = t(f"data.column_{part}"), getattr(now, part)
            if isinstance(value, tuple):
                about, none = t(f"data.about_{part}"), plain("data.none")
                slot.multiselect(label, names, value, key=keys[part], help=about, placeholder=none)
            else:
                index = names.index(value) + 1 if value else 0
                shown = {"": f"({plain('data.none')})"} | {name: name for name in names}
                slot.selectbox(label, list(shown), index, shown.__getitem__, key=keys[part])
        if now.date_order or any(n.key == "reading.ambiguous_dates" for n in documents.notices):
            slots["date"].selectbox(
                t("data.date_order"),
                DATE_ORDERS,
                DATE_ORDERS.index(now.date_order) if now.date_order else None,
                {order: plain(f"data.order_{order}") for order in DATE_ORDERS}.__getitem__,
                key=keys["date_order"],
                placeholder=plain("data.automatic"),
            )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button(t("data.use_columns"), on_click=submit)
            if project.corpus is not None:
                st.caption(t("data.change_starts_anew"))


def layout(project: Project) -> None:
    now = project.documents.layout
    settings = [setting for setting in _SETTINGS if getattr(now, setting) is not None]
    if now.split and now.encoding and not now.separator:
        # A text file may be a table after all.
        settings.append("separator")
    if not settings:
        return
    with st.expander(t("data.layout")):
        if source := loading.current_source():
            layout_form("layout", now, settings, partial(loading.request_again, source))
        else:
            st.caption(t("data.upload_again"))
