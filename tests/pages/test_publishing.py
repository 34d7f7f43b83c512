"""Publishing refuses clearly, leaves nothing half written, and keeps notes and others' files."""

import gzip
import json
import subprocess
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest

from benchmarks.serving import ROOT, find_actionlint
from classroom.lessons.format import parse_lesson
from classroom.site import folder, packing, runtime
from classroom.site.home import index
from classroom.site.publish import main

LESSON = """format = 2  # a private comment
title = "<script>alert(1)</script>"
[[chapter]]
title = "<b>One</b>"
[[chapter.step]]
say = "Hello"
note = "A private note"
"""


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        main([*map(str, arguments)])
    assert "Nothing was published" in stop.value.code
    return stop.value.code


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty cache, and a PATH with only what a test puts there."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv(runtime.SETTING, str(tmp_path / "cache"))

    def add(script):
        (tmp_path / "bin" / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / "npm").chmod(0o755)

    return add


@pytest.mark.parametrize(
    ("npm", "words"),
    [
        (None, "npm is missing"),
        ("echo 'npm error code ENOTFOUND' >&2; exit 1", "needs a network.*\n.*ENOTFOUND"),
        ("echo tampered > pyodide.tgz", "does not match its checksum"),
    ],
)
def test_with_no_runtime_it_says_what_is_missing_and_writes_nothing(tmp_path, programs, npm, words):
    if npm:
        programs(npm)
    with pytest.raises(SystemExit, match=words):
        main([str(tmp_path / "site")])
    assert {path.name for path in tmp_path.rglob("*")} <= {"bin", "npm", "cache"}


def test_the_cache_is_used_with_no_npm_and_is_checked_each_time(tmp_path, programs, monkeypatch):
    digest = sha256(b"right\n").hexdigest()
    monkeypatch.setattr(runtime, "PINS", {"npm": {"pyodide@1": digest}, "pip": {}})
    programs("echo right > pyodide.tgz")
    assert runtime.fetch().pyodide == b"right\n"
    (tmp_path / "cache" / digest).write_bytes(b"damaged")
    assert runtime.fetch().pyodide == b"right\n"
    (tmp_path / "bin" / "npm").unlink()
    assert runtime.fetch().pyodide == b"right\n"


def test_mistakes_are_named_before_anything_is_fetched(tmp_path, programs):
    (tmp_path / "a.toml").write_text(LESSON + 'page = "draw"\npanels = ["pod"]')
    (tmp_path / "fit.toml").write_text(LESSON)
    said = refusal(
        tmp_path / "site", *(tmp_path / name for name in ("a.toml", "fit.toml", "c.toml"))
    )
    assert "a.toml: Chapter 1 (“<b>One</b>”), step 1: There is no panel “pod”" in said
    assert "fit.toml: Give it another name" in said
    assert "c.toml: No such file" in said
    assert "Name the folder first" in refusal(tmp_path / "a.toml")
    assert "is not a site that Chalkboard has published" in refusal(tmp_path)
    assert (tmp_path / "fit.toml").read_text() == LESSON


def contents(place):
    files = (path for path in place.rglob("*") if path.is_file() and path.name != folder.RECORD)
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in files}


def test_publishing_again_replaces_only_its_own_files(tmp_path):
    site, outside = tmp_path / "site", tmp_path / "precious"
    folder.write(site, {"index.html": b"1", "live/a/x.js": b"1"})
    for mine in (site / "CNAME", site / "live" / "mine.txt", outside):
        mine.write_bytes(b"mine")
    with (site / folder.RECORD).open("a") as record:
        record.write(f"\n../precious\n{outside}")
    folder.write(site, {"index.html": b"2", "live/b/x.js": b"2"})
    after = {"index.html": b"2", "live/b/x.js": b"2", "CNAME": b"mine", "live/mine.txt": b"mine"}
    assert contents(site) == after
    assert outside.exists()
    with pytest.raises(ValueError, match="CNAME is not Chalkboard’s"):
        folder.write(site, {"index.html": b"3", "CNAME": b"3"})
    with pytest.raises(ValueError, match="CNAME is not Chalkboard’s"):
        folder.write(site, {"index.html": b"3", "CNAME/x": b"3"})
    with pytest.raises(OSError, match="name too long"):
        folder.write(site, {"index.html": b"3", f"new/{'x' * 300}": b"3"})
    assert contents(site) == after


def test_a_site_has_no_notes_no_solutions_and_no_markup_from_a_lesson():
    lessons = {"week": parse_lesson(LESSON)}
    packed = ZipFile(BytesIO(gzip.decompress(packing.ours(lessons))))
    published = json.loads(packed.read("lessons.json"))["week"]
    assert "private" not in published
    assert parse_lesson(published).slides[0].words == "<p>Hello</p>"
    assert not [name for name in packed.namelist() if "templates" in name or "mnist.npz" in name]
    page = index("live/x", [], lessons)
    assert "&lt;script&gt;alert(1)" in page
    assert "<b>One" not in page


def test_the_workflow_passes_actionlint():
    if not (program := find_actionlint()):
        pytest.skip("actionlint is not installed")
    workflow = ROOT / ".github" / "workflows" / "pages.yml"
    checked = subprocess.run([program, workflow], capture_output=True, text=True, check=False)
    assert (checked.returncode, checked.stdout) == (0, "")
