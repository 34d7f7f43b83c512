"""The panels of the tabs."""

from dataclasses import replace

from engine.errors import InputError
from engine.regression.capacity import LearningCurves, Refits, learning_curves, refit
from engine.regression.samples import Source
from engine.regression.selection import assign_folds, best
from stage import (
    Button,
    BySliders,
    Chart,
    Column,
    Gesture,
    Menu,
    Part,
    Segments,
    Text,
    Things,
    cached,
    expect_slow_work,
    formula,
    panel,
)
from stage.figures.base import thinned
from stage.words import tex

from ..settings import Convention, lam
from . import error_figures, figures, sentences
from .axes import nearest_lambda
from .challenge import is_sealed
from .drawn import drawn_fits
from .options import CurveOptions
from .panels import both_sliders, model_sliders
from .study import DEGREE, DEGREES, LN_LAMBDA, SLIDERS, Study, study_of


@panel("formula", "The formula", controls=model_sliders)
def the_formula(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    fits = drawn_fits(study, options.view)
    lams = {study.lams[fit.now(options)[1]] for fit in fits}
    chosen = rf", \quad \lambda = {tex(lams.pop())}" if len(lams) == 1 else ""
    count = len(study.split.train) if all(fit.study is study for fit in fits) else "N"
    lines = formula(
        *(sentences.formula(fit.study, *fit.now(options), fit.title) for fit in fits),
        rf"\min_w\; \tfrac12 \sum_{{n=1}}^{{{count}}} (f(x_n) - t_n)^2"
        r" + \tfrac{\lambda}{2} {\lVert w \rVert}^2",
        rf"\Longleftrightarrow\quad (X^\top X + \lambda I)\,w = X^\top t{chosen}",
    )
    words = f"X has one row (x⁰, …, xᴹ) for each point. {study.convention.in_words()}"
    return Column([lines, Text(words, style="caption")])


def _folds(options: CurveOptions, study: Study) -> int:
    """None at all, when the validation set judges."""
    return min(options.folds, len(study.split.train)) if options.method == "folds" else 0


def choosing(options: CurveOptions, things: Things) -> list[Part | None]:
    return [
        Segments(CurveOptions.method, labelled=False),
        Menu(CurveOptions.folds, labelled=False) if options.method == "folds" else None,
        Button("choose", "Choose for me", _choose_for_me, primary=True),
    ]


def _choose_for_me(options: CurveOptions, things: Things) -> CurveOptions:
    """Take the best of what is on offer: a hidden M or λ stays as it is."""
    study = study_of(options, things)
    errors = study.judged_by(_folds(options, study))
    M, j = options.degree, options.position(LN_LAMBDA)
    if options.hides(DEGREE.name):
        j = best(errors[M : M + 1])[1]
    elif options.hides(LN_LAMBDA.name):
        M = best(errors[:, j : j + 1])[0]
    else:
        M, j = best(errors)
    return options.offered({DEGREE: M, LN_LAMBDA: study.ln_lambdas[j]})


def _tap(options: CurveOptions, things: Things, gesture: Gesture) -> CurveOptions:
    study, (place, degree) = study_of(options, things), gesture.trail[-1]
    M, j = round(min(max(degree, 0), DEGREES[-1])), nearest_lambda(study, place)
    return options.offered({DEGREE: M, LN_LAMBDA: study.ln_lambdas[j]})


@panel("error-map", "Error by M and ln λ", controls=choosing, gesture=_tap)
def error_map(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    folds = _folds(options, study)
    figure = error_figures.error_map(study, study.judged_by(folds), sentences.judge_name(folds))
    return Chart("Error by M and ln λ", figure, listens=True)


@panel("choice", "How good your choice is", picture=False, controls=both_sliders)
def choice(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    return Text(BySliders(SLIDERS, sentences.choice, (study, _folds(options, study))))


@panel("folds", "The folds", controls=lambda options, things: [Menu(CurveOptions.folds)])
def the_folds(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    count = len(study.split.train)
    return Chart("The folds", figures.folds(study, assign_folds(count, min(options.folds, count))))


def knows_the_truth(options: CurveOptions, things: Things) -> bool:
    return options.data != "own" and not is_sealed(options, things)


def _refits(options: CurveOptions, things: Things) -> Refits:
    if not knows_the_truth(options, things):
        raise InputError("This needs the true curve, which your own data or a challenge withholds.")
    study = study_of(options, things)
    assert study.source
    return _refitted(study.source, len(study.split.train), study.convention, lam(options.ln_lambda))


@cached
def _refitted(source: Source, count: int, convention: Convention, lam: float) -> Refits:
    """They are of fresh samples, so another seed or a moved point leaves them as they are."""
    expect_slow_work()
    return refit(source, count, DEGREES, lam, 0, 60, **convention.arguments)


def _penalised(options: CurveOptions) -> str:
    return (
        "" if options.ln_lambda is None else f", with ln λ = {LN_LAMBDA.show(options.ln_lambda)},"
    )


@panel("refits", "Fits to fresh samples", controls=both_sliders)
def refits(options: CurveOptions, things: Things) -> Part:
    study, many = study_of(options, things), _refits(options, things)
    words = (
        f"The model{_penalised(options)} is fitted to {many.curves.shape[1]} fresh samples of"
        f" {len(study.split.train):,} points."
    )
    chart = Chart("Fits to fresh samples", figures.refits(study, many, options.degree))
    return Column([chart, Text(words, style="caption")])


@panel("bias-variance", "Bias and variance against M", controls=both_sliders)
def bias_and_variance(options: CurveOptions, things: Things) -> Part:
    words = "Bias is how far their average is from the truth, and variance is how much they differ."
    chart = Chart(
        "Bias and variance against M", figures.bias_and_variance(_refits(options, things))
    )
    return Column([chart, Text(words, style="caption")])


@cached
def _learning(study: Study, lam: float) -> LearningCurves:
    expect_slow_work()
    source, validation = study.source, thinned(study.split.validation, 2000)
    train = study.split.train
    pool = replace(source, even=False).sample(1000, 0, 5) if source else thinned(train, 5000)
    return learning_curves(pool, validation, DEGREES, lam, 0, 9, **study.convention.arguments)


@panel("learning-curves", "Learning curves", controls=both_sliders)
def more_data(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    words = (
        f"The median errors of the model{_penalised(options)} on nine random training sets of each"
        " size. More data closes the gap that overfitting opens, but cannot bend a model that is"
        " too stiff."
    )
    figure = figures.learning(study, _learning(study, lam(options.ln_lambda)))
    return Column([Chart("Learning curves", figure), Text(words, style="caption")])


@panel("shrinking", "Weights against ln λ", controls=both_sliders)
def shrinking(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    figure = figures.shrinking(study, options.degree)
    words = f"M = {options.degree} sets how many weights there are. A dip is one changing sign."
    if study.convention.standardize or study.centre:
        inputs = "the scaled inputs" if study.convention.standardize else "the powers of x itself"
        words += f" These are the weights that λ acts on: those of {inputs}."
    return Column([Chart("Weights against ln λ", figure), Text(words, style="caption")])


@panel("freedom", "Effective degrees of freedom", controls=both_sliders)
def freedom(options: CurveOptions, things: Things) -> Part:
    figure = figures.freedom(study_of(options, things), options.degree)
    words = "λ sets how many are really in use: Σ σ²/(σ² + λ), over the singular values σ of X."
    return Column([Chart("Effective degrees of freedom", figure), Text(words, style="caption")])
