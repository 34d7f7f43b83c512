"""With no Docker, carry out the Dockerfile's COPY, ENV, CMD and HEALTHCHECK in a folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import sealed
from hands import OVERFLOWING, button, chart
from playwright.sync_api import expect

from benchmarks.serving import ROOT, free_port, wait_for

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
LET_IN = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)


def instruction(name):
    """Return the last one's arguments."""
    return re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)[-1]


def python_arguments(name):
    program, *arguments = json.loads(re.search(r"\[.*", instruction(name))[0])
    assert program == "python"
    return arguments


class Container:
    def __init__(self, folder):
        self.app, self.volume = (folder / instruction(n)[1:] for n in ("WORKDIR", "VOLUME"))
        self.volume.mkdir()
        assert instruction("COPY") == ". ."
        for name in LET_IN:
            (self.app / name).parent.mkdir(parents=True, exist_ok=True)
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, self.app / name)
        settings = instruction("ENV").replace(f"{instruction('VOLUME')}/", f"{self.volume}/")
        self.env = dict(setting.split("=") for setting in settings.split())
        assert self.env["STREAMLIT_SERVER_PORT"] == instruction("EXPOSE")
        self.port, self.log = free_port(), folder / "log"
        self.env |= {
            "STREAMLIT_SERVER_PORT": str(self.port),
            "STREAMLIT_SERVER_BASE_URL_PATH": "ml",
        }
        self.env |= {"HOME": str(folder), "PATH": os.environ["PATH"]}

    @contextmanager
    def running(self):
        command = [sys.executable, sealed.__file__, *python_arguments("CMD")]
        with self.log.open("wb") as log:
            process = subprocess.Popen(command, cwd=self.app, env=self.env, stdout=log, stderr=log)
        try:
            assert wait_for(self.port, process), self.log.read_text()
            yield
            process.terminate()  # as `docker stop` does
            process.wait(30)
        finally:
            process.kill()
            process.wait()

    def is_healthy(self):
        command = [sys.executable, *python_arguments("HEALTHCHECK")]
        check = subprocess.run(command, cwd=self.app, env=self.env, capture_output=True)
        return check.returncode == 0


def test_the_image_has_what_the_wheel_has_and_does_not_run_as_root():
    hatch = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]
    wheel = hatch["build"]["targets"]["wheel"]["only-include"]
    assert set(LET_IN) == {*wheel, "requirements.txt", "deploy/health.py"}
    assert int(instruction("USER")) > 0
    assert f"useradd --uid {instruction('USER')} " in instruction("RUN")


def test_it_serves_keeps_classes_in_its_volume_and_never_offers_its_own_address(visit, tmp_path):
    container = Container(tmp_path)
    options = {"at": f"http://127.0.0.1:{container.port}/ml", "tolerated": "WebSocket"}
    with container.running():
        assert container.is_healthy()
        page = visit("curve-fitting", **options)
        chart(page, "The points and the fit")
        button(page, "Share").click()
        expect(page.get_by_text("the machine that runs its container")).to_be_in_viewport()
        assert sealed.INSIDE not in page.content()
        page.close()
        wall = visit("lessons?lesson=fit", **options)
        button(wall, "Start a class").click()
        expect(wall.get_by_text("-p 8501:8501")).to_be_in_viewport(ratio=1)
        assert wall.evaluate(OVERFLOWING) == []
        assert sealed.INSIDE not in wall.content()
        code = wall.locator("[data-class-code]").get_attribute("data-class-code")
    assert "Asked to listen on 0.0.0.0" in container.log.read_text()
    assert not re.search(f"{sealed.CALLED_OUT}|Traceback", container.log.read_text())
    assert not container.is_healthy()
    assert (container.volume / "classes.sqlite").exists()
    with container.running():
        visit(f"join?code={code}", phone=True, **options).close()
        expect(wall.get_by_text("1 joined")).to_be_in_viewport()
        wall.close()
