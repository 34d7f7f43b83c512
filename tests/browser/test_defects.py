"""A defect is logged and apologised for. It is never shown as advice, or as a traceback."""

import pytest
from playwright.sync_api import expect

from benchmarks.serving import ROOT, serve
from stage.rendering import APOLOGY

# Python runs this as the server starts, and so plants a NumPy error in two places.
FAULTS = """
import numpy as np
import engine.descent.runs, engine.regression.fits
def fault(*arguments, **options):
    np.ones(2) + np.ones(3)
engine.descent.runs.descend = engine.regression.fits._sweep = fault
"""


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "sitecustomize.py").write_text(f"import sys\nsys.path.append({str(ROOT)!r}){FAULTS}")
    with serve(PYTHONPATH=str(folder)) as running:
        yield running


@pytest.mark.parametrize("address", ["gradient-descent", "curve-fitting?challenge=true"])
def test_a_numpy_error_is_logged_and_not_shown(browser, faulty, address):
    page = browser.new_page()
    page.goto(f"{faulty.url}/{address}")
    expect(page.get_by_text(APOLOGY).first).to_be_in_viewport()
    words = page.inner_text("body")
    page.close()
    assert not any(word in words for word in ("Traceback", "broadcast", "ValueError"))
    assert "could not be broadcast" in faulty.log.read_text()
