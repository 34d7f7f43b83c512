"""The challenge: the test set stays on the server until the student commits to M and λ."""

from contextlib import suppress

import streamlit as st

from engine.errors import InputError
from engine.regression.fits import fit_polynomial, rmse
from engine.regression.samples import Points

from .. import controls
from ..settings import curve_fitting as s, link
from ..settings.common import lam
from .drawn import drawn_fits
from .study import Study, current, fingerprint


def _commitments() -> dict[float, tuple[float, ...]]:
    """Return them by test set. The link outlasts a reload, and the session outlasts Back."""
    kept: dict[float, tuple[float, ...]] = st.session_state.setdefault("commitments", {})
    for row in s.COMMITTED.value:
        kept.setdefault(row[0], row)
    s.COMMITTED.set(tuple(kept.values())[-s.COMMITTED.most :])
    return kept


def sealed(study: Study) -> bool:
    return s.CHALLENGE.value and study.test_id not in _commitments()


def seals_own_rows(test: Points) -> bool:
    """Whether a challenge on Curve fitting has sealed these rows, which other pages test on too."""
    there = link.visit().values.get("curve-fitting", {})
    opened = st.session_state.get("commitments", {})
    return bool(there.get(s.CHALLENGE.name)) and fingerprint(test.t) not in opened


def _seen() -> set[int]:
    seen: set[int] = st.session_state.setdefault("seen test sets", set())
    return seen


def note_what_is_shown(study: Study) -> None:
    if not s.CHALLENGE.value:
        _seen().add(study.test_id)


def _take_an_unseen_test_set() -> None:
    """The test error was on screen a moment ago, so sealing that set would seal nothing."""
    if s.CHALLENGE.value and s.DATA.value != "bishop":
        first, seeds = s.SEED.value, len(s.SEED.stops)
        for seed in range(first, first + seeds):
            s.SEED.set(seed % seeds)
            with suppress(InputError):  # no table yet
                if current().test_id in _seen() - set(_commitments()):
                    continue
            return


def switch() -> None:
    """Switching off would open the test set, so that too waits for the commitment."""
    locked = s.CHALLENGE.value
    with suppress(InputError):  # no table yet
        locked = locked and sealed(current())
    controls.switch(s.CHALLENGE, _take_an_unseen_test_set, disabled=locked)
    if locked:
        st.caption("The challenge ends when you commit.")


def banner(study: Study) -> None:
    def commit() -> None:
        ln_lambda = s.NO_LAMBDA if s.LN_LAMBDA.value is None else s.LN_LAMBDA.value
        _commitments().setdefault(
            study.test_id, (study.test_id, study.train_id, s.DEGREE.value, ln_lambda)
        )
        _commitments()  # which puts it in the link

    if not s.CHALLENGE.value:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if sealed(study):
            one_fit = len(drawn_fits(study)) == 1
            controls.button("Commit to this M and λ", commit, type="primary", disabled=not one_fit)
            then = (
                "Choose by validation: you get one look." if one_fit else "To commit, show one fit."
            )
            st.markdown(f"The test set is sealed. {then}")
        else:
            st.markdown(_result(study, *_commitments()[study.test_id][1:]))


def _result(study: Study, train_id: float, degree: float, place: float) -> str:
    ln_lambda = None if place == s.NO_LAMBDA else place
    choice = f"You committed to M = {degree:.0f} and ln λ = {s.LN_LAMBDA.show(ln_lambda)}"
    again = "Choosing again now would be cheating: take a new seed"
    again += " of a noisy sample." if s.DATA.value == "bishop" else "."
    if train_id != study.train_id:
        return f"{choice} on other training points, and have seen this test set. {again}"
    train, test = study.split.train, study.split.test
    fit = fit_polynomial(train.x, train.t, round(degree), lam(ln_lambda), **study.convention)
    score = rmse(fit.predict(test.x), test.t)
    least = min(score, study.fits.test_rmse.min())
    return (
        f"{choice}, which scores **{study.error_text(score)}** on the test set. The best in "
        f"hindsight is {study.error_text(least)}. {again}"
    )
