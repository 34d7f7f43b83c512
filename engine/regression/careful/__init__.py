"""Least squares at extreme scales. Read ../least_squares.py first: the answers are the same.

A float holds sixteen digits. With years for x, the columns x⁰ and x⁹ differ in size by thirty
digits, and x⁸ and x⁹ differ in shape only after the first few. The plain method then returns
noise. Three things prevent that:

- `bases` swaps the design matrix for well-behaved columns that span the same functions.
- `factorisations` has an SVD that keeps its smallest singular values.
- `solver` keeps λ acting on the original weights, and tells a singular X from rounding.
"""
