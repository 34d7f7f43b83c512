"""The fit, its errors and its weights."""

from stage import BySliders, Chart, Column, Part, Row, Slider, Text, Things, panel

from ..ghosts import ghost_caption
from . import error_figures, figures, sentences
from .challenge import commit_button, is_sealed
from .drawn import Drawn, drawn_fits, ghost_of, table_columns
from .editing import can_edit, edit
from .options import CurveOptions
from .study import DEGREE, LN_LAMBDA, SLIDERS, study_of

BISHOPS_SLIP = (
    "The book’s table 1.2 does not follow from its formula at the λ that it names: its “−18” column"
    " is met at ln λ = −16.08, and its “0” column at λ = 10. These follow the formula."
)


def model_sliders(options: CurveOptions, things: Things) -> list[Part | None]:
    """A slider that would move nothing is left out."""
    pins = [fit.pinned for fit in drawn_fits(study_of(options, things), options.view)]
    return [
        Slider(DEGREE) if any(pin.degree is None for pin in pins) else None,
        Slider(LN_LAMBDA) if any(pin.lambda_place is None for pin in pins) else None,
    ]


def both_sliders(options: CurveOptions, things: Things) -> list[Part | None]:
    return [Slider(DEGREE), Slider(LN_LAMBDA)]


def fitting(options: CurveOptions, things: Things) -> list[Part | None]:
    return [*model_sliders(options, things), *commit_button(options, things)]


@panel("fit", "The points and the fit", controls=fitting, gesture=edit)
def fit(options: CurveOptions, things: Things) -> Part:
    study, sealed = study_of(options, things), is_sealed(options, things)

    earlier, caption = ghost_of(options, things), None
    if earlier:
        words = sentences.about_the_ghost(earlier, Drawn(study), options, sealed=sealed)
        caption = ghost_caption(options, words)

    def chart(drawn: Drawn | None) -> Part:
        figure = figures.fit(
            options, drawn.study if drawn else study, drawn, earlier, sealed=sealed
        )
        name = drawn.title if drawn and drawn.title else "The points and the fit"
        return Chart(name, figure, listens=can_edit(options))

    charts = [*map(chart, drawn_fits(study, options.view))] or [chart(None)]
    return Column([*(Row(charts[i : i + 2]) for i in range(0, len(charts), 2)), caption])


@panel("error-by-degree", "RMSE against M", controls=both_sliders)
def error_by_degree(options: CurveOptions, things: Things) -> Part:
    study, sealed = study_of(options, things), is_sealed(options, things)
    return Chart("RMSE against M", error_figures.errors_by_degree(options, study, sealed=sealed))


@panel("error-by-lambda", "RMSE against ln λ", controls=both_sliders)
def error_by_lambda(options: CurveOptions, things: Things) -> Part:
    study, sealed = study_of(options, things), is_sealed(options, things)
    return Chart("RMSE against ln λ", error_figures.errors_by_lambda(options, study, sealed=sealed))


@panel("errors", "The three errors", picture=False, controls=model_sliders)
def errors(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    if not (fits := drawn_fits(study, options.view)):
        return Text("This view draws no fit, so there are no errors.")
    given = (study, options.view, is_sealed(options, things), options.hides("validation"))
    words = BySliders(SLIDERS, sentences.errors, given)
    return Text(words, style="errors" if len(fits) == 1 else "compact")


@panel("verdict", "What the fit does", picture=False, controls=model_sliders)
def verdict(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    words: str | BySliders
    match drawn_fits(study, options.view):
        case []:
            words = sentences.about_the_points(options, study, sealed=is_sealed(options, things))
        case [_]:
            words = BySliders(SLIDERS, sentences.sentence, (study,))
        case _:
            words = BySliders(SLIDERS, sentences.comparison, (study, options.view))
    return Text(words, style="sentence")


@panel("weights", "The weights", picture=False, controls=both_sliders)
def weights(options: CurveOptions, things: Things) -> Part:
    row = BySliders(SLIDERS, sentences.weights_row, (study_of(options, things),))
    return Text(row, style="weights")


@panel("weight-tables", "Tables of weights")
def weight_tables(options: CurveOptions, things: Things) -> Part:
    study = study_of(options, things)
    by_degree, by_lambda = (
        {f.title: f.now(options) for f in fits} for fits in table_columns(study)
    )
    centred = sentences.about_the_centre(study)
    tables = [
        ("Without a penalty", by_degree, centred and f"These are the weights {centred}."),
        ("At M = 9", by_lambda, BISHOPS_SLIP if options.data == "bishop" else ""),
    ]
    return Row(
        [
            Column(
                [
                    Text(f"{where}, {sentences.largest_weights(study, columns)}"),
                    Text(sentences.weight_table(study, columns)),
                    Text(note, style="caption") if note else None,
                ]
            )
            for where, columns, note in tables
        ]
    )
