"""What a visitor sees of a defect. Advice on their input is an `InputError`, and is not one."""

import streamlit as st


def apologise(error: Exception) -> bool:
    """Take the place of the traceback, which Streamlit has logged already."""
    from stage.rendering import APOLOGY  # not before the server listens

    st.error(f"{APOLOGY} Go back a step, or choose another page.")
    return True
