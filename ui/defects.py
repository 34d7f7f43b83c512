"""What a visitor sees of a defect. Advice on their input is an `InputError`, and is not one."""

import streamlit as st

APOLOGY = "Chalkboard has a fault here, and has written it to the server’s log."


def apologise(error: Exception) -> bool:
    """Take the place of the traceback, which Streamlit has logged already."""
    st.error(f"{APOLOGY} Go back a step, or choose another page.")
    return True
