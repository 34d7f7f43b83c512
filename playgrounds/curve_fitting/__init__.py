"""The Curve fitting playground."""
