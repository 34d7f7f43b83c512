"""Plotly figures by topic. They are plain dicts, which cost nothing to build."""
