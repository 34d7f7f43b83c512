"""The Linear regression playground."""
