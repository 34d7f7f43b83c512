"""Install what the tests drive, if missing: browsers, nginx, PostgreSQL, npm, actionlint."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from browser.other_browsers import GECKODRIVER, programs

from benchmarks.serving import ACTIONLINT, find_actionlint, find_browser, find_postgres

missing = ["chromium"] * (not find_browser()) + ["nginx-light"] * (not shutil.which("nginx"))
missing += ["postgresql"] * (not find_postgres()) + ["npm"] * (not shutil.which("npm"))
missing += [name for name, path in programs().items() if not path and name != "geckodriver"]
if missing and shutil.which("apt-get") and os.geteuid() == 0:
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", *missing], check=True)
elif "chromium" in missing:  # without root, Playwright's own copy does
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
# Debian has neither of these.
for program, found in ((ACTIONLINT, find_actionlint()), (GECKODRIVER, programs()["geckodriver"])):
    if not found and shutil.which("micromamba"):
        what = ["--prefix", str(program.parents[1]), "--channel", "conda-forge", program.name]
        subprocess.run(["micromamba", "create", "--quiet", "--yes", *what], check=True)
