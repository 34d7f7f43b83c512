"""One declaration for each setting gives its control, its link parameter and its check."""
