"""Classifiers: the hypothesis class, the loss and the training loop."""
