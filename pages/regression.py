"""Fit a line by hand, then let the normal equations fit any number of features."""

from playgrounds.regression.options import TABLE
from ui.host import slot
from ui.page import open_page, own_table, title_bar

with open_page("regression") as showing:
    bar = title_bar("Linear regression")
    own_table(showing, TABLE, bar)
    slot("banner")
    slot("main")
    slot("tabs")
