"""A polynomial fit in words and tables."""

from markupsafe import Markup

from engine.regression.selection import best
from engine.regression.verdicts import Verdict
from stage.theme import TEST, TRAIN, VALIDATION
from stage.words import brief, count, fixed, subscript, table, tex

from .drawn import Drawn, drawn_fits
from .options import CurveOptions
from .study import LN_LAMBDA, Study

_SETS = {"Train": TRAIN, "Validation": VALIDATION, "Test": TEST}
_IN_A_WORD = {
    Verdict.EXACT: "fits exactly",
    Verdict.GENERALISES: "generalises",
    Verdict.NO_PATTERN: "does about as well as a flat line",
    Verdict.OVERFITS: "overfits",
    Verdict.TOO_STIFF: "underfits",
    Verdict.OVER_PENALISED: "underfits",
    Verdict.UNDERFITS: "underfits",
    Verdict.BEATEN: "is not the best",
}


def errors(study: Study, view: str, sealed: bool, two_sets: bool, M: int, j: int) -> Markup:
    rows = []
    for fit in drawn_fits(study, view):
        of, chosen = fit.study, fit.pinned.choose(M, j)
        test = "sealed" if sealed else of.error_text(of.fits.test_rmse[chosen])
        known = (of.error_text(grid[chosen]) for grid in (of.fits.train_rmse, of.validation_rmse))
        rows.append([fit.title, *known, test])
    if len(rows) > 1:
        return table(["RMSE", "train", "valid.", "test"], rows)
    line = '<p style="color:{}"><span>{} RMSE</span> <b>{}</b></p>'
    named = dict(zip(_SETS, rows[0][1:], strict=True))
    if two_sets:
        del named["Validation"]
    return Markup("".join(line.format(_SETS[name], name, text) for name, text in named.items()))


def typical_misses(study: Study, sealed: bool, M: int, j: int) -> Markup:
    unseen = study.validation_rmse if sealed else study.fits.test_rmse
    return Markup(
        'A typical miss (RMSE) is <b style="color:{}">{} on the training points</b>, and '
        '<b style="color:{}">{} on the new points</b>.'
    ).format(
        TRAIN,
        study.error_text(study.fits.train_rmse[M, j]),
        VALIDATION if sealed else TEST,
        study.error_text(unseen[M, j]),
    )


def about_the_ghost(ghost: Drawn, now: Drawn, options: CurveOptions, *, sealed: bool) -> str:
    study, (M, j) = ghost.study, ghost.now(options)
    about = [f"M = {M}", *([f"ln λ = {LN_LAMBDA.show(study.ln_lambdas[j])}"] if j else [])]
    if study.train_id != now.study.train_id:
        about[-1] += f" on {len(study.split.train):,} other points"
    about.append(f"train RMSE {study.error_text(study.fits.train_rmse[M, j])}")
    if not sealed:
        about.append(f"test {study.error_text(study.fits.test_rmse[M, j])}")
    return ", ".join(about)


def about_the_points(options: CurveOptions, study: Study, *, sealed: bool) -> str:
    points = count(len(study.split.train), "training point")
    if study.source is None or sealed:
        return f"{points}, and no fit yet. The task is to predict t at a new x."
    if options.added or options.removed:
        return f"{points}, as you have edited them. A fit will see these, and not the dashed curve."
    noise = "plus noise" if study.source.noise else "with no noise"
    return f"{points} from the dashed curve, {noise}. A fit will see the points, and not the curve."


def comparison(study: Study, view: str, M: int, j: int) -> str:
    fits = drawn_fits(study, view)
    verdicts = (
        f"{fit.title} {_IN_A_WORD[fit.study.judge.verdict(*fit.pinned.choose(M, j))]}"
        for fit in fits
    )
    shared = [f"degree {M}"] if fits[0].pinned.degree is None else []
    if fits[0].pinned.lambda_place is None and j:
        shared.append(f"ln λ = {LN_LAMBDA.show(fits[0].study.ln_lambdas[j])}")
    judged = f"With {' and '.join(shared)}, judged" if shared else "Judged"
    return f"{judged} on new points: {'; '.join(verdicts)}."


