"""The main view: the paths, the loss curves, the controls and each run's diagnosis."""

from markupsafe import Markup

from engine.descent.data_losses import DataLoss

from .. import live
from ..settings import gradient_descent as s
from ..theme import GLYPHS, SERIES
from . import figures, race, sentences


def view() -> live.Part:
    surface, start, refusal = race.surface(), race.start(), race.start_refusal()
    runs = {} if refusal else dict(enumerate(race.runs()))
    has_data = isinstance(surface, DataLoss)

    by_examples = has_data and s.PROGRESS.value == "examples"
    losses = figures.losses(surface, runs, s.STEPS.value, by_examples=by_examples)
    beside = [live.Chart("Loss curves", losses, 205 if has_data else 420)]
    if isinstance(surface, DataLoss):
        data = figures.data(surface, runs, runs.get(race.followed()))
        beside.insert(0, live.Chart("The data and each run's line", data, 205))

    captions = [f"Step {step}" for step in range(s.STEPS.value + 1)]
    playback = [live.Player(s.STEP, captions, s.SPEED, grow=4), live.Slider(s.SPEED)]
    verdicts = Markup().join(sentences.verdict(i, run) for i, run in runs.items())
    return live.Column(
        [
            live.Row(
                [_paths(start, runs), live.Column(beside, grow=2), _sliders(runs, has_data)],
                style="stage",
            ),
            live.Row([*playback, live.Slider(s.STEPS)], style="playback"),
            live.Text(refusal or verdicts, style="sentence"),
        ]
    )


def _paths(start: tuple[float, ...], runs: figures.Runs) -> live.Part:
    surface = race.surface()

    def chart(name: str, shown: figures.Runs, height: int) -> live.Chart:
        draw = figures.contour if len(start) == 2 else figures.curve
        return live.Chart(
            name, draw(surface, start, shown), height, on_gesture=race.move_start, grow=3
        )

    if len(start) == 2 and s.VIEW.value == "3d":
        return live.Chart(
            "Paths in 3-D", figures.in_space(surface, runs, s.SURFACE.value), 420, grow=3
        )
    if len(start) == 2 and s.VIEW.value == "apart" and len(runs) > 1:
        charts = [
            chart(f"Run {i + 1}", {i: run}, 420 if len(runs) < 3 else 205)
            for i, run in runs.items()
        ]
        across = max(2, (len(charts) + 1) // 2)
        rows = [
            live.Row(charts[i : i + across], style="close") for i in range(0, len(charts), across)
        ]
        return live.Column(rows, grow=5)
    return chart("Paths. Tap or drag to move the start.", runs, 420)


def _sliders(runs: figures.Runs, has_data: bool) -> live.Part:
    parts: list[live.Part] = []
    for i, run in runs.items():
        runner, label = s.RUNNERS[i], f"{GLYPHS[i]} α"
        if not has_data:
            label += f" · {sentences.optimizer_name(run)}"
        pair = [
            live.Slider(runner.step_size, label=label, color=SERIES[i]),
            live.Slider(runner.batch_size, color=SERIES[i]) if has_data else None,
        ]
        parts.append(live.Row(pair, style="tight"))
    if s.SURFACE.value == "bowl":
        parts += [live.Slider(s.CONDITION), live.Slider(s.ROTATION)]
    if len(runs) < 5 and s.VIEW.value != "3d":
        parts.append(live.Text("Tap or drag on the surface to move the start.", style="note"))
    return live.Column(parts, grow=1.3, style="controls")
