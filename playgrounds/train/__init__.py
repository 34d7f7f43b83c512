"""The Train playground."""
