"""The pieces that every figure is made of."""

from collections.abc import Callable, Iterable, Sequence
from math import log10
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.regression.samples import Points

from ..theme import CLEAR, FONT, GRAY, GRID, INK, PAPER
from ..values import Frames, Picture
from ..words import as_3d_label

Figure = dict[str, Any]
Trace = dict[str, Any]
Series = dict[str, Any]  # some rows of a saved table: each column's values, or one for them all
Numbers = Callable[[], list[Series]]


def figure(
    traces: Iterable[Trace],
    x: Trace,
    y: Trace,
    *,
    legend: bool = False,
    heading: str = "",
    numbers: Numbers | None = None,
    **layout: Any,
) -> Figure:
    """Save gives the named traces' numbers. Where those are cut or transformed, give `numbers`."""
    return {
        "numbers": numbers,
        "data": list(traces),
        "layout": {
            "xaxis": x,
            "yaxis": y,
            "margin": {"l": 54, "r": 12, "t": 28 if legend or heading else 8, "b": 44},
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "font": {"color": INK, "size": 14, "family": FONT},
            "showlegend": legend,
            "legend": {
                "orientation": "h",
                "x": 0.5 if "scaleanchor" in y else 0,  # a square plot lies in the middle
                "xanchor": "auto",
                "y": 1,
                "yanchor": "bottom",
                "itemclick": False,
                "itemdoubleclick": False,
            },
            "title": {
                "text": heading,
                "font": {"size": 17, "weight": 600},
                "y": 1,
                "pad": {"t": 6},
            },
            "dragmode": False,
            "hovermode": False,
        }
        | layout,
    }


def series(name: str, *columns: tuple[str, Any]) -> Series:
    rows: Series = {"series": name}
    for title, values in columns:
        while title in rows:  # a user's column may have any name
            title += " (2)"
        rows[title] = values
    return rows


def axis(title: str, span: Sequence[float] | Array, *, log: bool = False, **more: Any) -> Trace:
    """Return an axis that holds still."""
    ends = [log10(end) if log else float(end) for end in span]
    decades = {"type": "log", "exponentformat": "power", "nticks": 7, "minorloglabels": "complete"}
    if log and 1.2 < ends[1] - ends[0] < 7:
        decades["dtick"] = 1
    return {
        "title": {"text": title, "standoff": 6},
        "range": ends,
        "fixedrange": True,
        "gridcolor": GRID,
        "linecolor": GRID,
        "showline": True,
        "zeroline": False,
        "tickfont": {"color": GRAY, "size": 13},
        **(decades if log else {"type": "linear"}),
    } | more


def square(x: Trace, y: Trace) -> tuple[Trace, Trace]:
    """Give both axes one scale, so that right angles look right."""
    plain = {"constrain": "domain", "showgrid": False, "mirror": True}
    return x | plain, y | plain | {"scaleanchor": "x"}


def padded(values: Array | Sequence[float], share: float = 0.08) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    room = share * (high - low) or share * abs(low) or 1
    return low - room, high + room


def line(
    x: Any,
    y: Any,
    color: str,
    name: str = "",
    *,
    width: float = 3,
    dash: str = "solid",
    **more: Any,
) -> Trace:
    style = {"color": color, "width": width, "dash": dash}
    return _scatter(x, y, name, mode="lines", line=style, hoverinfo="skip") | more


