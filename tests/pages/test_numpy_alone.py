"""Everything on built-in data can run where there is no SciPy, pandas or Pillow."""

import os
import subprocess
import sys
from pathlib import Path

from classroom.lessons.format import SHIPPED
from playgrounds import WITH_HOME
from ui.site import ROOT


def printed_by(task):
    command = [sys.executable, Path(__file__).with_name("numpy_alone.py"), task]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, capture_output=True, text=True, env=env, check=False)
    assert done.stderr == ""
    return done.stdout.split()


def test_the_engine_needs_only_numpy():
    assert printed_by("engine") == ["7"]


def test_every_panel_and_slide_is_drawn_without_the_servers_libraries():
    assert printed_by("panels") == [*WITH_HOME, *SHIPPED]
