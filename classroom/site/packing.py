"""Pack what the web worker loads: Python itself, the libraries, our code, and MNIST in parts."""

import gzip
import json
import re
import tarfile
from collections.abc import Iterator, Mapping
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from engine.digits.mnist import DATA

from ..editor.document import without_notes
from ..files import PLOTLY, ROOT
from ..lessons.format import Lesson
from .runtime import Runtime

Files = dict[str, bytes]
_PACKAGES = ("engine", "stage", "playgrounds", "classroom")
_OURS_UNUSED = re.compile(
    r"mnist\.npz|^engine/pictures/|^classroom/(live|editor|notebooks/(?!__init__)|lessons/.*\.toml)"
)
_THEIRS_UNUSED = re.compile(
    r"/(tests|f2py|include)/|\.(pyi|pxd|a|h|c)$|dist-info/(?!METADATA)|linux-gnu\.so$"
)
_LICENCE = re.compile(r"(?i)(^|/)(licen[cs]e|copying)[^/]*$")


def compressed(data: bytes) -> bytes:
    """The browser unpacks these itself, since many hosts send such files as they are."""
    return gzip.compress(data, 6, mtime=0)


def pyodide(runtime: Runtime) -> Files:
    with tarfile.open(fileobj=BytesIO(runtime.pyodide)) as archive:
        opened = {member.name: archive.extractfile(member) for member in archive}
        files = {
            name.removeprefix("package/"): file.read() for name, file in opened.items() if file
        }
    lock = {"info": json.loads(files["pyodide-lock.json"])["info"], "packages": {}}
    return {
        # Not every host knows that .mjs is JavaScript.
        "loader.js": files["pyodide.mjs"],
        "module.js": files["pyodide.asm.mjs"],
        "lock": compressed(json.dumps(lock).encode()),
        "wasm": compressed(files["pyodide.asm.wasm"]),
        "stdlib": compressed(_zipped(dict(_unzipped(files["python_stdlib.zip"])))),
    }


def libraries(runtime: Runtime) -> bytes:
    files = (file for wheel in runtime.wheels.values() for file in _unzipped(wheel))
    return compressed(
        _zipped({name: data for name, data in files if not _THEIRS_UNUSED.search(name)})
    )


def ours(lessons: Mapping[str, Lesson]) -> bytes:
    """A site is public, so the lessons go without their notes."""
    kinds = (".py", ".pyi", ".toml", ".npz", ".csv")
    paths = (
        path for name in _PACKAGES for path in (ROOT / name).rglob("*") if path.suffix in kinds
    )
    named = {path.relative_to(ROOT).as_posix(): path for path in paths}
    files = {
        name: path.read_bytes() for name, path in named.items() if not _OURS_UNUSED.search(name)
    }
    texts = {name: without_notes(lesson.source.decode()) for name, lesson in lessons.items()}
    return compressed(_zipped(files | {"lessons.json": json.dumps(texts).encode()}))


def mnist() -> Files:
    """Return an .npz file for each part."""
    parts = _unzipped((DATA / "mnist.npz").read_bytes())
    return {name.removesuffix(".npy"): compressed(_zipped({name: data})) for name, data in parts}


def licences(runtime: Runtime) -> str:
    [plotly] = (file for file in PLOTLY.files or () if file.name == "LICENSE.txt")
    texts = {
        "Chalkboard": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "Its data": (DATA / "README.md").read_text(encoding="utf-8"),
        "Its fonts": (ROOT / "stage/static/fonts/OFL.txt").read_text(encoding="utf-8"),
        "plotly.js": plotly.read_text(encoding="utf-8"),
        "Pyodide and Python": (ROOT / "classroom/site/pyodide.txt").read_text(encoding="utf-8"),
    }
    for requirement, wheel in runtime.wheels.items():
        found = {data.decode() for name, data in _unzipped(wheel) if _LICENCE.search(name)}
        texts[requirement.replace("==", " ")] = "\n\n".join(sorted(found))
    return "\n\n".join(
        f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}" for title, text in texts.items()
    )


def _unzipped(data: bytes) -> Iterator[tuple[str, bytes]]:
    with ZipFile(BytesIO(data)) as archive:
        for member in archive.infolist():
            yield member.filename, archive.read(member)


def _zipped(files: Files) -> bytes:
    """It has no dates, so that the same files give the same bytes, which browsers have already."""
    with ZipFile(file := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return file.getvalue()
