"""The controls and small parts that the steps share."""

from collections.abc import Sequence
from math import floor, log

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from topics.ui.choices import choice
from topics.ui.language import t


def switch(name: str, options: Sequence[str], default: str) -> str:
    """A row of buttons, of which one is chosen."""
    return choice(
        t(f"learn.choose_{name}"),
        {option: t(f"learn.option_{option}") for option in options},
        f"learn.{name}",
        default,
        st.segmented_control,
        required=True,
        label_visibility="collapsed",
    )


def choose(name: str, option: str) -> None:
    st.session_state[f"learn.{name}"] = option


def controls_row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom", gap="large")


def seed_button(label: str) -> int:
    """A button that draws again. Returns the seed, so that a rehearsed lecture repeats itself."""
    key = f"seed.{label}"
    if st.button(t(label), icon=":material/casino:", key=f"again.{label}"):
        st.session_state[key] = st.session_state.get(key, 0) + 1
    return st.session_state.get(key, 0)


def power_of_ten(log_chance: float) -> str:
    """A chance, given by its logarithm because it may be too small for a float, as 2.1 × 10⁻⁴⁰."""
    exponent = floor(log_chance / log(10))
    digits, carry = f"{10 ** (log_chance / log(10) - exponent):.1e}".split("e")
    power = str(exponent + int(carry)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits} × 10{power}"
