"""What learning from data is, and the way into each page."""

import streamlit as st

from playgrounds.home.posters import INGREDIENTS
from ui.host import slot
from ui.page import open_page
from ui.site import PAGES

WAYS_IN = {"draw": "Draw a digit", "regression": "Fit a line", "gradient-descent": "Race downhill"}
FURTHER = {
    "lessons": "**Follow a guided lesson**",
    "train": "Train on handwriting",
    "boundaries": "Watch a boundary form",
    "curve-fitting": "Fit a curve too well",
}


with open_page("home"):
    st.title("Learning from data", anchor=False)
    st.markdown(
        "Nobody can write down the rule that tells a 3 from an 8. So we collect examples, and let "
        "the computer search for a rule that fits them. Every such search has three ingredients."
    )
    picture, ingredients = st.columns([3, 2])
    with picture:
        slot("main")
    with ingredients.container(key="ingredients", gap="xsmall"):
        for (address, action), part in zip(WAYS_IN.items(), INGREDIENTS, strict=True):
            with st.container(key=f"poster-{address}", horizontal=True, border=True):
                st.html(part.poster(), width="content")
                with st.container(gap=None):
                    st.subheader(part.name, anchor=False)
                    st.markdown(part.words)
                    st.page_link(PAGES[address].entry(), label=f"**{action} →**")
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for address, label in FURTHER.items():
            st.page_link(PAGES[address].entry(), label=f"{label} →")
