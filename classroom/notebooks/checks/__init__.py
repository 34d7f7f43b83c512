"""What the labs check after each gap. A download has them in one file, `checks.py`."""
