"""What a boundary has learned, in words."""

from markupsafe import Markup

from engine.classification.history import Corrected, Descended, Ending, History
from engine.classification.verdicts import Learning
from stage.theme import TEST, TRAIN
from stage.words import brief, count, percent


def errors(history: History, frame: int) -> str:
    words = f"{percent(history.train[frame].error)} of the training points"
    if history.test:
        words += f" and {percent(history.test[frame].error)} of the test points"
    return words


def score(history: History, frame: int) -> str:
    test = f", and {percent(history.test[frame].error)} on the test points" if history.test else ""
    return f"{percent(history.train[frame].error)} wrong{test}"


def scoreboard(history: History, name: str) -> list[Markup]:
    """Return one for each frame."""
    figure = Markup('<p style="color:{}"><b>{}</b> of {} points wrong</p>')
    sets = [(TRAIN, history.train, "training"), (TEST, history.test, "test")]
    return [
        Markup("<h3>{}</h3>").format(name)
        + Markup().join(
            figure.format(ink, percent(of[i].error), which) for ink, of, which in sets if of
        )
        for i in range(len(history.steps))
    ]


def sentence(history: History, frame: int, step_size: float) -> str:
    words = f"It gets {errors(history, frame)} wrong."
    last = frame == len(history.steps) - 1
    if isinstance(history, Corrected):
        return f"{words} {_perceptron(history) if last else _NEXT}"
    if isinstance(history, Descended) and last:
        return f"{words} {_ending(history, step_size)}".strip()
    return words


_NEXT = "Next it adds the ringed point to the weights of that point’s own class."


def _perceptron(history: Corrected) -> str:
    corrections = count(history.tried, "correction")
    match history.ending:
        case Ending.SEPARATED:
            return f"With no mistake left to learn from, the rule stops after {corrections}."
        case Ending.REPEATS:
            return (
                f"It will never stop: after {corrections} it is back where it has been, because no "
                "such boundary separates the classes."
            )
        case Ending.UNDECIDED:
            return (
                f"Run on for {corrections}, it is still making mistakes. The rule stops only when "
                "its boundary separates the classes."
            )


def _ending(history: Descended, step_size: float) -> str:
    verdict, first, last = history.verdict, history.train[0], history.train[-1]
    too_large = f" α = {step_size:g} is too large." if verdict.step_too_large else ""
    straight = len(history.models[0].layers) == 1 and not history.features
    bend = (
        " Its boundary can only be straight: more features or a hidden layer let it bend."
        * straight
    )
    match verdict.learning:
        case Learning.DIVERGED:
            return f"Then it diverged: the weights grew out of bounds.{too_large}"
        case Learning.ROSE:
            return f"The loss has risen from {brief(first.loss)} to {brief(last.loss)}.{too_large}"
        case Learning.NOTHING:
            why = too_large or bend
            return f"That is little or no better than always naming the commonest class.{why}"
        case Learning.BOUNCING:
            return f"The loss is still jumping up and down.{too_large}"
        case Learning.OVERFITS:
            return "It overfits: the boundary suits these training points better than new ones."
        case Learning.FALLING:
            return "The loss is still falling."
        case Learning.LEVELLED:
            return f"The loss has levelled off.{bend}"
        case Learning.UNREMARKABLE:
            return ""
