"""The widgets with which a teacher makes a lesson."""
