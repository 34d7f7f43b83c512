"""Every figure that the docs quote. Run them with `make bench`."""
