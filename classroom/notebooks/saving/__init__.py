"""What each playground gives its template: the state on screen, and the data."""

from importlib import import_module

from stage import Options, Things

from ..download import Notebook


def notebook_of(page: str, options: Options, things: Things) -> Notebook:
    module = import_module(f".{page.replace('-', '_')}", __name__)
    notebook: Notebook = module.notebook(options, things)
    return notebook
