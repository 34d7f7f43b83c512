"""A static site, on which the same Python answers the same messages from a web worker."""
