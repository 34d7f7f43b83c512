"""Spreadsheets. Their numbers and dates are taken as stored, and never parsed again as text."""
