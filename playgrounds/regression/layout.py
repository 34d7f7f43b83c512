"""Fit a line by hand, then let the normal equations fit any number of features."""

from contextlib import suppress

from engine.errors import InputError
from stage import (
    Button,
    Column,
    Menu,
    Panel,
    Part,
    Pills,
    Playground,
    Popover,
    Row,
    Segments,
    Slider,
    Things,
    first_screen,
    scene,
)

from .. import own_data
from ..settings import more_button
from . import bowl, cost, details, panels
from .options import TABLE, RegressionOptions
from .problem import by_hand, ghost_line, is_sealed, predictor, problem_of


def bar(options: RegressionOptions, things: Things) -> Part:
    copied = options.duplicate and not options.hides(RegressionOptions.duplicate.name)
    controls: list[Part | None] = [
        Segments(RegressionOptions.data, labelled=False),
        Popover("Options", [Menu(RegressionOptions.penalty)]),
        Button("uncopy", "Remove the copied column", remove_the_copy) if copied else None,
    ]
    controls = controls if options.expanded else []
    with suppress(InputError):  # there is nothing to fit yet
        controls.append(panels.finish_button(options, things))
    return Row([*controls, more_button(options)], style="bar")


def banner(options: RegressionOptions, things: Things) -> Part | None:
    return Pills(RegressionOptions.features, labelled=False) if options.data == "diabetes" else None


def main(options: RegressionOptions, things: Things) -> Part:
    problem = problem_of(options, things)
    if not options.expanded:
        return first_screen(panels.fit.sized(1.4), [panels.verdict, bowl.bowl])
    controls = [*panels.model_sliders(options, things), Slider(RegressionOptions.seed)]
    of = "your own line" if by_hand(options, problem) else "the fit on show"
    sealed, predict = is_sealed(options, things), predictor(options, problem)
    controls.append(own_data.predictions_button(options, TABLE, predict, sealed=sealed, of=of))
    checks: list[Part | None] = [
        panels.predictions if len(problem.names) <= 2 else None,
        panels.residuals,
    ]
    if len(problem.names) == 1 or options.duplicate:
        checks = [bowl.bowl.sized(1.4), panels.residuals]
    return scene(
        panels.fit.sized(1.05),
        beside=[Column([*checks, panels.errors if len(problem.names) > 2 else None])],
        controls=[*controls, panels.weights],
        below=[panels.verdict, panels.errors if len(problem.names) <= 2 else None],
    )


def tabs(options: RegressionOptions, things: Things) -> dict[str, Part]:
    problem_of(options, things)  # there are no tabs until there is something to fit
    words = Column([details.DUPLICATE, details.inverse], style="middle")
    return {
        "equations": details.normal_equations,
        "predictions": panels.predictions,
        "design": details.design,
        "cost": Column([cost.COLUMNS, cost.cost]),
        "sgd": Column([Row([details.BATCH], style="bar"), Row([details.sgd, details.sgd_weights])]),
        "singular": Row([details.eigenvalues, words]),
    }


def remove_the_copy(options: RegressionOptions, things: Things) -> RegressionOptions:
    return options.but(duplicate=False)


PLAYGROUND = Playground(
    RegressionOptions,
    panels=Panel.all_in(panels, bowl, details, cost),
    buttons=["finish", "uncopy", "predictions", "more"],
    slots={"bar": bar, "banner": banner, "main": main},
    tabs=tabs,
    ghost=lambda options, things: ghost_line(options, things) is not None,
    essentials=lambda options, things: [panels.fit, panels.verdict],
    reactions={RegressionOptions.data: own_data.leaving_the_table(remove_the_copy)},
    not_in_the_link=own_data.not_in_the_link,
)
