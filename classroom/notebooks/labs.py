"""The lab at the end of each lesson. It and its solution are one template."""

from engine.digits.mnist import DATA
from engine.regression.samples import BISHOP, Source
from stage import cached

from . import LABS, lab_address
from .data import as_csv
from .download import Files, Notebook
from .filling import Template

DOWNLOADS = {
    lab_address(name, solved=solved): (name, solved) for name in LABS for solved in (False, True)
}


def _data(name: str) -> Files:
    if name == "softmax":
        return {"mnist.npz": (DATA / "mnist.npz").read_bytes}
    _, validation, test = Source().split(len(BISHOP), seed=0)  # as on the page, with Bishop's ten
    sets = {"train": BISHOP, "validation": validation, "test": test}
    return {f"{name}.csv": as_csv(["x", "t"], each.x, each.t) for name, each in sets.items()}


def lab(name: str, *, solved: bool = False) -> Notebook:
    stem = f"{name.replace('-', '_')}_lab"
    template = Template(stem, {}, blank=not solved)
    return Notebook(f"{stem}_solved" if solved else stem, template, _data(name))


@cached
def archive(address: str) -> bytes:
    name, solved = DOWNLOADS[address]
    return lab(name, solved=solved).archive()
