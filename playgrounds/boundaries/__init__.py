"""The Boundaries playground."""
