"""Fit a polynomial of degree M with penalty λ, and watch it underfit and overfit."""

from playgrounds.curve_fitting.options import TABLE
from ui.host import slot
from ui.page import open_page, own_table, title_bar

with open_page("curve-fitting") as showing:
    bar = title_bar("Curve fitting")
    own_table(showing, TABLE, bar)
    slot("banner")
    slot("main")
    slot("tabs")
