"""The main view: the picture in each of its arrangements, the sliders and the verdict."""

from collections.abc import Sequence

from ..figures.base import Figure
from ..live import Chart, Column, Part, Row, Slider, Text
from ..settings import curve_fitting as s
from ..settings.common import convention_in_words
from . import figures
from .editing import edit, forget_edits
from .study import Study, current, follow_words
from .telling import errors, place_of, sentence, weight_table, weights_row

HEIGHT = 440
BISHOPS_SLIP = (
    "The book’s table 1.2 does not follow from its formula at the λ that it names: its “−18” column"
    " is met at ln λ = −16.08, and its “0” column at λ = 10. These follow the formula."
)


def view() -> Part:
    study, sample = current(), s.DATA.value == "sample"
    hint = "Tap to add a point, drag to move one, tap one to remove it."
    sliders = [
        Slider(s.DEGREE),
        Slider(s.LN_LAMBDA),
        Text(errors(study), style="errors"),
        Slider(s.COUNT, then=forget_edits) if sample else None,
        Slider(s.NOISE) if sample else None,
        Slider(s.SEED, then=forget_edits) if s.DATA.value != "bishop" else None,
        Text(hint if study.source else convention_in_words(**study.convention), style="note"),
    ]
    return Column(
        [
            Row(
                [_picture(study), Column(sliders, grow=1.1, style="controls")],
                style="stage",
            ),
            Text(follow_words(study, sentence), style="sentence"),
            Text(follow_words(study, weights_row), style="weights"),
        ]
    )


def _picture(study: Study) -> Part:
    def panel(title: str, choose: figures.Choose, of: Study = study, height: int = HEIGHT) -> Chart:
        editable = edit if of is study and study.source else None
        return Chart(title, figures.fit(of, choose, title=title), height, on_gesture=editable)

    def with_degree(degree: int) -> Chart:
        return panel(f"M = {degree}", lambda M, j: (degree, j), height=HEIGHT // 2 - 5)

    def with_lambda(ln_lambda: int) -> Chart:
        place = place_of(ln_lambda)
        return panel(f"ln λ = {s.LN_LAMBDA.show(ln_lambda)}", lambda M, j: (M, place))

    def whole(figure: Figure, grow: float = 3) -> Chart:
        editable = edit if study.source else None
        return Chart("The points and the fit", figure, HEIGHT, on_gesture=editable, grow=grow)

    parts: Sequence[Part]
    match s.VIEW.value:
        case "data":
            parts = [whole(figures.fit(study, None))]
        case "residuals":
            parts = [whole(figures.fit(study, residuals=True))]
        case "degrees":
            return Column([Row([*map(with_degree, pair)]) for pair in ((0, 1), (3, 9))], grow=4.5)
        case "sizes":
            parts = [panel(f"N = {N}", lambda M, j: (M, j), current(N)) for N in (15, 100)]
        case "lambdas":
            parts = [with_lambda(-18), with_lambda(0)]
        case "by_degree":
            parts = [
                Chart("RMSE against M", figures.errors_by_degree(study), HEIGHT, grow=4),
                whole(figures.fit(study)),
            ]
        case "by_lambda":
            parts = [
                Chart("RMSE against ln λ", figures.errors_by_lambda(study), HEIGHT, grow=4),
                whole(figures.fit(study)),
            ]
        case "table":
            parts = _tables(study)
        case _:
            small = [
                Chart("RMSE against M", figures.errors_by_degree(study), HEIGHT // 2 + 5),
                Chart(
                    "RMSE against ln λ",
                    figures.errors_by_lambda(study, legend=False),
                    HEIGHT // 2 - 15,
                ),
            ]
            parts = [whole(figures.fit(study)), Column(small, grow=1.9)]
    return Row(parts, grow=4.5)


def _tables(study: Study) -> list[Part]:
    by_degree = {f"M = {M}": (M, place_of(None)) for M in (0, 1, 3, 9)}
    by_lambda = {
        f"ln λ = {s.LN_LAMBDA.show(v).split()[0]}": (9, place_of(v)) for v in (None, -18, 0)
    }
    return [
        Column(
            [Text("Without a penalty, weights grow with M."), Text(weight_table(study, by_degree))]
        ),
        Column(
            [
                Text("At M = 9, λ shrinks them again."),
                Text(weight_table(study, by_lambda)),
                Text(BISHOPS_SLIP, style="note") if s.DATA.value == "bishop" else None,
            ]
        ),
    ]
