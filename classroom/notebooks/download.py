"""A notebook, the same as a script, and the files that they read, in one zip archive."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from io import BytesIO
from textwrap import fill
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from .filling import WIDTH, Step, Template, as_a_module

Files = Mapping[str, Callable[[], bytes]]  # each is made only if it is downloaded

_ABOUT = {
    "careful": "Chalkboard's least-squares solver, for numbers that the plain formula cannot hold.",
    "checks": "The lab's checks. Each tries your code on small examples, and says what it finds.",
}
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_IN_ITS_FOLDER = "os.chdir(os.path.dirname(os.path.abspath(__file__)))"


@dataclass(frozen=True)
class Notebook:
    name: str  # of its files
    template: Template
    data: Files = field(default_factory=dict)

    @cached_property
    def beside(self) -> Files:
        modules = {
            f"{file}.py": as_a_module(definitions, _ABOUT[file]).encode
            for file, definitions in self.template.program.apart.items()
        }
        return {**self.data, **modules}

    @property
    def steps(self) -> list[Step]:
        """The first says what the notebook is and what it needs, and does the importing."""
        title, *rest = self.template.steps
        needs = "It needs only NumPy and Matplotlib."
        if self.beside:
            files = ", ".join(f"`{name}`" for name in self.beside)
            needs += (
                f" Keep {files} in the same folder. In Colab, open the folder icon at the left, and"
                f" upload {'them' if len(self.beside) > 1 else 'it'} there."
            )
        code = f"{self.template.program.head()}\n\n{title.code}".strip()
        return [Step([*title.paragraphs, needs], code), *rest]

    def script(self) -> str:
        """Editors such as VS Code and Spyder run each part after `# %%` as a cell."""
        first, *rest = self.steps
        if self.beside:
            first = replace(first, code=f"import os\n{first.code}\n\n{_IN_ITS_FOLDER}")
        return "\n\n".join(map(_as_a_cell, [first, *rest])) + "\n"

    def ipynb(self) -> str:
        from nbformat import v4  # slow to import, and Save shows only the script at first

        cells = []
        for number, step in enumerate(self.steps):
            cells.append(v4.new_markdown_cell("\n\n".join(step.paragraphs), id=f"words-{number}"))
            if step.code:
                cells.append(v4.new_code_cell(step.code, id=f"code-{number}"))
        return str(v4.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})))

    def archive(self) -> bytes:
        file = BytesIO()
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr(f"{self.name}.ipynb", self.ipynb())
            archive.writestr(f"{self.name}.py", self.script())
            for name, content in self.beside.items():
                archive.writestr(name, content(), ZIP_STORED if name.endswith(".npz") else None)
        return file.getvalue()


def _as_a_cell(step: Step) -> str:
    words = (
        fill(each, WIDTH, initial_indent="# ", subsequent_indent="# ") for each in step.paragraphs
    )
    return "\n\n".join(filter(None, ["# %%\n" + "\n#\n".join(words), step.code]))
