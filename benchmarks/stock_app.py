"""The peer: Chalkboard's own panels, shown by stock Streamlit's widgets and charts.

`?page=` names a playground, `slider=` the setting that has a slider, and the rest of the link is
that playground's. The page is one fragment, as Streamlit advises for speed, and has our cache.
"""

import re
from typing import Any

import numpy as np
import pandas  # noqa: F401, or Plotly may meet it half imported by another visitor's thread
import plotly.graph_objects as go
import streamlit as st

from classroom.files import STAGE
from engine import descend
from engine.descent.surfaces import Bowl
from playgrounds import PLAYGROUNDS
from playgrounds.draw.drawing import PAD_SIZE, PEN, Drawing, Sheet
from stage import Chart, ChartToSave, Diagram, Options, Panel, Part, Picture, Text, Things
from stage.settings import Number
from stage.showing import Showing
from stage.values import at_rest


def for_plotly(value: Any) -> Any:
    """Fill in what the stage's JavaScript would: pictures, and the theme's colours."""
    match value:
        case dict():
            return {key: for_plotly(item) for key, item in value.items()}
        case list():
            return [*map(for_plotly, value)]
        case Picture(uri):
            return uri
        case str() if colour := re.fullmatch(r"var\(--st-(\w+)-color\)", value):
            return st.get_option(f"theme.light.{colour[1]}Color")
    return value


def as_html(part: Part, options: Options) -> str:
    if isinstance(part, Text):
        return f'<div class="live-text {part.style}">{at_rest(part.text, options)}</div>'
    if not isinstance(part, Diagram):
        return ""
    place = "position:absolute;left:{}%;top:{}%;width:{}%;height:{}%"
    marks = (
        f'<div style="{place.format(*mark["box"])}">{mark.get("html", "")}</div>'
        for mark in at_rest(part.boards, options)[0].marks
    )
    return f'<div style="position:relative;height:300px">{"".join(marks)}</div>'


def pad() -> Things:
    from streamlit_drawable_canvas import st_canvas

    with st.container(key="pad"):
        drawing = st_canvas(stroke_width=PEN, width=PAD_SIZE, height=PAD_SIZE, key="canvas")
    paths = enumerate(path["path"] for path in drawing.json_data["objects"])
    strokes = {str(n): np.array([command[-2:] for command in path]) for n, path in paths}
    return Things(Drawing(Sheet(strokes))) if strokes else Things()


def playground() -> None:
    link = st.query_params.to_dict()
    page = PLAYGROUNDS[link["page"]]
    options = page.options.from_link(link)
    if isinstance(setting := options.settings().get(link.get("slider", "")), Number):
        stops = options.stops(setting)
        position = st.slider(setting.label, 0, len(stops) - 1, options.position(setting))
        options = options.having({setting: stops[position]})
    things = pad() if link["page"] == "draw" else Things()
    slots = Showing(page, options, things).dragged("tabs" if "tab" in link else "main")
    panels = [part for slot in slots.values() for part in slot.walk() if isinstance(part, Panel)]
    parts = [part for panel in panels for part in panel.draw(options, things).walk()]
    charts = [p for p in parts if isinstance(p, Chart) and not isinstance(p, ChartToSave)]
    for column, chart in zip(st.columns(len(charts) or 1), charts, strict=False):
        figure = {name: at_rest(chart.figure[name], options) for name in ("data", "layout")}
        column.plotly_chart(for_plotly(figure), theme=None, key=chart.name)
    st.container(key="words").html("".join(as_html(part, options) for part in parts) or " ")


def playback() -> None:
    """Stock widgets cannot play, so this is Plotly's own animation."""
    surface = Bowl(3.5, 0)
    runs = [
        descend(surface.gradient, surface.start, step_size=a / 100, steps=500) for a in range(1, 7)
    ]

    def upto(t: int) -> list[Any]:
        return [go.Scatter(x=run.path[:t, 0], y=run.path[:t, 1], mode="lines") for run in runs]

    frames = [go.Frame(data=upto(t), traces=list(range(1, 7))) for t in range(1, 501)]
    at_once = {"frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}
    play = {
        "type": "buttons",
        "buttons": [{"label": "Play", "method": "animate", "args": [None, at_once]}],
    }
    (x, y), z = surface.grid(101)
    contour = go.Contour(x=x, y=y, z=z, showscale=False)
    st.plotly_chart(go.Figure([contour, *upto(1)], {"updatemenus": [play]}, frames))


st.set_page_config(layout="wide")
st.html(STAGE["pictures.css"])
st.fragment(playback if st.query_params["page"] == "playback" else playground)()
