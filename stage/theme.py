"""One meaning for each colour. The browser fills in the shades of .streamlit/config.toml."""

BLUE, ORANGE, GREEN, VIOLET, YELLOW, RED, GRAY = (
    f"var(--st-{name}-color)"
    for name in ("blue", "orange", "green", "violet", "yellow", "red", "gray")
)
INK = "var(--st-text-color)"
PAPER = "var(--st-background-color)"
GRID = "var(--st-border-color)"
FONT = "var(--st-font)"
CLEAR = "rgba(0,0,0,0)"

TRAIN, VALIDATION, TEST, TRUTH, MODEL = BLUE, VIOLET, ORANGE, GREEN, INK

# Each run or class has a marker too, so that colour is never the only cue. Classes avoid the
# colours of train and test, whose curves are drawn beside them.
CLASSES = [VIOLET, GREEN, YELLOW, GRAY, RED]
SERIES = [BLUE, ORANGE, GREEN, VIOLET, YELLOW, GRAY, RED, INK, BLUE, ORANGE]
SYMBOLS = [
    *("circle", "square", "diamond", "triangle-up", "star", "x"),
    *("triangle-down", "cross", "pentagon", "hexagon"),
]
GLYPHS = "●■◆▲★✖▼✚⬟⬢"

# Pictures are painted on the server, so these have to suit both themes.
BOARD, CHALK = (31, 59, 50), (246, 244, 232)
FOR, AGAINST = (40, 145, 215), (235, 120, 30)
CLASSES_RGB = [(200, 90, 170), (20, 170, 125), (215, 175, 0), (130, 140, 135), (225, 70, 60)]
SHADE = (95, 150, 135)
