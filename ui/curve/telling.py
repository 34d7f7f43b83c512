"""A polynomial fit in words and tables."""

from typing import Any

from markupsafe import Markup

from engine.regression.selection import Verdict

from ..settings import curve_fitting as s
from ..theme import TEST, TRAIN, VALIDATION
from ..words import brief, fixed, subscript, table
from .challenge import sealed
from .study import Study, follow


def error_text(error: float, scale: float) -> str:
    """Three decimals suit the book's curves. Other data may be in any units."""
    if 0.1 <= scale < 100:
        return fixed(error) if error < 1000 else brief(error)
    return brief(error if error > 1e-10 * scale else 0, 4)


def errors(study: Study) -> Any:
    sets = [
        ("Train", study.fits.train_rmse, TRAIN),
        ("Validation", study.validation_rmse, VALIDATION),
        ("Test", None if sealed(study) else study.fits.test_rmse, TEST),
    ]
    scale = study.window[1][1] - study.window[1][0]

    def text(M: int, j: int) -> Markup:
        values = [
            "sealed" if grid is None else error_text(grid[M, j], scale) for _, grid, _ in sets
        ]
        return Markup(
            "".join(
                f'<p style="color:{color}"><span>{name} RMSE</span> <b>{value}</b></p>'
                for (name, _, color), value in zip(sets, values, strict=True)
            )
        )

    return follow(text)


def sentence(study: Study, M: int, j: int) -> str:
    count, penalised = len(study.split.train), study.lams[j] > 0
    weights = f"{M + 1} weight{'s' * (M > 0)}"
    match study.verdicts[M, j]:
        case Verdict.UNDERFITS if penalised and study.verdicts[M, 0] != Verdict.UNDERFITS:
            why = (
                "It underfits: λ holds the weights so small that it misses even the training"
                " points."
            )
        case Verdict.UNDERFITS:
            why = f"It underfits: degree {M} is too stiff to follow even the training points."
        case Verdict.OVERFITS:
            why = (
                f"It overfits: with {weights} for {count:,} points it bends to suit these very "
                "points, and so misses new ones."
            )
        case _ if study.validation_rmse.min() > 0.85 * study.validation_rmse[0, 0]:
            why = (
                "No M and λ does much better than a flat line on new points: these say too little."
            )
        case _:
            why = "It generalises: no other M and λ does much better on points it has not seen."
    if study.fits.singular(M) and not penalised:
        why += " XᵀX is singular, so these are the smallest of many equally good weights."
    return why


def weights_row(study: Study, M: int, j: int) -> Markup:
    cells = (
        f"<span>w{subscript(k)}<b>{weight_text(w, study)}</b></span>"
        for k, w in enumerate(study.weights(M)[j].tolist())
    )
    return Markup("".join(cells))


def weight_text(weight: float, study: Study) -> str:
    return fixed(weight, 2) if study.source else brief(weight, 5)


def weight_table(study: Study, columns: dict[str, tuple[int, int]]) -> Markup:
    """Return one column of weights for each (M, place of λ)."""
    fits = [study.weights(M)[j] for M, j in columns.values()]
    rows = [
        [f"w{subscript(k)}", *(weight_text(w[k], study) if k < len(w) else "" for w in fits)]
        for k in range(max(map(len, fits)))
    ]
    return table(["", *columns], rows)


def place_of(ln_lambda: float | None) -> int:
    return s.LN_LAMBDA.positions().index(ln_lambda)
