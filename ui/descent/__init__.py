"""The parts of the Gradient descent page."""
