"""Fetch Pyodide with npm and the libraries with pip, check them, and keep them in a cache."""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from engine.errors import InputError

SETTING = "CHALKBOARD_CACHE"
PINS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MINUTES = 10  # that a download may take


@dataclass(frozen=True)
class Runtime:
    pyodide: bytes  # npm's archive
    wheels: dict[str, bytes]  # by requirement


def fetch() -> Runtime:
    [pyodide] = _fetched(PINS["npm"], "npm", _npm).values()
    return Runtime(pyodide, _fetched(PINS["pip"], "pip", _pip))


def _npm(wanted: list[str]) -> list[str]:
    if not (npm := shutil.which("npm")):
        raise InputError("npm is missing. It comes with Node.js, and is needed to fetch Pyodide.")
    return [npm, "pack", "--ignore-scripts", "--fetch-retries=0", "--loglevel=error", *wanted]


def _pip(wanted: list[str]) -> list[str]:
    platforms = [f"--platform={platform}" for platform in PINS["platforms"]]
    only = ["--no-deps", "--only-binary=:all:", f"--python-version={PINS['python']}", *platforms]
    return [sys.executable, "-m", "pip", "download", "--quiet", "--retries=1", *only, *wanted]


def _fetched(
    pins: Mapping[str, str], tool: str, command: Callable[[list[str]], list[str]]
) -> dict[str, bytes]:
    """The cache names each file by its hash, which is checked again at every use."""
    cache = Path(os.environ.get(SETTING) or user_cache_path("ml-chalkboard", appauthor=False))
    cache.mkdir(parents=True, exist_ok=True)

    def kept() -> dict[str, bytes]:
        files = {name: cache / digest for name, digest in pins.items()}
        found = {name: file.read_bytes() for name, file in files.items() if file.is_file()}
        return {name: data for name, data in found.items() if _hash(data) == pins[name]}

    if wanted := [*pins.keys() - kept()]:
        print(f"Fetching {', '.join(sorted(wanted))} with {tool}.", flush=True)
        with TemporaryDirectory(dir=cache) as folder:
            _run(tool, command(wanted), folder)
            for file in Path(folder).iterdir():
                if (digest := _hash(file.read_bytes())) in pins.values():
                    file.replace(cache / digest)
    if wrong := pins.keys() - (checked := kept()):
        raise InputError(f"What {tool} gave for {min(wrong)} does not match its checksum.")
    return checked


def _run(tool: str, command: list[str], folder: str) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=60 * MINUTES)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        said = (error.stderr or b"").decode(errors="replace").strip().splitlines()
        raise InputError(
            f"{tool} could not fetch the runtime. The first publishing needs a network that reaches"
            f" {tool}’s registry. It said:\n" + "\n".join(f"  {line[:200]}" for line in said[-4:])
        ) from None


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()
