"""Install Chalkboard outside the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from benchmarks.serving import ROOT


def run(*command, **options):
    return subprocess.run(
        [*map(str, command)], check=True, capture_output=True, text=True, **options
    ).stdout


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def installed(target, folder):
    """Return the programs of a new environment. It borrows this one's, so nothing is downloaded."""
    venv.create(folder / "env")
    programs = folder / "env" / "bin"
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder / "env"}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(programs / "python", "-m", "pip", "install", "--no-deps", "--no-build-isolation", target)
    return programs
