"""The main view: the picture in each of its arrangements, the sliders and the verdict."""

from collections.abc import Sequence
from functools import partial

from ..live import Chart, Column, Part, Row, Slider, Text
from ..settings import curve_fitting as s
from ..settings.common import convention_in_words
from . import error_figures, figures, sentences
from .challenge import note_what_is_shown
from .drawn import Drawn, drawn_fits, place_of
from .editing import edit, forget_edits, hint
from .study import Study, by_sliders, current, words_by_sliders

HEIGHT = 440
BISHOPS_SLIP = (
    "The book’s table 1.2 does not follow from its formula at the λ that it names: its “−18” column"
    " is met at ln λ = −16.08, and its “0” column at λ = 10. These follow the formula."
)


def view() -> Part:
    study, sample = current(), s.DATA.value == "sample"
    note_what_is_shown(study)
    fits, editable = drawn_fits(study), s.VIEW.value not in ("sizes", "table")
    note = hint() if editable and study.source else convention_in_words(**study.convention)
    sliders = [  # One that would move nothing is kept out of sight, for the tabs to follow.
        Slider(s.DEGREE, hidden=all(fit.degree is not None for fit in fits)),
        Slider(s.LN_LAMBDA, hidden=all(fit.lambda_place is not None for fit in fits)),
        Text(sentences.errors(fits), style="errors" if len(fits) == 1 else "compact")
        if fits
        else None,
        Slider(s.COUNT, then=forget_edits) if sample and s.VIEW.value != "sizes" else None,
        Slider(s.NOISE) if sample else None,
        Slider(s.SEED, then=forget_edits) if s.DATA.value != "bishop" else None,
        Text(note, style="note"),
    ]
    stage = Row([_picture(study, fits), Column(sliders, grow=1.1, style="controls")], style="stage")
    return Column([stage, *_words(study, fits)])


def _words(study: Study, fits: list[Drawn]) -> list[Part]:
    if len(fits) > 1:
        return [Text(by_sliders(partial(sentences.comparison, fits)), style="sentence")]
    if fits:
        return [
            Text(words_by_sliders(study, sentences.sentence), style="sentence"),
            Text(words_by_sliders(study, sentences.weights_row), style="weights"),
        ]
    return (
        [Text(sentences.about_the_points(study), style="sentence")]
        if s.VIEW.value == "data"
        else []
    )


def _picture(study: Study, fits: list[Drawn]) -> Part:
    def chart(fit: Drawn | None, height: int = HEIGHT) -> Chart:
        of, title = (fit.study, fit.title) if fit else (study, "")
        return Chart(
            title or "The points and the fit",
            figures.fit(of, fit, residuals=s.VIEW.value == "residuals"),
            height,
            on_gesture=edit if of is study and study.source else None,
            grow=3,
        )

    parts: Sequence[Part]
    match s.VIEW.value:
        case "data":
            parts = [chart(None)]
        case "degrees":
            rows = [[chart(fit, HEIGHT // 2 - 5) for fit in pair] for pair in (fits[:2], fits[2:])]
            return Column([*map(Row, rows)], grow=4.5)
        case "by_degree":
            errors = Chart("RMSE against M", error_figures.errors_by_degree(study), HEIGHT, grow=4)
            parts = [errors, *map(chart, fits)]
        case "by_lambda":
            errors = Chart(
                "RMSE against ln λ", error_figures.errors_by_lambda(study), HEIGHT, grow=4
            )
            parts = [errors, *map(chart, fits)]
        case "table":
            parts = _tables(study)
        case "fit":
            by_lambda = error_figures.errors_by_lambda(study, legend=False)
            small = [
                Chart("RMSE against M", error_figures.errors_by_degree(study), HEIGHT // 2 + 5),
                Chart("RMSE against ln λ", by_lambda, HEIGHT // 2 - 15),
            ]
            parts = [*map(chart, fits), Column(small, grow=1.9)]
        case _:
            parts = [*map(chart, fits)]
    return Row(parts, grow=4.5)


def _tables(study: Study) -> list[Part]:
    by_degree = {f"M = {M}": (M, place_of(None)) for M in (0, 1, 3, 9)}
    by_lambda = {
        f"ln λ = {s.LN_LAMBDA.show(v).split()[0]}": (9, place_of(v)) for v in (None, -18, 0)
    }
    centred = sentences.about_the_centre(study)
    notes = [
        centred and f"These are the weights {centred}.",
        BISHOPS_SLIP * (s.DATA.value == "bishop"),
    ]
    return [
        Column(
            [
                Text(f"{where}, {sentences.largest_weights(study, columns)}"),
                Text(sentences.weight_table(study, columns)),
                Text(note, style="note") if note else None,
            ]
        )
        for where, columns, note in zip(
            ("Without a penalty", "At M = 9"), (by_degree, by_lambda), notes, strict=True
        )
    ]
