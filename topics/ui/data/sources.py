"""Where documents can come from: a sample, files, a folder or pasted text."""

from typing import Literal

import streamlit as st

from topics.reading import Upload
from topics.samples import SAMPLES, Sample
from topics.ui.choices import open_tab
from topics.ui.data.loading import Source, request
from topics.ui.language import plain, t


def samples() -> None:
    st.subheader(t("data.try_sample"), anchor=False)
    for column, sample in zip(st.columns(len(SAMPLES), border=True), SAMPLES.values(), strict=True):
        column.button(
            t(sample.title),
            key=f"sample_{sample.name}",
            type="primary",
            width="stretch",
            on_click=_request_sample,
            args=(sample,),
        )
        column.caption(t(sample.about))


def own_data() -> None:
    st.subheader(t("data.upload"), anchor=False)
    titles = {"files": t("data.files"), "folder": t("data.folder"), "paste": t("data.paste")}
    with open_tab(titles, "source") as name:
        if name == "files":
            _uploader(t("data.about_files"), True)
        elif name == "folder":
            _uploader(t("data.about_folder"), "directory")
        else:
            with st.form("paste", border=False):
                st.text_area(t("data.about_paste"), key="pasted", height=200)
                st.form_submit_button(t("data.read_pasted"), on_click=_request_pasted)


def _uploader(label: str, many: Literal[True, "directory"]) -> None:
    # A new key empties the box, so that a refused file does not join the next upload.
    uploads = st.session_state.get("tab.uploads", 0)
    key = f"upload.{many}.{uploads}"

    def uploaded() -> None:
        if files := st.session_state[key]:
            st.session_state["tab.uploads"] = uploads + 1
            request(Source([Upload(file.name, file.getvalue()) for file in files]))

    st.file_uploader(label, accept_multiple_files=many, key=key, on_change=uploaded)


def _request_sample(sample: Sample) -> None:
    request(Source([Upload(sample.path.name, sample.path.read_bytes())], name=plain(sample.title)))


def _request_pasted() -> None:
    file = Upload(plain("data.pasted_text"), st.session_state["pasted"].encode(errors="replace"))
    request(Source([file], {"encoding": "utf_8"}))
