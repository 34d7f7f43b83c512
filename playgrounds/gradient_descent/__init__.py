"""The Gradient descent playground."""
