"""What learning from data is, and the way into each page."""

import streamlit as st

from playgrounds import posters
from ui.page import open_page
from ui.site import PAGES

INGREDIENTS = [
    ("draw", posters.hypothesis_class, "1 · A hypothesis class",
     "Which rules may we pick from? Here, ten pictures of weights score a digit.", "Draw a digit"),
    ("curve-fitting", posters.loss, "2 · A loss",
     "How wrong is a rule? Here, by the squared gaps to the points.", "Fit a curve"),
    ("gradient-descent", posters.optimizer, "3 · An optimizer",
     "How do we find a rule with little loss? Here, by stepping downhill.", "Race step sizes"),
]  # fmt: skip
FURTHER = {
    "train": "Train on MNIST in seconds",
    "boundaries": "Watch a boundary form",
    "regression": "Fit a line, or your own table",
    "lessons": "Follow a guided lesson",
}


with open_page("home"):
    st.title("Learning from data", anchor=False)
    st.markdown(
        "Nobody can write down the rule that tells a 3 from an 8. So we collect examples, and let "
        "the computer search for a rule that fits them. Every such search has three ingredients."
    )
    for column, (address, poster, name, words, action) in zip(
        st.columns(3, border=True), INGREDIENTS, strict=True
    ):
        with column.container(key=f"poster-{address}"):
            st.html(poster())
            st.subheader(name, anchor=False)
            st.markdown(words)
            st.page_link(PAGES[address].entry(), label=f"**{action} →**")
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for address, label in FURTHER.items():
            st.page_link(PAGES[address].entry(), label=f"{label} →")
