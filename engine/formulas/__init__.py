"""Formulas as people type and paste them. They are parsed, and never run as code.

Text becomes `tokens`, then a `tree`, which `calculus` evaluates and `latex` typesets. Text that two
readers would understand differently is refused, with a way to write each meaning.
"""
