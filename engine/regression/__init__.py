"""Least squares: one solver, for polynomials and for several features."""
