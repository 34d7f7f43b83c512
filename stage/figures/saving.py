"""A figure as a picture that stands alone, and as a table of its numbers."""

from html import unescape

import numpy as np
import pandas as pd

from ..theme import PAPER
from .base import Figure, Series, series


def as_picture(figure: Figure) -> Figure:
    """Off the page nothing else says what the colours mean, so every named trace is in a legend."""
    traces = [trace | {"showlegend": bool(trace.get("name"))} for trace in figure["data"]]
    beside = {"orientation": "v", "x": 1.02, "xanchor": "left", "y": 1, "yanchor": "top"}
    layout = {"paper_bgcolor": PAPER, "showlegend": True, "legend": beside}
    if "scene" in figure["layout"]:  # which is scaled to its height, and would lose its sides
        layout["legend"] = figure["layout"]["legend"]
    layout["font"] = figure["layout"]["font"] | {"family": "sans-serif"}  # the page's is not saved
    return {"data": traces, "layout": figure["layout"] | layout}


def as_table(figure: Figure) -> pd.DataFrame:
    """Return one row for each point of each series."""
    parts = figure["numbers"]() if figure["numbers"] else _named_traces(figure)
    tables = [
        pd.DataFrame(
            dict(zip(p, np.broadcast_arrays(*map(np.atleast_1d, p.values())), strict=True))
        )
        for p in parts
    ]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=["series"])


def _named_traces(figure: Figure) -> list[Series]:
    """Cursors, contours and guides have no name, and are no part of the numbers."""
    across, up = (unescape(figure["layout"][f"{name}axis"]["title"]["text"]) for name in "xy")
    return [
        series(unescape(trace["name"]), (across, trace["x"]), (up, trace["y"]))
        for trace in figure["data"]
        if trace["name"]
    ]
