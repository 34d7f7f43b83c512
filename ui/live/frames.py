"""Make values follow sliders in the browser."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from engine.arrays import Array

from ..settings.kinds import Number
from .values import Frames


def dragging() -> bool:
    """Whether this run answers a drag still going on, so that frames would be wasted."""
    return bool(st.session_state.get("dragging"))


def along(slider: Number[Any], table: Array) -> Frames | Array:
    """Return one row of `table` for each of the slider's stops, or during a drag just one."""
    return table[slider.position] if dragging() else Frames({slider: table})


def by_sliders(value: Callable[..., Any], *sliders: Number[Any]) -> Any:
    """Return `value` of the sliders' positions, so that it follows them without asking Python."""
    now = [slider.position for slider in sliders]
    if dragging():
        return value(*now)
    tables = {
        slider: [value(*now[:i], place, *now[i + 1 :]) for place in range(len(slider.positions()))]
        for i, slider in enumerate(sliders)
    }
    numeric = isinstance(tables[sliders[0]][0], np.ndarray)
    return Frames(
        {slider: np.array(table) if numeric else table for slider, table in tables.items()}
    )