def sentence(study: Study, M: int, j: int) -> str:
    match study.judge.verdict(M, j):
        case Verdict.EXACT:
            why = "It fits exactly: there is no error on the training or the validation points."
        case Verdict.GENERALISES:
            why = "It generalises: no other M and λ does much better on points it has not seen."
        case Verdict.NO_PATTERN:
            why = "No M and λ does much better than a flat line on new points."
        case Verdict.OVERFITS:
            why = (
                f"It overfits: with {count(M + 1, 'weight')} for {len(study.split.train):,} points "
                "it bends to suit these very points, and so misses new ones."
            )
        case Verdict.TOO_STIFF:
            why = f"It underfits: degree {M} is too stiff to follow even the training points."
        case Verdict.OVER_PENALISED:
            why = "It underfits: λ holds the weights too small to follow the training points."
        case Verdict.UNDERFITS:
            why = "It underfits: to follow the points it needs a higher degree and a smaller λ."
        case Verdict.BEATEN:
            row, column = best(study.validation_rmse)
            why = (
                f"M = {row} with ln λ = {LN_LAMBDA.show(study.ln_lambdas[column])} does clearly "
                "better on the validation points."
            )
    if study.fits.singular(M) and not study.lams[j]:
        why += " XᵀX is singular, so these are the smallest of many equally good weights."
    return why


def choice(study: Study, folds: int, M: int, j: int) -> str:
    errors = study.judged_by(folds)
    return (
        f"The {judge_name(folds)} RMSE is {study.error_text(errors[M, j])} at your choice, and"
        f" {study.error_text(errors.min())} at best. Stronger shading is lower error. Tap the map"
        " to choose."
    )


def judge_name(folds: int) -> str:
    return f"{folds}-fold cross-validation" if folds else "validation"


def formula(study: Study, M: int, j: int, title: str = "") -> str:
    """Return the whole polynomial as LaTeX, with the digits that it takes to give the curve."""
    written = study.written(M, j)
    x = rf"(x {_signed(-written.centre, 15)})" if written.centre else "x"
    powers = ["", rf"\,{x}", *(rf"\,{x}^{{{k}}}" for k in range(2, M + 1))]
    terms = [_signed(w, written.digits) + powers[k] for k, w in enumerate(written.weights)]
    across = 5 if written.digits < 7 and not written.centre else 3
    lines = [" ".join(terms[k : k + across]) for k in range(0, len(terms), across)]
    body = r" \\ &\quad ".join(lines).removeprefix("+ ")
    name = rf"\text{{{title}:}}\quad " if title else ""
    return rf"\begin{{align*}}{name}f(x) &= {body}\end{{align*}}"


def weights_row(study: Study, M: int, j: int) -> Markup:
    cells = (
        f"<span>w{subscript(k)}<b>{text}</b></span>" for k, text in enumerate(_weights(study, M, j))
    )
    return Markup("".join(cells) + (f"<i>{note}</i>" if (note := about_the_centre(study)) else ""))


def about_the_centre(study: Study) -> str:
    if not study.centre:
        return ""
    return f"of the powers of x {'−' if study.centre > 0 else '+'} {brief(abs(study.centre), 15)}"


def weight_table(study: Study, columns: dict[str, tuple[int, int]]) -> Markup:
    """Return one column of weights for each (M, place of λ)."""
    fits = [_weights(study, M, j) for M, j in columns.values()]
    rows = [
        [f"w{subscript(k)}", *(w[k] if k < len(w) else "" for w in fits)]
        for k in range(max(map(len, fits)))
    ]
    return table(["", *columns], rows)


def largest_weights(study: Study, columns: dict[str, tuple[int, int]]) -> str:
    (first, *_, last) = (
        f"{brief(abs(study.written(M, j).weights).max())} at {name}"
        for name, (M, j) in columns.items()
    )
    return f"the largest weight is {first}, and {last}."


def _weights(study: Study, M: int, j: int) -> list[str]:
    """Two decimals suit the book's curves. Other data may be in any units."""
    if study.source:
        return [fixed(w, 2) for w in study.weights(M)[j].tolist()]
    written = study.written(M, j)
    return [brief(w, written.digits) for w in written.weights.tolist()]


def _signed(number: float, digits: int) -> str:
    return f"{'-' if number < 0 else '+'} {tex(abs(number), digits)}"
