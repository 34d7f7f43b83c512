"""Start a server and a browser on this machine. The browser tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
STREAMLIT = [sys.executable, "-m", "streamlit", "run"]
ACTIONLINT = Path(sys.prefix) / "actionlint" / "bin" / "actionlint"  # if the tests installed it
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self) -> float:
        return float(psutil.Process(self.process.pid).memory_info().rss / 10**6)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(port: int, process: subprocess.Popen[bytes]) -> bool:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline and process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        time.sleep(0.01)
    return False


@contextmanager
def serve(
    command: Sequence[str] = (*STREAMLIT, str(ROOT / "app.py")),
    headless: bool = True,
    port: int | None = None,
    **environment: str,
) -> Iterator[Server]:
    """Run a Streamlit command from an empty folder, on a free port. Its classes go there too."""
    port = port or free_port()
    with TemporaryDirectory() as folder, (Path(folder) / "log").open("wb") as log:
        process = subprocess.Popen(
            [*command, f"--server.port={port}", f"--server.headless={headless}"],
            cwd=folder,
            env=os.environ | {"CHALKBOARD_DATABASE": f"sqlite:///{folder}/classes"} | environment,
            stdout=log,
            stderr=log,
        )
        try:
            if not wait_for(port, process):
                raise RuntimeError(f"The server did not start:\n{Path(log.name).read_text()}")
            yield Server(port, process, Path(log.name))
        finally:
            process.kill()
            process.wait()


@contextmanager
def serve_peer(script: str) -> Iterator[Server]:
    """Run one of the stock apps with our own Streamlit settings, and one BLAS thread as we have."""
    with TemporaryDirectory() as folder:
        shutil.copytree(ROOT / ".streamlit", Path(folder) / ".streamlit")
        command = [*STREAMLIT, str(shutil.copy(ROOT / "benchmarks" / script, folder))]
        with serve(command, PYTHONPATH=str(ROOT), OPENBLAS_NUM_THREADS="1") as server:
            yield server


@contextmanager
def serve_files(folder: Path) -> Iterator[Server]:
    """Run Python's plain file server, which compresses nothing and logs each request."""
    port = free_port()
    command = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", str(folder), str(port)]
    with TemporaryDirectory() as spare, (Path(spare) / "log").open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            assert wait_for(port, process)
            yield Server(port, process, Path(log.name))
        finally:
            process.kill()
            process.wait()


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def find_actionlint() -> str | None:
    return shutil.which("actionlint") or shutil.which(ACTIONLINT)


def find_postgres() -> Path | None:
    """Return the folder of PostgreSQL's server programs. Debian keeps it off PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(program).resolve().parent for program in found if program), None)


@contextmanager
def postgres() -> Iterator[str]:
    """Run an empty PostgreSQL, and yield its URL. It refuses to run as root."""
    programs, port = find_postgres(), free_port()
    assert programs, "PostgreSQL is not installed."
    user = "nobody" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder:

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        run("initdb", "--username=chalkboard", "--auth=trust", "--encoding=UTF8", "--no-sync")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql+psycopg://chalkboard@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def chromium() -> Iterator[Browser]:
    """Use the Chromium or Chrome on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser())
