"""A script that somebody saved with an earlier release still runs, and prints the same."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
SAVED = tomllib.loads((TESTS / "data" / "saved_scripts.toml").read_text(encoding="utf-8"))["saved"]
NUMBER = r"-?\d[\d.]*(?:e-?\d+)?"


def test_saved_scripts_print_what_they_did(tmp_path):
    (tmp_path / "ml_chalkboard").symlink_to(TESTS.parent)
    scripts, before = ("".join(each[key] for each in SAVED) for key in ("script", "prints"))
    now = subprocess.check_output([sys.executable, "-c", scripts], cwd=tmp_path, text=True)
    assert re.sub(NUMBER, "#", now) == re.sub(NUMBER, "#", before)
    numbers = [[*map(float, re.findall(NUMBER, words))] for words in (now, before)]
    assert numbers[0] == pytest.approx(numbers[1], rel=1e-3, abs=1e-9)
