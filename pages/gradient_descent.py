"""Race step sizes and optimizers over a surface."""

from ui.host import slot
from ui.page import open_page, title_bar

with open_page("gradient-descent"):
    title_bar("Gradient descent")
    slot("main")
    slot("tabs")
