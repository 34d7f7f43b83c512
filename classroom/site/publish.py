"""`ml-chalkboard publish FOLDER [LESSON.toml …]` writes a static site."""

import argparse
import json
import shlex
import sys
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from pathlib import Path

from engine.errors import InputError
from playgrounds.own_data import is_an_upload
from stage.options import query

from ..files import PLOTLY_BUILDS, STAGE, files_in
from ..lessons.format import SHIPPED, Lesson, shipped
from ..lessons.library import from_file
from ..notebooks import lab_address, labs
from . import folder, home, packing, runtime
from .openings import openings
from .packing import Files

_STATIC = files_in(Path(__file__).with_name("static"))
_NOT_THE_PAGES = ("bare.js", "worker.js", "offline.js", *PLOTLY_BUILDS)


def publish(place: Path, lesson_files: Sequence[Path]) -> Files:
    folder.written_before(place)  # a refusal should come at once
    lessons = _read(lesson_files) | {name: shipped(name) for name in SHIPPED}
    files = site(lessons, runtime.fetch())
    folder.write(place, files)
    return files


def _read(files: Sequence[Path]) -> dict[str, Lesson]:
    lessons, mistakes = {}, []
    for file in dict.fromkeys(file.absolute() for file in files):
        try:
            if file.stem in lessons:
                raise InputError(
                    f"Two lessons are called {file.name}, and each needs its own link."
                )
            lessons[file.stem] = _without_uploads(from_file(file), file)
        except InputError as mistake:
            mistakes.append(str(mistake))
        else:
            print(
                *(f"{file.name}: {each}\n" for each in lessons[file.stem].remarks), sep="", end=""
            )
    if mistakes:
        raise InputError("\n".join(mistakes))
    return lessons


def _without_uploads(lesson: Lesson, file: Path) -> Lesson:
    for chapter in lesson.chapters:
        if any(is_an_upload(slide.options) for slide in chapter.slides):
            raise InputError(
                f"{file.name}: a step of “{chapter.title}” needs an upload, and a site takes none."
                " Give that step a table."
            )
    return lesson


def site(lessons: Mapping[str, Lesson], python: runtime.Runtime) -> Files:
    """Most files are named by their content, so a browser may keep them for ever."""
    files: Files = {}

    def add(place: str, content: bytes, ending: str = ".bin") -> dict[str, object]:
        files[path := f"{place}-{_hash(content)}{ending}"] = content
        return {"path": path, "bytes": len(content)}

    packed = packing.pyodide(python)
    packed |= {"libraries": packing.libraries(python), "chalkboard": packing.ours(lessons)}
    manifest: dict[str, dict[str, object]] = {"python": {}, "mnist": {}, "openings": {}}
    for name, content in packed.items():
        stem, ending = Path(name).stem, Path(name).suffix or ".bin"
        manifest["python"][stem] = add(f"python/{stem}", content, ending)
    for links, answers in openings(lessons):
        path = add("openings/first", packing.compressed(answers))["path"]
        manifest["openings"] |= {query(sorted(link.items())): path for link in links}

    scripts = {name: path.read_bytes() for name, path in (STAGE | _STATIC | PLOTLY_BUILDS).items()}
    offline = scripts.pop("offline.js")
    ahead = [*files]  # what a first visit keeps, so that the next needs no network
    manifest["mnist"] |= {
        name: add(f"mnist/{name}", part) for name, part in packing.mnist().items()
    }
    scripts["manifest.js"] = f"export default {json.dumps(manifest)};\n".encode()
    live = f"live/{_hash(b''.join(scripts.values()))}"
    files |= {f"{live}/{name}": content for name, content in scripts.items()}
    ahead += [f"{live}/{name}" for name in scripts]

    for lab in {lab for lesson in lessons.values() for lab in lesson.labs}:
        files[lab_address(lab)] = labs.archive(lab_address(lab))
    modules = [name for name in scripts if name not in _NOT_THE_PAGES]
    files["index.html"] = home.index(live, modules, lessons).encode()
    files["licences.txt"] = packing.licences(python).encode("utf-8-sig")
    files[".nojekyll"] = b""  # or GitHub Pages would rewrite the site
    # A browser renews what it keeps when offline.js changes, so that has the page's hash too.
    lists = {
        "ahead": ahead,
        "later": sorted(files.keys() - ahead),
        "page": _hash(files["index.html"]),
    }
    return files | {"offline.js": f"const FILES = {json.dumps(lists)};\n".encode() + offline}


def _hash(content: bytes) -> str:
    return blake2b(content, digest_size=6).hexdigest()


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "ml-chalkboard publish",
        description="Write the lessons and the playgrounds as a site that needs no server.",
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="new, or published before")
    parser.add_argument(
        "lessons", type=Path, nargs="*", metavar="LESSON.toml", default=[], help="your own"
    )
    given = parser.parse_args(arguments)
    try:
        if given.folder.suffix.lower() == ".toml":
            raise InputError("Name the folder first, and then the lessons.")
        files = publish(given.folder, given.lessons)
    except InputError as refusal:
        sys.exit(f"{refusal}\nNothing was published.")
    except OSError as error:
        sys.exit(
            f"{error.filename} could not be written: {error.strerror}.\nNothing was published."
        )
    megabytes, there = sum(map(len, files.values())) / 1e6, shlex.quote(str(given.folder))
    print(f"Wrote {megabytes:.0f} MB to {there}. Put it on any static host, or try it with:")
    print(f"  python3 -m http.server --bind 127.0.0.1 -d {there}")


if __name__ == "__main__":
    main()
