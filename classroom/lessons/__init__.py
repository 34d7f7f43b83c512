"""Guided lessons: data files whose steps set up the real pages."""
