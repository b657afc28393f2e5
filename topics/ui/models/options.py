"""Expert settings: a widget for each field of a model's class, so none is out of reach."""

from dataclasses import fields
from typing import Any, Literal, get_args, get_origin, get_type_hints

import streamlit as st

from topics.ui.language import language, plain, t

_SHARED = ("n_topics", "seed")
"""Asked for once, for all the chosen models."""


def option_inputs(model: Any) -> dict[str, Any]:
    """The values chosen for the options of a model's class, by field."""
    types = get_type_hints(model)
    defaults = {field.name: field.default for field in fields(model) if field.name not in _SHARED}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        return {
            option: _input(f"models.{model.name}.{option}", option, types[option], default)
            for option, default in defaults.items()
        }


def changed_options(model: Any) -> str:
    """The settings of a fitted model that differ from the defaults, as they are written in code."""
    values = {field: getattr(model, field.name) for field in fields(model)}
    return ", ".join(
        f"{field.name}={value}"
        for field, value in values.items()
        if value != field.default and field.name != "n_topics"
    )


def _input(key: str, option: str, kind: Any, default: Any) -> Any:
    label, about = t(f"models.option_{option}"), t(f"models.help_{option}")
    widget: dict[str, Any] = {"label": label, "help": f"{about} (`{option}`)"}
    if get_origin(kind) is Literal:
        # The browser knows an option by its text, so each language has its own widget.
        st.session_state[key] = st.selectbox(
            options=get_args(kind),
            index=get_args(kind).index(st.session_state.get(key, default)),
            format_func=lambda choice: plain(f"models.choice_{choice}"),
            key=f"{key}.{language()}",
            width=190,
            **widget,
        )
        return st.session_state[key]
    widget |= {"value": default, "key": key, "persist_state": "session"}
    if kind is bool:
        return st.checkbox(**widget)
    if int in (kind, *get_args(kind)):
        widget |= {"min_value": 0, "max_value": 100_000, "step": 1}
    else:
        widget |= {"min_value": 0.0, "max_value": 1000.0, "step": default or 0.1, "format": "%g"}
    return st.number_input(placeholder=plain("models.automatic"), width=160, **widget)
