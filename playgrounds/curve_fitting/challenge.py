"""The challenge: the test set stays on the server until the student commits to M and λ."""

from contextlib import suppress
from dataclasses import dataclass, replace

from markupsafe import Markup

from engine.errors import InputError
from engine.regression.fits import fit_polynomial, rmse
from engine.regression.samples import Points
from stage import Button, BySliders, Part, Switch, Text, Thing, Things, panel
from stage.settings import Rows

from ..settings import lam
from .drawn import drawn_fits
from .options import NO_LAMBDA, CurveOptions
from .study import LN_LAMBDA, SLIDERS, Study, fingerprint, study_of

_SEALED = "The test set is sealed."


@dataclass(frozen=True)
class Challenge(Thing):
    """The link keeps commitments through a restart, and this keeps them through another link."""

    on: bool = False  # when Curve fitting was last shown
    commitments: Rows = ()  # as in the setting `committed`
    seen: frozenset[int] = frozenset()  # the test sets whose errors have been on screen


def _commitments(options: CurveOptions, things: Things) -> dict[float, tuple[float, ...]]:
    """Return them by test set. The first for each is the one that counts."""
    kept: dict[float, tuple[float, ...]] = {}
    for row in (*things[Challenge].commitments, *options.committed):
        kept.setdefault(row[0], row)
    return kept


def is_sealed(options: CurveOptions, things: Things) -> bool:
    return options.challenge and study_of(options, things).test_id not in _commitments(
        options, things
    )


def seals_own_rows(things: Things, test: Points) -> bool:
    """Whether a challenge on Curve fitting has sealed these rows, which other pages test on too."""
    record = things[Challenge]
    return record.on and fingerprint(test.t) not in {row[0] for row in record.commitments}


def keep_the_record(options: CurveOptions, things: Things) -> CurveOptions:
    record = things[Challenge]
    rows = tuple(_commitments(options, things).values())[-CurveOptions.committed.most :]
    updated = replace(record, on=options.challenge, commitments=rows)
    if not options.challenge:
        with suppress(InputError):  # no table yet
            updated = replace(updated, seen=record.seen | {study_of(options, things).test_id})
    if updated != record:
        things.put(updated)
    return options.but(committed=rows) if options.challenge else options


def take_an_unseen_test_set(options: CurveOptions, things: Things) -> CurveOptions:
    """The test error was on screen a moment ago, so sealing that set would seal nothing."""
    if not options.challenge or options.data == "bishop":
        return options
    spent = things[Challenge].seen - set(_commitments(options, things))
    seeds = len(CurveOptions.seed.stops)
    with suppress(InputError):  # no table yet
        for seed in range(options.seed, options.seed + seeds):
            moved = options.offered({CurveOptions.seed: seed % seeds})
            if study_of(moved, things).test_id not in spent:
                return moved
    return options


def switch(options: CurveOptions, things: Things) -> list[Part | None]:
    """Switching off would open the test set, so that too waits for the commitment."""
    locked = options.challenge
    with suppress(InputError):  # no table yet
        locked = is_sealed(options, things)
    why = Text("The challenge ends when you commit.", style="caption")
    return [Switch(CurveOptions.challenge, disabled=locked), why if locked else None]


def commit_button(options: CurveOptions, things: Things) -> list[Part | None]:
    if not is_sealed(options, things):
        return []
    several = len(drawn_fits(study_of(options, things), options.view)) != 1
    return [Button("commit", "Commit to this M and λ", _commit, primary=True, disabled=several)]


def _commit(options: CurveOptions, things: Things) -> CurveOptions:
    study = study_of(options, things)
    place = NO_LAMBDA if options.ln_lambda is None else options.ln_lambda
    row = (study.test_id, study.train_id, options.degree, place)
    return options.but(committed=(*options.committed, row))


@panel("challenge", "The challenge", picture=False, controls=commit_button)
def standing(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    if not options.challenge:
        return Text("The challenge is off, so the test set is open.")
    if is_sealed(options, things):
        one_fit = len(drawn_fits(study, options.view)) == 1
        words = BySliders(SLIDERS, _before_committing, (study,))
        return Text(words if one_fit else f"{_SEALED} To commit, show one fit.", style="plain")
    return Text(
        _result(options, study, *_commitments(options, things)[study.test_id][1:]), style="plain"
    )


def _before_committing(study: Study, M: int, j: int) -> Markup:
    words = Markup("{} Choose by validation, where this fit scores <b>{}</b>. You get one look.")
    return words.format(_SEALED, study.error_text(study.validation_rmse[M, j]))


def _result(
    options: CurveOptions, study: Study, train_id: float, degree: float, place: float
) -> str:
    ln_lambda = None if place == NO_LAMBDA else place
    choice = f"You committed to M = {degree:.0f} and ln λ = {LN_LAMBDA.show(ln_lambda)}"
    again = "Choosing again now would be cheating: take a new seed"
    again += " of a noisy sample." if options.data == "bishop" else "."
    if train_id != study.train_id:
        return f"{choice} on other training points, and have seen this test set. {again}"
    train, test, convention = study.split.train, study.split.test, study.convention.arguments
    fit = fit_polynomial(train.x, train.t, round(degree), lam(ln_lambda), **convention)
    score = rmse(fit.predict(test.x), test.t)
    least = min(score, study.fits.test_rmse.min())
    words = Markup("{}, which scores <b>{}</b> on the test set. The best in hindsight is {}. {}")
    return words.format(choice, study.error_text(score), study.error_text(least), again)
