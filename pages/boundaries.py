"""Watch a classifier's decision boundary form, in two dimensions."""

from playgrounds.boundaries.options import TABLE
from ui.host import slot
from ui.page import open_page, own_table, title_bar

with open_page("boundaries") as showing:
    bar = title_bar("Boundaries")
    own_table(showing, TABLE, bar)
    slot("main")
    slot("tabs")
