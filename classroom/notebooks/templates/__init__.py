"""The notebooks, as Python files. filling.py says how they are written."""
