"""Handwritten digits: from ink to the numbers that a classifier reads."""
