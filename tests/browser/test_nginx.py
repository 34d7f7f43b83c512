import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.request import urlopen

import pytest
from hands import sees, upload
from playwright.sync_api import expect

from benchmarks.serving import ROOT, free_port, serve, wait_for


@pytest.fixture
def hall():
    """The shipped configuration, on free ports, in front of two processes."""
    if not shutil.which("nginx") and not os.environ.get("CI"):
        pytest.skip("nginx is not installed")
    with serve() as first, serve() as second, tempfile.TemporaryDirectory() as folder:
        port, text = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
        for usual, free in [(8080, port), (8501, first.port), (8502, second.port)]:
            text = text.replace(f":{usual}", f":{free}")
        Path(folder).chmod(0o755)  # started by root, nginx's workers run as nobody
        (Path(folder) / "nginx.conf").write_text(text)
        nginx = subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-g", "daemon off;"])
        try:
            assert wait_for(port, nginx)
            yield f"http://127.0.0.1:{port}", [first, second]
        finally:
            nginx.terminate()
            nginx.wait()


def test_visitors_spread_upload_and_survive_a_stopped_process(visit, hall):
    url, servers = hall
    table = b"x,y\n" + b"".join(
        b"%d,%d\n" % (n, n % 97) for n in range(200_000)
    )  # over nginx's usual 1 MB
    pages, used = [], set()
    while len(used) < 2:  # all from one address. Each visitor tosses a coin.
        assert len(pages) < 20
        pages.append(
            page := visit(
                "curve-fitting?data=own",
                at=url,
                tolerated="WebSocket|Client Error|disconnected|50[24]",
            )
        )
        upload(page, "big.csv", table)
        with page.expect_download():  # a download is held by the process that made it
            page.get_by_role("button", name="Download predictions").click()
        used |= {s.port for s in servers if has_session(s)}

    for page in pages:
        page.get_by_text("Bishop’s ten").click()
        sees(page, "Train RMSE 0.187")
        page.get_by_role("slider", name="Degree M").fill("9")
        page.wait_for_url("**/*M=9*")
    servers[0].process.kill()
    for page in pages:
        page.get_by_role("slider", name="ln λ").press("End")
        page.wait_for_url("**/*M=9&ln_lambda=5&data=bishop")
        expect(page.locator(".sentence")).to_contain_text("underfits")
        page.close()


def has_session(server):
    with urlopen(f"{server.url}/_stcore/metrics") as metrics:
        return re.search(r"^active_sessions [1-9]", metrics.read().decode(), re.MULTILINE)
