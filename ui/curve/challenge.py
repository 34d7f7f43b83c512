"""The challenge: the test set stays on the server until the student commits to M and λ."""

import streamlit as st

from .. import controls
from ..settings import curve_fitting as s
from ..words import fixed
from .study import Study


def _commitment(study: Study) -> str | None:
    """A commitment holds for the points that it was made on."""
    points, result = st.session_state.get("commitment", (None, None))
    return result if points == _fingerprint(study) else None


def _fingerprint(study: Study) -> int:
    return hash((study.split.train.t[:10_000].tobytes(), study.split.test.t[:100].tobytes()))


def sealed(study: Study) -> bool:
    return s.CHALLENGE.value and _commitment(study) is None


def reseal() -> None:
    st.session_state.pop("commitment", None)


def banner(study: Study) -> None:
    def commit() -> None:
        chosen = s.DEGREE.value, s.LN_LAMBDA.position
        errors = study.fits.test_rmse
        result = (
            f"You committed to M = {chosen[0]} and ln λ = {s.LN_LAMBDA.show(s.LN_LAMBDA.value)}, "
            f"which scores **{fixed(errors[chosen])}** on the test set. The best in hindsight is "
            f"{fixed(errors.min())}. Choosing again now would be cheating: take a new seed."
        )
        st.session_state["commitment"] = (_fingerprint(study), result)

    if not s.CHALLENGE.value:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if sealed(study):
            controls.button("Commit to this M and λ", commit, type="primary")
        st.markdown(
            _commitment(study) or "The test set is sealed. Choose by validation: you get one look."
        )
