"""Find one handwritten digit in a photo or a scan: `opening`, `marks`, `rulings`, `reading`."""
