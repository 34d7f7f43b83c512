"""The fuzzer runs, and sees each kind of fault that it looks for."""

import numpy as np
import pytest
from markupsafe import Markup

from benchmarks.fuzz import screens
from benchmarks.fuzz.cases import Case
from benchmarks.fuzz.catalogue import TARGETS
from benchmarks.fuzz.oddities import BAIT
from stage import Chart, Options, Panel, Playground, Text


@pytest.mark.parametrize("name", TARGETS)
def test_it_still_fits_what_it_fuzzes(name):
    cases = [Case(seed) for seed in range(5)]
    findings = [finding for case in cases for finding in case.play(TARGETS[name])]
    assert [finding for finding in findings if " at benchmarks" in finding.kind] == []
    assert all(case.inputs for case in cases)


@pytest.mark.parametrize(
    ("draw", "kind"),
    [
        (lambda: Text(BAIT), None),
        (lambda: Text(Markup(BAIT)), "became HTML"),
        (lambda: Text(Markup('<a title="' + BAIT.removesuffix("<fuzz>"))), "became HTML"),
        (lambda: Chart("a", {"data": [{"name": BAIT}], "layout": {}}), "became HTML"),
        (lambda: Chart("a", {"data": [{"x": [np.nan]}], "layout": {}}), "ValueError"),
        (lambda: Text(str(1 / 0)), "ZeroDivisionError"),
        (lambda: Text(str(np.log(0))), "divide by zero"),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, draw, kind):
    panel = Panel("planted", "Planted", lambda *_: draw())
    page = Playground(Options, panels=[panel], slots={"main": lambda *_: panel})
    monkeypatch.setattr(screens, "STAGES", {"home": page})
    findings = Case(0).play(lambda case: screens.Screen(case, "home", "").send(None))
    assert {kind in finding.kind for finding in findings} == ({True} if kind else set())
