"""Draw every panel on built-in data, and every slide, where only a few libraries can be imported.

test_numpy_alone.py runs it in a process of its own.
"""

import sys

from alone import allow_only

COMPILED = {"numpy", "contourpy", "markupsafe"}  # a browser's Python has these, and no SciPy
PURE_PYTHON = {
    "cachetools",
    "lazy_loader",
    "latex2mathml",
    "markdown_it",
    "mdit_py_plugins",
    "mdurl",
}
VARIED = {
    "draw": [{"thicken": 2, "turn": 20}, {"digit": 8, "model": "network"}],
    "train": [{"ready": "true", "examples": 300, "hidden": "32"}],
    "curve-fitting": [{"M": 15, "N": 20, "x": "random"}, {"method": "folds"}],
    "regression": [{"data": "diabetes", "duplicate": "true", "penalty": "all"}],
}


def the_engine():
    allow_only({"numpy"})
    import engine

    engine.fit_polynomial([1, 2, 3], [1, 4, 9], degree=15)
    engine.train_classifier([[0], [1]], [0, 1], step_size=1, batch_size=2, epochs=1)
    engine.descend(engine.Formula("x^2 + y^2").gradient, [1, 1], step_size=0.1, steps=3)
    print(engine.read_digit([[(0, 0), (60, 0), (25, 100)]]).argmax())


def every_panel():
    allow_only(COMPILED | PURE_PYTHON)
    from classroom.lessons.format import SHIPPED, shipped
    from classroom.lessons.places import Place
    from classroom.lessons.slides import OnSlide, opened
    from playgrounds import WITH_HOME
    from stage import Things

    for page, playground in WITH_HOME.items():
        choices = [playground.options.settings().get(name) for name in ("data", "surface")]
        sources = [{s.name: name} for s in choices if s for name in s.options if name != "own"]
        for settings in [{}, *sources, *VARIED.get(page, [])]:
            options = playground.options.from_link({k: str(v) for k, v in settings.items()})
            for panel in playground.panels:
                draw(panel, options, Things())
        print(page)
    for name in SHIPPED:
        for chapter, index in shipped(name).order:
            slide = opened(
                Place(name, shipped(name), chapter, index).link(), Things(), OnSlide, shipped
            )
            slide.slots()
            for panel in slide.shown:
                draw(panel, slide.options, slide.things)
        print(name)


def draw(panel, options, things):
    from engine import InputError

    try:
        panel.controls(options, things)
        panel.draw(options, things)
    except InputError:  # such as "Press Start"
        return


if __name__ == "__main__":
    {"engine": the_engine, "panels": every_panel}[sys.argv[1]]()
