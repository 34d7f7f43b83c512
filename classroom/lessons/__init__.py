"""Guided lessons: data files whose steps put a panel or two on a bare stage."""
