"""Give bad input to everything that reads any: `python -m benchmarks.fuzz MINUTES [NAME …]`."""
