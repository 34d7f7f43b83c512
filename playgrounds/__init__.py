"""The six playgrounds. Each folder has its options, its panels and, in `layout`, their places."""

from importlib import import_module

from stage.panels import Catalogue

NAMES = ("draw", "gradient-descent", "train", "boundaries", "regression", "curve-fitting")
PLAYGROUNDS = Catalogue(
    NAMES, lambda name: import_module(f".{name.replace('-', '_')}.layout", __name__).PLAYGROUND
)
WITH_HOME = Catalogue(("home", *NAMES), PLAYGROUNDS.load)
