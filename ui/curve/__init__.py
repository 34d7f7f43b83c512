"""The parts of the Curve fitting page."""
