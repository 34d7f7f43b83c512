"""The playgrounds' titles, by address. It imports nothing, as the menu is needed before NumPy."""

TITLES = {
    "draw": "Draw",
    "gradient-descent": "Gradient descent",
    "train": "Train",
    "boundaries": "Boundaries",
    "regression": "Linear regression",
    "curve-fitting": "Curve fitting",
}
