"""The shipped configuration, in a real nginx, in front of two processes."""

import csv
import gzip
import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from itertools import cycle
from pathlib import Path
from secrets import token_hex
from threading import Event
from urllib.request import urlopen

import pytest
from attending import asking
from hands import button, download, sees, upload
from playwright.sync_api import expect
from test_live_class import OUTAGE, WALL, in_view, presenter_of
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.serving import ROOT, free_port, serve, wait_for
from stage.options import query

TABLE = b"x,y\n" + b"".join(b"%d,%d\n" % (n, n % 97) for n in range(200_000))  # over nginx's 1 MB
# A process that refuses an address's third wrong code, and keeps nobody waiting.
STRICT = f"""import sys; sys.path.insert(0, {str(ROOT)!r})
import launch; from classroom.live import codes
codes.FREE_GUESSES, codes.GAP = 1, 1000; launch.main()"""

pytestmark = pytest.mark.skipif(
    not shutil.which("nginx") and not os.environ.get("CI"), reason="nginx is not installed"
)


@contextmanager
def nginx(servers, edits=()):
    """Yield its plain port. Each answer also names the process that gave it."""
    with tempfile.TemporaryDirectory() as folder:
        port, named = free_port(), "add_header Process $upstream_addr; add_header"
        edits = {":8080": f":{port}", "add_header": named, **dict(edits)}
        edits |= {":8501 ": f":{servers[0].port} ", ":8502 ": f":{servers[-1].port} "}
        for file in (ROOT / "deploy").glob("*.conf"):
            text = re.sub("|".join(map(re.escape, edits)), lambda m: edits[m[0]], file.read_text())
            (Path(folder) / file.name).write_text(text)
        Path(folder).chmod(0o755)  # started by root, nginx's workers run as nobody
        process = subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-g", "daemon off;"])
        try:
            assert wait_for(port, process)
            yield port
        finally:
            process.terminate()
            process.wait()


@pytest.fixture
def hall(tmp_path):
    database = {"CHALKBOARD_DATABASE": f"sqlite:///{tmp_path}/classes"}
    with serve(**database) as first, serve(**database) as second, nginx([first, second]) as port:
        yield f"http://127.0.0.1:{port}", [first, second]


def test_visitors_spread_upload_and_survive_a_stopped_process(visit, hall):
    url, servers = hall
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
        upload(page, "big.csv", TABLE)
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


def cookie_for(url, server):
    while True:
        with urlopen(f"{url}/_stcore/health") as answer:
            if answer.headers["Process"] == f"127.0.0.1:{server.port}":
                return re.search(r"chalkboard=(\w+)", str(answer.headers))[1]


def join(line, link, key, event=None):
    """Send one message of a phone's, and return the reply's text."""
    message = {"page": "join", "link": link, "event": event, "bare": True, "key": key}
    line.send(json.dumps(message | {"id": token_hex(8)}))
    while "id" not in json.loads(reply := line.recv(30)):
        pass
    return reply


@contextmanager
def channel(url, headers, **options):
    address = f"{url.replace('http', 'ws')}/channel"
    with connect(address, additional_headers=headers, proxy=None, **options) as line:
        line.send(json.dumps(token_hex(16)))
        yield line


def test_a_class_loses_no_answer_and_nobody_when_one_of_two_processes_is_killed(visit, hall):
    (url, (doomed, spared)), place = hall, asking("Vote", 2)
    cookies = [cookie_for(url, server) for server in (doomed, spared)]

    def browser(link, cookie, **options):
        jar = {"cookies": [{"name": "chalkboard", "value": cookie, "url": url}]}
        return visit(link, at=url, tolerated=OUTAGE, storage_state=jar, **options)

    wall = browser(f"lessons?{query(place.link())}", cookies[0], viewport=WALL)
    button(wall, "Start a class").click()
    code = wall.locator("[data-class-code]").get_attribute("data-class-code")
    presenter = presenter_of(wall)
    phones = [browser(f"join?code={code}", cookie, phone=True) for cookie in cookies]
    in_view(wall, "2 joined")
    wall.keyboard.press("PageDown")
    for phone in phones:
        phone.locator("[data-control=send]").first.tap()
        in_view(phone, "Sent: A")

    def keep_voting(cookie, voted):
        """Return the last acknowledged vote with any sent since, and the one that was kept."""
        key, link, headers = token_hex(16), f"code={code}", {"Cookie": f"chalkboard={cookie}"}
        may_be = set()
        try:
            with channel(url, headers) as line:
                for letter in cycle("BCD"):
                    may_be.add(letter)
                    vote = {"press": "send", "verb": f"{place.number} {letter}"}
                    assert f"Sent: {letter}" in join(line, link, key, vote)
                    may_be = {letter}
                    voted.set()
                    if killed.wait(0.02):
                        break
        except ConnectionClosed:
            assert cookie == cookies[0]
        doomed.process.wait()
        with channel(url, headers) as line:
            return may_be, re.search(r"Sent: (\w)", join(line, link, key))[1]

    killed, voted = Event(), [Event() for _ in range(12)]
    with ThreadPoolExecutor(len(voted)) as threads:
        try:
            results = threads.map(keep_voting, cycle(cookies), voted)
            assert all(each.wait(30) for each in voted)
            in_view(wall, "14 of 14 answered")
        finally:
            doomed.process.kill()
            killed.set()
        phones[0].locator("[data-control=send]").last.tap()  # before it has reconnected
        results = list(results)
    assert all(kept in may_be for may_be, kept in results)

    in_view(phones[0], "Sent: D")
    phones[1].reload()
    in_view(phones[1], "Sent: A")
    in_view(presenter, "14 of 14 answered")
    button(presenter, "Reveal").click()
    button(wall, "Show the answer").click()
    in_view(phones[0], "that is right")
    rows = csv.DictReader(download(presenter, "Download the answers").decode().splitlines())
    stored = {int(row["student"]): row["answer"] for row in rows}
    assert (stored.pop(1), stored.pop(2)) == ("D", "A")
    assert sorted(stored.values()) == sorted(kept for _, kept in results)
    assert "Traceback" not in spared.log.read_text()
    for page in (wall, presenter, *phones):
        page.close()


