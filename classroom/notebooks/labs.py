"""The lab at the end of each lesson. It and its solution are one template."""

from playgrounds.curve_fitting.options import CurveOptions
from playgrounds.curve_fitting.study import origin, unedited
from stage import cached

from . import LABS, lab_address
from .data import MNIST, three_sets
from .download import Files, Notebook
from .filling import Template

DOWNLOADS = {
    lab_address(name, solved=solved): (name, solved) for name in LABS for solved in (False, True)
}


def _data(name: str) -> Files:
    if name == "softmax":
        return MNIST
    return three_sets(unedited(*origin(CurveOptions().but(data="bishop"))), ["x", "t"])


def lab(name: str, *, solved: bool = False) -> Notebook:
    stem = f"{name.replace('-', '_')}_lab"
    template = Template(stem, {}, blank=not solved)
    return Notebook(f"{stem}_solved" if solved else stem, template, _data(name))


@cached
def archive(address: str) -> bytes:
    name, solved = DOWNLOADS[address]
    return lab(name, solved=solved).archive()
