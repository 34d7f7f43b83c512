"""Installed outside the checkout, the command does the same job from any folder."""

import re
import sys
from urllib.request import urlopen
from zipfile import ZipFile

import psutil
import pytest
from hands import chart, sees
from installing import built_wheel, installed, run
from playwright.sync_api import expect

from benchmarks.serving import ROOT, serve


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_serves_the_app(visit, tmp_path, source):
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        target = built_wheel(tmp_path)
        tops = {name.split("/")[0] for name in ZipFile(target).namelist()}
        assert {top for top in tops if "dist-info" not in top} == {"ml_chalkboard"}

    programs = installed(target, tmp_path)

    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "engine.md").read_text("utf-8"), re.DOTALL
    )
    (tmp_path / "examples.txt").write_text("\n".join(examples), "utf-8")
    assert len(examples) > 3
    run(programs / "python", "-X", "utf8", "-m", "doctest", "examples.txt", cwd=tmp_path)

    with serve([str(programs / "ml-chalkboard")]) as server:
        listening = [
            c.laddr.ip
            for c in psutil.Process(server.process.pid).net_connections()
            if c.status == "LISTEN"
        ]
        assert listening == ["127.0.0.1"]
        page = visit("curve-fitting?data=bishop", at=server.url)  # a deep link, as the first visit
        sees(page, "Train RMSE 0.187")
        chart(page, "The points and the fit")
        page.get_by_role("link", name="Draw").click()
        sees(page, "I read a 3")
        page.close()


def test_it_works_under_a_base_path(visit):
    with serve(
        [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"), "--server.baseUrlPath=ml"]
    ) as server:
        page = visit("ml/gradient-descent?step=37", at=server.url)
        sees(page, "Step 37")
        chart(page, "Paths")
        page.close()


def test_the_engine_unpacks_nothing_on_import():
    check = "import engine; print(vars(engine.load_mnist()))"
    assert run(sys.executable, "-c", check, cwd=ROOT).strip() == "{}"


def test_on_a_desktop_it_opens_the_browser_and_nothing_covers_the_page(visit, tmp_path):
    opener, opened = tmp_path / "open", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    opener.chmod(0o755)
    (tmp_path / ".cursor").mkdir()  # an editor's settings, on seeing which Streamlit makes an offer
    with serve(headless=False, BROWSER=str(opener), HOME=str(tmp_path)) as server:
        page = visit("curve-fitting", at=server.url)
        offer = page.get_by_test_id("stSkillsNudge")
        expect(offer).to_be_attached()
        expect(offer).to_be_hidden()
        assert opened.read_text().strip() == server.url
        page.close()


def test_scripts_arrive_compressed_and_whole(visit):
    page = visit("curve-fitting")
    chart(page, "The points and the fit")
    scripts = page.evaluate("performance.getEntriesByType('resource').map(r => r.toJSON())")
    scripts = [script for script in scripts if script["name"].endswith(".js")]
    assert (
        sum(s["encodedBodySize"] for s in scripts)
        < sum(s["decodedBodySize"] for s in scripts) / 2.5
    )
    largest = max(scripts, key=lambda script: script["decodedBodySize"])
    with urlopen(largest["name"]) as plain:  # a client that takes no gzip
        assert len(plain.read()) == largest["decodedBodySize"]
