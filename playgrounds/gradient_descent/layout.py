"""Race step sizes and optimizers over a surface."""

from engine.descent.data_losses import DataLoss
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
    Switch,
    Text,
    TextBox,
    Things,
    first_screen,
    scene,
)
from stage.words import in_words

from ..settings import more_button
from . import details, panels, race
from .options import RUNNERS, DescentOptions


def bar(options: DescentOptions, things: Things) -> Part:
    if not options.expanded:
        return Row([more_button(options)], style="bar")
    everyone = Button("race", f"Race all {in_words(len(RUNNERS))}", race.race_every_optimizer)
    rows = [[Menu(DescentOptions.runs), everyone, Switch(DescentOptions.decay)]]
    for runner in race.runners(options):
        numbers = race.hyperparameters(options[runner.optimizer], runner).values()
        rows.append([Menu(runner.optimizer), *map(Menu, numbers)])
    controls = [
        Menu(DescentOptions.surface, labelled=False),
        TextBox(DescentOptions.formula, labelled=False) if options.surface == "formula" else None,
        Segments(DescentOptions.view, labelled=False) if options.surface != "curve" else None,
        Popover("Optimizers", [Row(row, style="bar") for row in rows]),
        more_button(options),
    ]
    return Row(controls, style="bar")


def main(options: DescentOptions, things: Things) -> Part:
    has_data = isinstance(race.surface(options), DataLoss)
    shape = [Slider(DescentOptions.condition), Slider(DescentOptions.rotation)]
    hint = Text("Tap or drag on the surface to move the start.", style="hint")
    if not options.expanded:
        invitation = Text(
            "Both runs step downhill, towards the lowest place. How long can a step be before it "
            "goes wrong? Drag a slider, or tap the map to move the start.",
            style="invitation",
        )
        rest = [
            invitation,
            *panels.step_sizes(options, things),
            panels.player(options),
            panels.verdict,
        ]
        return first_screen(panels.paths.sized(1.6), rest)
    pace = Row([Slider(DescentOptions.steps), Slider(DescentOptions.speed)], style="tight")
    side_by_side = options.view == "apart" and options.runs > 1
    return scene(
        Column([panels.paths, panels.equation], grow=1.3 if side_by_side else 1.08),
        beside=[Column([panels.data if has_data else None, panels.losses])],
        controls=[
            *panels.step_sizes(options, things),
            *(shape if options.surface == "bowl" else []),
            pace,
            hint if options.runs < 5 and options.view != "3d" else None,
        ],
        below=[panels.player(options), panels.verdict],
    )


def tabs(options: DescentOptions, things: Things) -> dict[str, Part]:
    surface, follow = race.surface(options), details.run_menu(options)
    numbers = Column([Row([follow], style="bar"), details.update])
    on_the_map = details.gradient if len(surface.window) == 2 else None
    bodies: dict[str, Part] = {"step": Row([on_the_map, numbers, details.arrows.sized(0.8)])}
    if surface.quadratic:
        why = Column([details.curvature], style="middle")
        bodies["alpha"] = Row([details.final_losses.sized(2), why])
    if isinstance(surface, DataLoss):
        choices = Row([follow, Segments(DescentOptions.progress, labelled=False)], style="bar")
        bodies["batches"] = Row([details.cloud, Column([choices, details.batches], style="middle")])
    return bodies


PLAYGROUND = Playground(
    DescentOptions,
    panels=Panel.all_in(panels, details),
    buttons=["race", "more"],
    slots={"bar": bar, "main": main},
    tabs=tabs,
    ghost=race.ghosts,
    essentials=lambda options, things: [panels.paths, panels.verdict],
    reactions={DescentOptions.surface: race.begin_again, DescentOptions.formula: race.replay},
)
