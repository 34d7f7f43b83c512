"""The parts of the Boundaries page."""
