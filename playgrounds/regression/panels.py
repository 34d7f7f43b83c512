"""The fit, its errors and its weights."""

from stage import Button, BySliders, Chart, Column, Part, Slider, Text, Things, cached, panel
from stage.words import brief

from ..ghosts import ghost_caption
from . import figures, sentences
from .options import RegressionOptions
from .problem import LN_LAMBDA, Problem, by_hand, ghost_line, is_sealed, problem_of, pull_line

TILT, LIFT = RegressionOptions.tilt, RegressionOptions.lift


def model_sliders(options: RegressionOptions, things: Things) -> list[Part | None]:
    problem = problem_of(options, things)
    if not by_hand(options, problem):
        return [Slider(LN_LAMBDA)]
    return [
        Slider(TILT, texts=_slopes(problem, options.stops(TILT))),
        Slider(LIFT, texts=_heights(problem, options.stops(LIFT))),
    ]


@cached
def _slopes(problem: Problem, tilts: tuple[float, ...]) -> tuple[str, ...]:
    return tuple(brief(problem.line.weights(tilt, 0)[0]) for tilt in tilts)


@cached
def _heights(problem: Problem, lifts: tuple[float, ...]) -> tuple[str, ...]:
    return tuple(brief(problem.line.weights(0, lift)[1]) for lift in lifts)


def finish_button(options: RegressionOptions, things: Things) -> Part | None:
    problem = problem_of(options, things)
    if len(problem.names) > 1:
        return None
    solve = not options.solved
    return Button(
        "finish",
        "Let the formula finish" if solve else "Back to my line",
        _finish if solve else lambda options, things: options.but(solved=False, ghost=""),
        verb=str(solve),
        primary=solve,
    )


def _finish(options: RegressionOptions, things: Things) -> RegressionOptions:
    return options.haunted_by(options, yours=True).but(solved=True)


def fitting(options: RegressionOptions, things: Things) -> list[Part | None]:
    return [*model_sliders(options, things), finish_button(options, things)]


def _on_show(options: RegressionOptions, things: Things) -> figures.OnShow:
    return figures.OnShow(options, problem_of(options, things))


@panel("fit", "The fit", square=True, controls=fitting, gesture=pull_line)
def fit(options: RegressionOptions, things: Things) -> Part:
    shown = _on_show(options, things)
    match len(shown.problem.names):
        case 1:
            earlier, caption = ghost_line(options, things), None
            if earlier is not None:
                total = brief(float(shown.problem.equations.sum_of_squares(earlier)))
                caption = ghost_caption(options, f"the squares came to {total}")
            return Column(
                [Chart("The line", figures.squares(shown, earlier), listens=True), caption]
            )
        case 2:
            return Chart("The plane", figures.plane(shown))
    return predictions.draw(options, things)  # more inputs than a picture has room for


@panel("predictions", "Predicted against actual", controls=fitting)
def predictions(options: RegressionOptions, things: Things) -> Part:
    shown, sealed = _on_show(options, things), is_sealed(options, things)
    figure = figures.predictions(shown, residuals=False, sealed=sealed)
    return Chart("Predicted against actual", figure)


@panel("residuals", "Residuals", controls=fitting)
def residuals(options: RegressionOptions, things: Things) -> Part:
    shown, sealed = _on_show(options, things), is_sealed(options, things)
    return Chart("Residuals", figures.predictions(shown, residuals=True, sealed=sealed))


@panel("verdict", "What the fit does", picture=False, controls=fitting)
def verdict(options: RegressionOptions, things: Things) -> Part:
    shown = _on_show(options, things)
    if by_hand(options, shown.problem):
        whose = "Your" if ghost_line(options, things) is None else "These"
        said = sentences.your_squares(
            shown.problem, shown.weights, whose, with_the_least=options.expanded
        )
        return Text(said, style="sentence")
    words = BySliders([LN_LAMBDA], sentences.the_formulas_answer, (shown.problem,))
    return Text(words, style="sentence")


@panel("errors", "The errors", picture=False, controls=fitting)
def errors(options: RegressionOptions, things: Things) -> Part:
    shown = _on_show(options, things)
    given = (shown.problem, is_sealed(options, things))
    if by_hand(options, shown.problem):
        return Text(sentences.your_errors(*given, shown.weights), style="compact")
    return Text(BySliders([LN_LAMBDA], sentences.the_formulas_errors, given), style="compact")


@panel("weights", "The weights", picture=False, controls=fitting)
def weights(options: RegressionOptions, things: Things) -> Part:
    return Text(_on_show(options, things).of(sentences.some_weights), style="compact")
