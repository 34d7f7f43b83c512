"""A teacher's own lesson: where its draft is kept, and the ways to change it."""
