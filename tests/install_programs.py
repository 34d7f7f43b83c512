"""Install what the tests drive, if missing: Chromium, nginx, PostgreSQL, npm, actionlint."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks.serving import ACTIONLINT, find_actionlint, find_browser, find_postgres

missing = ["chromium"] * (not find_browser()) + ["nginx-light"] * (not shutil.which("nginx"))
missing += ["postgresql"] * (not find_postgres()) + ["npm"] * (not shutil.which("npm"))
if missing and shutil.which("apt-get") and os.geteuid() == 0:
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", *missing], check=True)
elif "chromium" in missing:  # without root, Playwright's own copy does
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
if not find_actionlint() and shutil.which("micromamba"):
    into = ["--prefix", str(ACTIONLINT.parents[1]), "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", "--quiet", "--yes", *into, "actionlint"], check=True)
