"""Put a site into its folder: all of it or none, and over nothing that publishing did not write."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import InputError

RECORD = ".chalkboard-site"  # lists the files that publishing has written
_LAST = ("index.html", "offline.js", RECORD)  # they point to the others


def written_before(folder: Path) -> set[str]:
    """Refuse a folder that holds anything, unless it is a published site."""
    if (folder / RECORD).is_file():
        listed = (folder / RECORD).read_text(encoding="utf-8").splitlines()
        return {
            name for name in listed if (folder / name).resolve().is_relative_to(folder.resolve())
        }
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder} is not a site that Chalkboard has published. Name a new folder."
        )
    return set()


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """What its owner has added, such as .git or CNAME, stays."""
    before = written_before(folder) | {RECORD}
    folders = {str(parent) for name in files for parent in Path(name).parents}
    theirs = [name for name in files if name not in before and (folder / name).exists()]
    if theirs := theirs + [name for name in folders if (folder / name).is_file()]:
        raise InputError(f"{folder / theirs[0]} is not Chalkboard’s, and would be overwritten.")
    files = {**files, RECORD: "\n".join(sorted(files)).encode()}
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(
        prefix=".publishing-", dir=folder if folder.exists() else folder.parent
    ) as spare:
        ready = Path(spare) / "site"
        for name, content in files.items():
            (ready / name).parent.mkdir(parents=True, exist_ok=True)
            (ready / name).write_bytes(content)
        if not folder.exists():
            ready.rename(folder)
            return
        # If it is cut off now, the old site still works, and the next publishing knows every file.
        (folder / RECORD).write_text("\n".join(sorted(before | files.keys())), encoding="utf-8")
        for name in sorted(files, key=lambda name: _LAST.index(name) if name in _LAST else -1):
            if name == RECORD:
                _remove(folder, before - files.keys())
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (ready / name).replace(folder / name)


def _remove(folder: Path, names: set[str]) -> None:
    for name in filter(None, names):
        (folder / name).unlink(missing_ok=True)
        if (parent := (folder / name).parent) != folder:
            with suppress(OSError):  # it is not empty
                parent.rmdir()
