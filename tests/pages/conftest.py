import json
import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest


@pytest.fixture(scope="session")
def run_alone(tmp_path_factory):
    """Unpack a notebook's download, and run its script with no Chalkboard to import."""
    command = [sys.executable, "-E", Path(__file__).with_name("alone.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    env = os.environ | {"MPLBACKEND": "agg"}
    with subprocess.Popen(command, text=True, env=env, **pipes) as runner:

        def run(notebook, edit=lambda script: script):
            folder = tmp_path_factory.mktemp("download")
            ZipFile(BytesIO(notebook.archive())).extractall(folder)
            script = folder / f"{notebook.name}.py"
            script.write_text(edit(script.read_text(encoding="utf-8")), encoding="utf-8")
            print(script, file=runner.stdin, flush=True)
            outcome = json.loads(runner.stdout.readline())
            (folder / "mnist.npz").unlink(missing_ok=True)
            return SimpleNamespace(**outcome, folder=folder)

        yield run
