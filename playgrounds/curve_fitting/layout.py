"""Fit a polynomial of degree M with penalty λ, and watch it underfit and overfit."""

from stage import (
    Button,
    Column,
    Menu,
    Panel,
    Part,
    Playground,
    Popover,
    Row,
    Segments,
    Slider,
    Text,
    Things,
    first_screen,
    scene,
)

from .. import own_data
from ..settings import more_button
from . import capacity, challenge, details, panels
from .bishop import figure_buttons
from .drawn import drawn_fits, ghost_of
from .editing import can_edit, forget_edits, hint
from .options import TABLE, CurveOptions
from .study import DEGREE, LN_LAMBDA, study_of


def bar(options: CurveOptions, things: Things) -> Part:
    if not options.expanded:
        return Row([figure_buttons(options), more_button(options)], style="bar")
    sample = [Menu(CurveOptions.curve), Segments(CurveOptions.spacing)]
    more = [
        *(sample if options.data == "sample" else []),
        Menu(CurveOptions.view),
        Menu(CurveOptions.penalty),
        *challenge.switch(options, things),
        Button("unedit", "Undo my edits to the points", forget_edits),
    ]
    data = Segments(CurveOptions.data, labelled=False)
    return Row(
        [data, Popover("Options", more), figure_buttons(options), more_button(options)], style="bar"
    )


def banner(options: CurveOptions, things: Things) -> Part | None:
    if not options.challenge or own_data.is_awaited(options, things):
        return None
    return Row([*challenge.commit_button(options, things), challenge.standing], style="bar")


def main(options: CurveOptions, things: Things) -> Part:
    fits = drawn_fits(study_of(options, things), options.view)
    beside = {
        "fit": Column([panels.error_by_degree, panels.error_by_lambda]),
        "by_degree": panels.fit,
        "by_lambda": panels.fit,
    }.get(options.view)
    picture = essentials(options, things)[0]
    if not options.expanded:
        invitation = Text(
            "Raise the degree, and the curve can bend more. Is closer always better?",
            style="invitation",
        )
        noise = Slider(CurveOptions.noise) if options.data == "sample" else None
        sliders = [Slider(DEGREE), noise]
        key = Text("RMSE is a typical miss. Validation and test points are new ones.", style="hint")
        return first_screen(
            picture.sized(2.2), [invitation, *sliders, panels.errors, key, panels.verdict]
        )
    return scene(
        picture.sized(1.05 if beside else 2.3),
        beside=[beside],
        controls=_controls(options, things),
        below=[
            panels.verdict if options.view != "table" else None,
            panels.weights if len(fits) == 1 else None,
        ],
    )


def _controls(options: CurveOptions, things: Things) -> list[Part | None]:
    study, sample = study_of(options, things), options.data == "sample"
    fits = drawn_fits(study, options.view)
    controls = [
        *panels.model_sliders(options, things),
        panels.errors if fits else None,
        Slider(CurveOptions.count) if sample and options.view != "sizes" else None,
        Slider(CurveOptions.noise) if sample else None,
        Slider(CurveOptions.seed) if options.data != "bishop" else None,
    ]
    if len(fits) == 1:
        chosen, sealed = fits[0].now(options), challenge.is_sealed(options, things)
        controls.append(
            own_data.predictions_button(
                options, TABLE, lambda X: study.fits.predictor(X[:, 0])(*chosen), sealed=sealed
            )
        )
    note = hint(options) if can_edit(options) else study.convention.in_words()
    return [*controls, Text(note, style="hint")]


def tabs(options: CurveOptions, things: Things) -> dict[str, Part]:
    study_of(options, things)  # there are no tabs until there is something to fit
    degree = Slider(DEGREE, label="Try another degree")
    folds = details.the_folds if options.method == "folds" else None
    choose = [details.error_map.sized(2), Column([details.choice, folds], style="middle")]
    variance = Column([Row([details.refits, details.bias_and_variance]), degree])
    shrink = [Row([details.shrinking, details.freedom]), Slider(LN_LAMBDA, label="Try another λ")]
    return {
        "formula": details.the_formula,
        "misses": Column([capacity.misses, degree]),
        "design": Column([Row([capacity.design.sized(1.5), capacity.weight_bars]), degree]),
        "capacity": Column([capacity.capacity, degree]),
        "choose": Column([Row(details.choosing(options, things), style="bar"), Row(choose)]),
        **({"variance": variance} if details.knows_the_truth(options, things) else {}),
        "more": Column([details.more_data, degree]),
        "shrink": Column(shrink),
    }


def essentials(options: CurveOptions, things: Things) -> list[Panel]:
    if options.view == "table":
        return [panels.weight_tables]
    by_error = {"by_degree": panels.error_by_degree, "by_lambda": panels.error_by_lambda}
    standing = [challenge.standing] if options.challenge else []
    errors = [] if options.view == "data" else [panels.errors]
    return [by_error.get(options.view, panels.fit), *errors, panels.verdict, *standing]


PLAYGROUND = Playground(
    CurveOptions,
    panels=Panel.all_in(panels, challenge, details, capacity),
    buttons=["figures", "unedit", "commit", "choose", "predictions", "more"],
    slots={"bar": bar, "banner": banner, "main": main},
    tabs=tabs,
    ghost=ghost_of,
    essentials=essentials,
    reactions={
        CurveOptions.data: own_data.leaving_the_table(forget_edits),
        CurveOptions.curve: forget_edits,
        CurveOptions.spacing: forget_edits,
        CurveOptions.count: forget_edits,
        CurveOptions.seed: forget_edits,
        CurveOptions.challenge: challenge.take_an_unseen_test_set,
    },
    settle=challenge.keep_the_record,
    not_in_the_link=own_data.not_in_the_link,
)
