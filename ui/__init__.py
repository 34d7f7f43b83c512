"""Streamlit's side: the menu, the toolbar, uploads, and the places where a stage's slots go."""
