"""Train a classifier on MNIST, and watch it learn."""

from ui.host import slot
from ui.page import open_page, title_bar

with open_page("train"):
    title_bar("Train on MNIST")
    slot("main")
    slot("tabs")
