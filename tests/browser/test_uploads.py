"""Uploads wait, are refused, go when they should, and work in another site's frame."""

import json
import shutil
import time
from pathlib import Path
from urllib.request import urlopen

import pytest
from hands import button, sees, settled, upload
from playwright.sync_api import expect

from benchmarks.serving import ROOT, STREAMLIT, serve

HERE = Path(__file__).parent
SECRET = "secret" * 2
TABLE = (f"x,y,note\n1,2,{SECRET}\n" + "".join(f"{n},{n * n % 7},a\n" for n in range(12))).encode()
PHOTO = (HERE.parent / "data" / "pictures" / "lined_3.jpg").read_bytes()
UPLOADS = "**/_stcore/upload_file/**"


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probed")
    shutil.copytree(ROOT / ".streamlit", folder / ".streamlit")
    script = shutil.copy(HERE / "probed_app.py", folder)
    command = [*STREAMLIT, script, "--server.disconnectedSessionTTL=1"]
    with serve(command, CHALKBOARD_MEGABYTES="1", PYTHONPATH=str(ROOT)) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


def probe(server, what):
    with urlopen(f"{server.url}/probe/{what}") as answer:
        return json.load(answer)


def comes_to_nothing(count):
    deadline = time.monotonic() + 20
    while (left := count()) and time.monotonic() < deadline:
        time.sleep(0.2)
    assert left == 0


def test_no_copy_outlasts_a_pictures_reading_a_removal_or_the_hours(visit, probed):
    page = visit("draw", at=probed.url)
    button(page, "Load").click()
    for content, words in [(b"no picture" * 3, "not a PNG"), (PHOTO, "The ink found")]:
        upload(page, "a.jpg", content + SECRET.encode())
        sees(page, words)
        comes_to_nothing(lambda: probe(probed, "copies"))

    page.goto(f"{probed.url}/curve-fitting?data=own")
    upload(page, "a.csv", TABLE)
    page.get_by_text("a.csv: see or change").click()
    assert probe(probed, "copies") > 0
    upload(page, "refused.csv", f"{SECRET},{SECRET},{SECRET}\n".encode())
    sees(page, "The last good reading")
    expect(button(page, "Remove my table")).to_be_in_viewport()
    button(page, "Remove my table").click()
    sees(page, "It needs a column for each input")
    comes_to_nothing(lambda: probe(probed, "copies"))

    settled(page)
    page.get_by_role("textbox").fill(TABLE.decode())
    page.keyboard.press("Control+Enter")
    sees(page, "Pasted table")
    button(page, "Save").click()  # whose buttons hold on to the table
    sees(page, "A notebook that reproduces this")
    page.close()
    time.sleep(2)
    assert probe(probed, "copies") > 0
    probe(probed, "hours-pass")
    assert probe(probed, "copies") == 0


def test_a_visitor_is_told_of_a_wait_and_of_a_refusal_and_loses_nothing(visit, probed):
    page = visit("curve-fitting?data=own", at=probed.url)
    probe(probed, "pause")
    upload(page, "withdrawn.csv", TABLE)
    waiting = page.get_by_text("waiting its turn, behind 1 other")
    expect(waiting).to_be_in_viewport()
    page.get_by_role("button", name="Remove withdrawn.csv").click()
    expect(waiting).to_have_count(0)
    assert probe(probed, "arrivals") == 0
    upload(page, "first.csv", TABLE)
    expect(waiting).to_be_in_viewport()
    page.reload()
    expect(waiting).to_be_in_viewport()
    probe(probed, "resume")
    page.get_by_text("first.csv: see or change").click()
    expect(waiting).to_have_count(0)

    for rows, words in [(300_000, "too many uploads"), (100_000, "too full")]:
        upload(page, "large.csv", b"x,y\n" + b"1,2\n" * rows)
        refusal = page.get_by_role("alert").filter(has_text=words)
        expect(refusal).to_be_in_viewport()
        expect(refusal).to_contain_text("first.csv")
        sees(page, "Train RMSE")
    upload(page, "second.csv", TABLE)
    sees(page, "second.csv: see or change")
    expect(refusal).to_have_count(0)
    assert probe(probed, "arrivals") == 0
    page.close()


def test_only_our_own_page_may_upload_and_a_file_that_it_never_asks_for_goes(visit, probed):
    page, held_back = visit("curve-fitting?data=own", at=probed.url), []
    page.route(UPLOADS, lambda route: held_back.append(route.request.url))
    upload(page, "a.csv", TABLE)
    comes_to_nothing(lambda: page.wait_for_timeout(50) or int(not held_back))
    file = {"file": {"name": "a.csv", "mimeType": "text/csv", "buffer": b"secret" * 10}}

    def status(**headers):
        return page.request.put(held_back[0], multipart=file, headers=headers).status

    others = [f"http://localhost:{probed.port}", "http://127.0.0.1:1", "null", "http://["]
    assert {status(), *(status(origin=origin) for origin in others)} == {403}
    assert status(origin=probed.url) == 204
    assert probe(probed, "copies?times=9") > 0
    probe(probed, "minute-passes")
    comes_to_nothing(lambda: probe(probed, "copies?times=9") + probe(probed, "arrivals"))


def test_an_upload_works_in_another_sites_frame(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://localhost:{server.port}/_stcore/health")
        source = f"{server.url}/curve-fitting?data=own&embed=true"
        page.evaluate(
            "html => document.body.innerHTML = html",
            f'<iframe src="{source}" width="1000" height="700"></iframe>',
        )
        frame = page.frame_locator("iframe")
        upload(frame, "a.csv", TABLE)
        expect(frame.get_by_text("a.csv: see or change")).to_be_in_viewport()
        sees(frame, "Train RMSE")
        assert "xsrf" not in frame.locator("body").evaluate("() => document.cookie")
