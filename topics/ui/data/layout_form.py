"""The settings that turn a file into a table."""

from collections.abc import Callable, Collection
from typing import Any

import streamlit as st

from topics.documents import Layout
from topics.reading import ENCODINGS, SEPARATORS, SPLITS
from topics.ui.language import language, plain, t


def layout_form(
    name: str, layout: Layout, settings: Collection[str], apply: Callable[[dict[str, Any]], None]
) -> None:
    """Offer some settings as they stand in `layout`, and hand the changed ones to `apply`."""
    keys = {setting: f"{name}.{setting}.{language()}.{hash(layout)}" for setting in settings}
    options = {
        "encoding": ENCODINGS,
        "separator": {mark: plain(f"data.separator_{mark}") for mark in SEPARATORS},
        "split": {split: plain(f"data.split_{split}") for split in SPLITS},
    }

    def submit() -> None:
        chosen = {setting: st.session_state[key] for setting, key in keys.items()}
        if "sheet" in chosen:
            chosen["sheet"] = tuple(chosen["sheet"]) or None
        apply({key: value for key, value in chosen.items() if value != getattr(layout, key)})

    with st.form(name, border=False):
        for column, (setting, key) in zip(st.columns(len(keys)), keys.items(), strict=True):
            label, value = t(f"data.setting_{setting}"), getattr(layout, setting)
            common: dict[str, Any] = {"key": key, "placeholder": plain("data.automatic")}
            if setting == "sheet":
                sheets = dict.fromkeys([*layout.all_sheets, *value])
                column.multiselect(label, list(sheets), value, **common)
            elif setting == "header":
                column.number_input(label, min_value=0, value=value, step=1, **common)
            else:
                names = options[setting]
                index = list(names).index(value) if value in names else None
                column.selectbox(label, list(names), index, names.__getitem__, **common)
        st.form_submit_button(t("data.read_again"), on_click=submit)
