"""The server calls nobody. The real lookup never runs here: sealed.py puts a mock in its place."""

import sys

import pytest
import sealed
from hands import button
from playwright.sync_api import expect
from sealed import CALLED_OUT, INSIDE, OUTSIDE
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.serving import ROOT, serve

SEALED = [sys.executable, sealed.__file__]
RUN, EVERYWHERE = ["-m", "streamlit", "run"], "--server.address=0.0.0.0"


def welcomes(server, origin):
    try:
        with connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", origin=origin, proxy=None):
            return True
    except InvalidStatus:
        return False


def test_left_to_itself_streamlit_calls_the_mock(tmp_path):
    (tmp_path / "stock.py").write_text("import streamlit as st\napp = st.App(lambda: None)")
    private = "--browser.gatherUsageStats=false"
    with serve([*SEALED, *RUN, str(tmp_path / "stock.py"), EVERYWHERE, private]) as server:
        assert welcomes(server, server.url)
        assert server.log.read_text().count(CALLED_OUT) == 1  # to print it
        assert welcomes(server, f"http://{OUTSIDE}")
        assert server.log.read_text().count(CALLED_OUT) == 2


@pytest.mark.parametrize(
    "command",
    [
        [*RUN, str(ROOT / "app.py")],
        [*RUN, str(ROOT / "app.py"), EVERYWHERE],
        [str(ROOT / "launch.py"), EVERYWHERE],
    ],
)
def test_chalkboard_looks_nothing_up_and_still_checks_the_origin(command):
    with serve([*SEALED, *command, "--server.corsAllowedOrigins=https://course.test"]) as server:
        origins = [server.url, "https://course.test", "https://other.test", f"http://{OUTSIDE}"]
        assert [welcomes(server, origin) for origin in origins] == [True, True, False, False]
        log = server.log.read_text()
        assert CALLED_OUT not in log
        assert f"URL: http://{INSIDE if EVERYWHERE in command else '127.0.0.1'}:" in log


def test_open_to_the_room_share_gives_the_machines_own_address(visit):
    with serve([*SEALED, str(ROOT / "launch.py"), EVERYWHERE]) as server:
        page = visit("curve-fitting?M=7", at=server.url)
        button(page, "Share").click()
        expect(page.get_by_text(f"http://{INSIDE}:{server.port}/curve-fitting?M=7")).to_be_visible()
        expect(page.get_by_text("works only on this machine")).to_have_count(0)
        page.close()
        assert CALLED_OUT not in server.log.read_text()