def dots(
    x: Any,
    y: Any,
    color: str,
    name: str = "",
    *,
    size: float = 9,
    symbol: str = "circle",
    **more: Any,
) -> Trace:
    hollow = symbol.endswith("-open")
    rim = {"width": 2 if hollow else size // 9, "color": color if hollow else PAPER}
    marker = {"color": color, "size": size, "symbol": symbol, "line": rim}
    return _scatter(x, y, name, mode="markers", marker=marker) | more


def arrow(x: Any, y: Any, color: str, name: str = "", *, dash: str = "solid") -> Trace:
    head = {
        "symbol": "arrow",
        "angleref": "previous",
        "size": [0, 16],
        "color": color,
        "opacity": 1,
    }
    return line(x, y, color, name, dash=dash, mode="lines+markers", marker=head)


def glides(
    trace: Trace, role: str, start: tuple[Any, Any] | None = None, when: Sequence[float] = (0, 1)
) -> Trace:
    """After a button or a reveal, a trace glides from the one that had its name, or its `role`.

    If it is new to its chart, it comes from the x and y of `start`, in that share of the time.
    """
    comes = {"from": dict(zip("xy", start, strict=True)), "when": when} if start else {}
    return trace | {"meta": {"role": role} | comes}


def ghost(x: Any, y: Any, name: str) -> Trace:
    """Return a line as it was before a reveal."""
    return glides(line(x, y, GRAY, name, width=3, dash="dot", opacity=0.85), "ghost")


def pointer(start: Array, move: Array, head: float) -> Array:
    """Return the outline of an arrow, as x and y on the last axis, for axes of one scale.

    Unlike Plotly's own arrows, it can be sketched. Its head is `head` long, if there is room.
    """
    length = np.linalg.norm(move, axis=-1, keepdims=True)
    back = move * np.minimum(0.5, head / np.maximum(length, 1e-300))
    side, tip = 0.45 * back[..., ::-1] * [-1, 1], start + move
    neck = tip - back
    return np.stack([start, neck, neck + side, tip, neck - side, neck], axis=-2)


def segments(starts: Array, ends: Array) -> Array:
    """Return one coordinate of many separate lines, for a single trace."""
    return np.asarray(np.c_[starts, ends, np.full(len(starts), np.nan)].ravel())


def thinned(points: Points, most: int = 600) -> Points:
    """Return few enough points to draw quickly. Fits always use them all."""
    if len(points) <= most:
        return points
    return points[np.linspace(0, len(points) - 1, most).round().astype(int)]


def upright(x: float, text: str, color: str = GRAY, side: str = "left") -> Trace:
    """Return a labelled vertical line, for a layout's `shapes`."""
    label = {"text": text, "textposition": "end", "xanchor": side, "yanchor": "top", "textangle": 0}
    return {
        "type": "line",
        **{"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"},
        "line": {"color": color, "width": 2, "dash": "dot"},
        "label": label | {"font": {"color": color}},
    }


def backdrop(picture: Picture | Frames, window: Sequence[Sequence[float]]) -> Trace:
    """Return a picture that fills the window, for a layout's `images`."""
    (left, right), (bottom, top) = window
    place = {"x": left, "y": top, "sizex": right - left, "sizey": abs(top - bottom)}
    return {
        "source": picture,
        "xref": "x",
        "yref": "y",
        "sizing": "stretch",
        "layer": "below",
    } | place


def figure_3d(
    traces: Iterable[Trace], axes: Sequence[Trace], revision: str, numbers: Numbers
) -> Figure:
    """Return a 3-D figure. The camera stays where the user left it until `revision` changes.

    Its lines and dots are those of a flat figure, with a `z`. The axes' titles are plain text.
    """
    kept = ("range", "gridcolor", "tickfont", "zeroline", "showticklabels")
    walls = {
        f"{name}axis": {key: a[key] for key in kept if key in a}
        | {
            "title": {"text": as_3d_label(a["title"]["text"])},
            "showbackground": False,
            "showspikes": False,
        }
        for name, a in zip("xyz", axes, strict=True)
    }
    view = {
        "aspectratio": {"x": 1.15, "y": 1, "z": 0.65},
        "camera": {"eye": {"x": -0.7, "y": -1.5, "z": 0.95}, "center": {"z": -0.15}},
        "dragmode": "turntable",
    }
    solid = (t | {"type": "scatter3d"} if t["type"] == "scatter" else t for t in traces)
    margin = dict.fromkeys("lrtb", 0)
    return figure(
        [trace | {"hoverinfo": "skip"} for trace in solid],
        {},
        {},
        scene=walls | view,
        uirevision=revision,
        margin=margin,
        numbers=numbers,
    )


def _scatter(x: Any, y: Any, name: str, **style: Any) -> Trace:
    return {"type": "scatter", "x": x, "y": y, "name": name, "showlegend": bool(name)} | style
