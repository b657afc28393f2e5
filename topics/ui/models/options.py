"""Expert settings: a widget for each field of a model's class, so none is out of reach."""

from dataclasses import fields
from typing import Any, Literal, get_args, get_origin, get_type_hints

import streamlit as st

from topics.ui.language import plain, t

SHARED = ("n_topics", "seed")
"""Asked for once, for all the chosen models."""


def option_inputs(model: Any) -> dict[str, Any]:
    """The values chosen for the options of a model's class, by field."""
    types = get_type_hints(model)
    options = [field for field in fields(model) if field.name not in SHARED]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        return {
            field.name: _input(model.name, field.name, types[field.name], field.default)
            for field in options
        }


def changed_options(model: Any) -> str:
    """The settings of a fitted model that differ from the defaults, as they are written in code."""
    values = {field: getattr(model, field.name) for field in fields(model)}
    return ", ".join(
        f"{field.name}={value}"
        for field, value in values.items()
        if value != field.default and field.name != "n_topics"
    )


def _input(model: str, option: str, kind: Any, default: Any) -> Any:
    common: dict[str, Any] = {
        "label": t(f"models.option_{option}"),
        "help": f"{t(f'models.help_{option}')} (`{option}`)",
        "key": f"models.{model}.{option}",
        "persist_state": "session",
    }
    if kind is bool:
        return st.checkbox(value=default, **common)
    if get_origin(kind) is Literal:
        choices = get_args(kind)
        return st.selectbox(
            options=choices,
            index=choices.index(default),
            format_func=lambda choice: plain(f"models.choice_{choice}"),
            width=190,
            **common,
        )
    if int in (kind, *get_args(kind)):
        common |= {"min_value": 0, "max_value": 100_000, "step": 1}
    else:
        common |= {"min_value": 0.0, "max_value": 1000.0, "step": default or 0.1, "format": "%g"}
    return st.number_input(
        value=default, placeholder=plain("models.automatic"), width=160, **common
    )
