"""The parts of the Linear regression page."""