@pytest.fixture(scope="module")
def https():
    """Yield the plain port, the secure one, and what trusts a certificate made for the purpose."""
    with tempfile.TemporaryDirectory() as folder, serve([sys.executable, "-c", STRICT]) as server:
        make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        names = "-subj /CN=ml.example.edu -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(f"{make} {names}".split(), cwd=folder, check=True, capture_output=True)
        (renewal := Path(folder, ".well-known/acme-challenge")).mkdir(parents=True)
        (renewal / "token").write_text("proof")
        Path(folder).chmod(0o755)
        plain, secure = free_port(), free_port()
        edits = {
            "# include": "include",
            "/etc/letsencrypt/live/ml.example.edu": folder,
            "/var/www/html": folder,
            "listen 80": f"listen 127.0.0.1:{plain}",
            "listen 443": f"listen 127.0.0.1:{secure}",
        }
        with nginx([server], edits):
            yield plain, secure, ssl.create_default_context(cafile=f"{folder}/fullchain.pem")


def get(connection, path, **headers):
    with closing(connection):
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        return answer, answer.read()


def test_https_redirects_compresses_once_and_lets_its_certificate_be_renewed(https):
    plain, port, trust = https
    moved, _ = get(HTTPConnection("127.0.0.1", plain), "/join?code=B", Host="ml.example.edu")
    assert (moved.status, moved.headers["Location"]) == (301, "https://ml.example.edu/join?code=B")
    secure = HTTPSConnection("127.0.0.1", port, context=trust)
    assert get(secure, "/.well-known/acme-challenge/token")[1] == b"proof"
    script = re.search(r'src="\.(/static/js/[^"]+)"', get(secure, "/")[1].decode())[1]
    for path in ("/", script):  # nginx compresses the first, and Chalkboard the second
        answer, packed = get(secure, path, **{"Accept-Encoding": "gzip"})
        assert answer.headers.get_all("Content-Encoding") == ["gzip"]
        assert gzip.decompress(packed) == get(secure, path)[1]


def test_over_https_a_page_takes_an_upload_and_a_class_has_a_secure_address(visit, https):
    url = f"https://127.0.0.1:{https[1]}"
    page, sockets = visit("", at=url, ignore_https_errors=True), set()
    page.on("websocket", lambda s: s.on("framereceived", lambda _: sockets.add(s.url)))
    page.goto(f"{url}/curve-fitting?data=own")
    upload(page, "small.csv", b"\n".join(TABLE.split()[:30]))
    sees(page, "Train RMSE")
    assert sockets == {f"wss://127.0.0.1:{https[1]}/{end}" for end in ("channel", "_stcore/stream")}
    cookies = {cookie["name"]: cookie["secure"] for cookie in page.context.cookies()}
    assert cookies.keys() >= {"chalkboard", "_streamlit_xsrf"}
    assert all(cookies.values())

    # The page says that it was reached by name. Nothing is asked of that name.
    page.add_init_script("""const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            send.call(this, text.replace?.("127.0.0.1", "ml.example.edu") ?? text) }""")
    page.goto(f"{url}/lessons?lesson=fit")
    button(page, "Start a class").click()
    name = f"A QR code of https://ml.example.edu:{https[1]}/join?code="
    expect(page.get_by_role("img", name=name)).to_be_in_viewport(ratio=1)
    page.close()


def test_wrong_codes_count_against_the_visitors_own_address_whatever_they_claim(https):
    _, port, trust = https

    def is_refused(own, claimed):
        options = {"ssl": trust, "source_address": (own, 0)}
        with channel(f"https://127.0.0.1:{port}", {"X-Forwarded-For": claimed}, **options) as line:
            reply = join(line, "code=AAAAA", token_hex(16))
        assert "Too many wrong" in reply or "There is no class" in reply
        return "Too many wrong" in reply

    assert [is_refused("127.0.0.2", f"192.0.2.{n}") for n in range(3)] == [False, False, True]
    assert not is_refused("127.0.0.3", "127.0.0.2")


def has_session(server):
    with urlopen(f"{server.url}/_stcore/metrics") as metrics:
        return re.search(r"^active_sessions [1-9]", metrics.read().decode(), re.MULTILINE)
