"""The Draw playground."""
