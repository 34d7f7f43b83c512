"""Open a page in Streamlit's AppTest, and read what a visitor would see."""

import html
import json
import re
import sys
import time
from base64 import b64decode
from unittest.mock import patch

import numpy as np
from streamlit.testing.v1 import AppTest

from ui.figures.saving import as_picture, as_table
from ui.site import PAGES, ROOT
from ui.tables.own import OwnTable


def visit(page, session=None, **parameters):
    # The canvas registers itself on import, and each AppTest has its own registry.
    sys.modules.pop("streamlit_drawable_canvas", None)
    app = AppTest.from_file(str(ROOT / "pages" / f"{PAGES[page].name}.py"), default_timeout=60)
    app.query_params.update({name: str(value) for name, value in parameters.items()})
    for key, value in (session or {}).items():
        app.session_state[key] = value
    return rerun(app)


def rerun(app):
    app.run()
    assert not app.exception, (app.exception[0].message, app.exception[0].stack_trace[-1])
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    return rerun(app)


def train(app):
    job = press(app, "Start").session_state["training runs"].job
    wait_until(lambda: job.over)
    return rerun(app)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def views(app):
    """Return each live view as it is drawn where its sliders rest. A player ends at its end."""
    components = (element.proto for element in app.get("bidi_component"))
    payloads = [json.loads(c.bytes) for c in components if c.component_name == "live_view"]
    places = {name: at for p in payloads for name, at in p["view"]["positions"].items()}

    def drawn(part, blobs):
        match part:
            case {"$blob": name} if isinstance(blob := blobs[name], dict):
                return np.frombuffer(b64decode(blob["data"]), f"<f{blob['bytes']}").reshape(
                    blob["shape"]
                )
            case {"$blob": name}:
                return blobs[name]
            case {"$upto": _, "values": values}:
                return drawn(values, blobs)
            case {"$frames": tables}:
                name, table = next(iter(tables.items()))
                table = drawn(table, blobs)
                return table[-1 if places[name] is None else min(places[name], len(table) - 1)]
            case dict():
                return {key: drawn(value, blobs) for key, value in part.items()}
            case list():
                return [drawn(item, blobs) for item in part]
            case str() if part.startswith("var(--st-"):
                return "red"
        return part

    return [drawn(p["view"], p["blobs"]) for p in payloads]


def parts(app, kind):
    def walk(part):
        yield part
        for child in part.get("parts", []):
            yield from walk(child)

    return [part for view in views(app) for part in walk(view["root"]) if part["type"] == kind]


def text(app):
    """Return all the words on the page, with each live text where its slider rests."""
    markup = [part["html"] for part in parts(app, "Text")]
    markup += [element.proto.body for element in app.get("html")]
    words = [html.unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", piece)) for piece in markup]
    for kind in ("title", "subheader", "markdown", "caption", "latex", "info", "warning", "error"):
        words += [element.value for element in getattr(app, kind)]
    return " ".join(" ".join(words).split())


def with_table(page, source, **parameters):
    """Visit a page with a table already uploaded: one of tests/data/tables, or the text itself."""
    own, folder = OwnTable(), ROOT / "tests" / "data" / "tables"
    own.offer(
        *(
            (source.encode(), "a.csv")
            if "\n" in source
            else ((folder / source).read_bytes(), source)
        )
    )
    return visit(page, {"own table": own}, data="own", **parameters)


def saved_tables(app, page):
    """Return the numbers of each chart, as Save gives them, and its picture."""
    tables = {}

    def note(figure):
        tables[name] = as_table(figure), as_picture(figure)
        return tables[name][0]

    with patch("ui.classroom.take_home.as_table", note):
        name, app.session_state[f"{page}-Save-panel"] = None, True
        menus = [box for box in rerun(app).selectbox if box.label == "Chart"]
        for name in menus[0].options if menus else []:
            app.session_state[f"{page}-Save-panel"] = True
            next(box for box in app.selectbox if box.label == "Chart").set_value(name)
            rerun(app)
    tables.pop(None, None)
    return tables
