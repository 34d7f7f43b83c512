import os
import re
import shutil
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.serving import chromium, serve, serve_files
from classroom.site.publish import publish
from stage.rendering import APOLOGY

expect.set_options(timeout=20_000)


def pytest_itemcollected(item):
    """A busy machine can slow a browser past any wait, so a test here gets one more try."""
    item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="session")
def npm():
    if not shutil.which("npm") and not os.environ.get("CI"):
        pytest.skip("npm is not installed")


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def host(npm, tmp_path_factory):
    """A published site, under a sub-path of a plain file server."""
    folder = tmp_path_factory.mktemp("host")
    publish(folder / "course" / "ml", [])
    with serve_files(folder) as server:
        yield SimpleNamespace(url=f"{server.url}/course/ml", folder=folder, server=server)


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a link as a new visitor. No test may log an error, show one, or leave this machine."""
    pages, faults = [], []

    def open_link(link, *, phone=False, at=server.url, tolerated="\0", waits=True, **options):
        size = {"width": 375, "height": 740} if phone else {"width": 1366, "height": 768}
        page = browser.new_context(**{"viewport": size, "has_touch": phone} | options).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "console",
            lambda m: faults.extend(
                [m.text] * (m.type == "error" and not re.search(tolerated, m.text))
            ),
        )
        page.on(
            "request",
            lambda r: faults.extend(
                [r.url] * (urlsplit(r.url).hostname not in ("127.0.0.1", None))
            ),
        )
        page.goto(f"{at}/{link}")
        if waits:
            page.wait_for_selector(".live-root", state="attached")
        pages.append(page)
        return page

    yield open_link
    for page in pages:
        if not page.is_closed():
            faults += page.get_by_text(APOLOGY).all_inner_texts()
        page.context.close()
    assert faults == []
